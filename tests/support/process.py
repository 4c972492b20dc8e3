"""The command line, run as a user runs it."""

import io
import os
import re
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support.server import HOST_KEY, Reachable
from warcouncil_server.cli import main

WARCOUNCIL = [sys.executable, "-m", "warcouncil_server.cli"]


def warcouncil(*arguments, typed="", status=0, program=WARCOUNCIL, cwd=None):
    done = subprocess.run(
        [*program, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"WARCOUNCIL_HOST_KEY": HOST_KEY},
        cwd=cwd,
        timeout=120,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def warcouncil_here(*arguments, typed=""):
    """In this process, which saves a second. Returns the exit code, the output and the errors."""
    with (
        patch.object(sys, "argv", ["warcouncil", *map(str, arguments)]),
        patch.object(sys, "stdin", io.StringIO(typed)),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return ended.value.code or 0, out.getvalue(), err.getvalue()


class ServerProcess(Reachable):
    def __init__(self, data, *flags, program=WARCOUNCIL):
        super().__init__()
        self.data = data
        self.welcome = ""
        self._command = [*program, "serve", "--host", "127.0.0.1", "--data", str(data), *flags]
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "log"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        """On the port it had before, if it has run before."""
        with self._log.open("a") as log:
            self.child = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env=os.environ | {"WARCOUNCIL_HOST_KEY": HOST_KEY},
            )
        self.welcome = ""
        for line in self.child.stdout:
            self.welcome += line
            if line.startswith("Host link"):
                port = re.search(r":(\d+)/host", line) or re.search(r"port=(\d+)", self.log)
                self.port = self.port or int(port[1])
                return
        raise AssertionError(f"The server did not start:\n{self.log}")

    def kill(self):
        self.child.kill()
        self._wait()

    def stop(self):
        self.child.terminate()
        return self._wait()

    def _wait(self):
        status = self.child.wait(30)
        self.child.stdout.close()
        return status

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        self._scratch.cleanup()
