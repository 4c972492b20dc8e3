"""`warcouncil rulesets`, and the commands for a ruleset's author."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from keyword import iskeyword
from pathlib import Path
from typing import Annotated

import typer

from warcouncil_protocol.errors import printable
from warcouncil_rules.internal.conformance.promises import findings
from warcouncil_rules.internal.ruleset import examples_of
from warcouncil_server.cli.arguments import AsJson
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import Failure, complain, show, show_json
from warcouncil_server.rules.registry import EXAMPLES, FAULTS, ID, PACKAGES, RULESETS, find_ruleset

LONGEST_ID = 40

app = typer.Typer(help="Write a ruleset of your own.", no_args_is_help=True)
RulesetId = Annotated[str, typer.Argument(metavar="ID", help="Such as pike-and-shot.")]


def rulesets(as_json: AsJson = False) -> None:
    """List the rulesets that are installed here, and say why any did not load."""
    if as_json:
        show_json([_described(ruleset) for ruleset in RULESETS])
    else:
        width = max(map(len, RULESETS), default=0) + 2
        for rules in RULESETS.values():
            show((rules.id.ljust(width), "bold"), rules.name, (f"  {rules.blurb}", "dim"))
            fit = {"Suits": rules.suits, "Takes": rules.length, "Players": rules.decisions}
            for label, words in fit.items():
                if words:
                    show(" " * width, (label.ljust(9), "dim"), words)
    for fault in FAULTS.values():
        complain(fault)


def new(ruleset: RulesetId) -> None:
    """Write a small, working ruleset into the folder ID, for you to change."""
    package, folder = ruleset.replace("-", "_"), Path(ruleset)
    if not ID.fullmatch(ruleset) or len(ruleset) > LONGEST_ID:
        raise Failure(
            f'"{printable(ruleset)}" cannot be an id. Use up to {LONGEST_ID} lower-case letters, '
            "digits and hyphens, starting with a letter: pike-and-shot."
        )
    if folder.exists():
        raise Failure(f"{folder} exists already.")
    if ruleset in RULESETS | FAULTS | EXAMPLES or iskeyword(package) or find_spec(package):
        raise Failure(f'"{ruleset}" is taken by something that is installed. Choose another id.')
    names = {
        "my-ruleset": ruleset,
        "my_ruleset": package,
        "MyRuleset": f"{ruleset.title().replace('-', '')}Rules",
        "My ruleset": ruleset.replace("-", " ").capitalize(),
    }
    try:
        _copy(files("warcouncil_rules") / "internal" / "template", folder, names)
    except OSError as error:
        raise Failure(f"Cannot write {error.filename}: {error.strerror}.") from None
    show(f"Wrote {folder}. Its rules are in {folder / package / 'rules.py'}. Next:")
    show(f"  pip install --editable ./{ruleset}")
    show(f"  warcouncil ruleset check {ruleset}")
    show(f"  warcouncil serve    # and choose {names['My ruleset']} on the host page")


def check(ruleset: RulesetId) -> None:
    """Try an installed ruleset on its ready-made battles. Exits with 1 if it has a fault."""
    if ruleset in FAULTS and ruleset not in RULESETS:
        raise Failure(FAULTS[ruleset])
    if ruleset not in RULESETS and Path(ruleset, "pyproject.toml").is_file():
        folder = printable(str(Path(ruleset)))
        raise Failure(
            f"{folder} is a folder, and no installed ruleset has that id. "
            f"Run `pip install --editable ./{folder}`, then check it by its id."
        )
    faults = 0
    for finding in findings(find_ruleset(ruleset)):
        if finding.fault:
            faults += 1
            show(("FAILED  ", "bold red"), f"{finding.promise}: {finding.fault}")
        else:
            show(("ok      ", "green"), finding.promise)
    if faults:
        raise Failure(f'"{ruleset}" failed {faults} of the checks.')


def _described(ruleset: str) -> dict[str, object]:
    rules = RULESETS[ruleset]
    own = examples_of(rules).values()
    return {
        "id": rules.id,
        "name": rules.name,
        "blurb": rules.blurb,
        "suits": rules.suits,
        "length": rules.length,
        "decisions": rules.decisions,
        "version": rules.version,
        "package": PACKAGES[ruleset],
        "examples": [name for name, path in EXAMPLES.items() if path in own],
    }


def _copy(source: Traversable, target: Path, names: dict[str, str]) -> None:
    def filled_in(text: str) -> str:
        return re.sub("|".join(names), lambda found: names[found[0]], text)

    if source.is_file():
        target.write_text(filled_in(source.read_text(encoding="utf-8")), encoding="utf-8")
    elif source.name != "__pycache__":
        target.mkdir()
        for each in source.iterdir():
            _copy(each, target / filled_in(each.name.removesuffix(".in")), names)


add_commands(app, new, check)
