"""The ruleset that the guide for authors builds is written, installed and tried as it says."""

import re
import shlex
import subprocess
import sys
from inspect import get_annotations
from pathlib import Path

from tests.manual.pages import GUIDE, examples
from tests.released.surfaces import public_modules
from tests.support.process import WARCOUNCIL
from warcouncil_rules import Ruleset
from warcouncil_rules.campaign import CampaignRules
from warcouncil_rules.recruiting import Recruiting


def test_the_guides_ruleset_installs_and_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", site := str(tmp_path / "site"))
    offline = ["--no-index", "--no-build-isolation", "--target", site]
    programs = {
        "pip": lambda words: [sys.executable, "-m", "pip", *words, *offline],
        "pytest": lambda words: [sys.executable, "-m", "pytest", *words],
        "warcouncil": lambda words: [*WARCOUNCIL, *words],
    }
    printed = ""
    for example in examples(GUIDE):
        if example.file:
            Path(example.file).parent.mkdir(parents=True, exist_ok=True)
            with Path(example.file).open("a", encoding="utf-8") as file:
                file.write(example.text)
            continue
        for program, *words in map(shlex.split, example.text.splitlines()):
            done = subprocess.run(programs[program](words), capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stdout + done.stderr
            printed += done.stdout
    assert all(part in printed for part in ("2 passed", "Secrets stay in", "Hill clans"))


def test_the_kits_page_has_every_name_that_an_author_can_import_or_override():
    kit = [each for each in public_modules() if each.__name__.startswith("warcouncil_rules")]
    names = {name for module in kit for name in module.__all__}
    for base in Ruleset, CampaignRules, Recruiting:
        names |= {name for name in (*vars(base), *get_annotations(base)) if name[0] != "_"}
    page = GUIDE.with_name("kit.md").read_text(encoding="utf-8")
    assert names - set(re.findall(r"`(\w+)[`(]", page)) == set()
