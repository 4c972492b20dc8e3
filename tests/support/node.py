"""Node and npm, in the SDK's package."""

import os
import shutil
import subprocess

from tests.support.programs import missing
from tests.support.scenarios import ROOT

PACKAGE = ROOT / "clients/js"


def node(*arguments, program="node", cwd=PACKAGE, **variables):
    if not (shutil.which("node") and (PACKAGE / "node_modules").is_dir()):
        missing("Needs Node, and `npm install` in clients/js")
    done = subprocess.run(
        [shutil.which(program), *map(str, arguments)],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
