"""The rulesets that are installed, found through their entry points.

One that cannot be loaded costs only its own battles, and `FAULTS` says why.
"""

import re
from collections import defaultdict
from importlib.metadata import EntryPoint, entry_points, version
from pathlib import Path

from warcouncil_protocol.base import choose_at
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid, printable
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_rules.internal.ruleset import AnyRuleset, Ruleset, examples_of, models_of

GROUP = "warcouncil.rulesets"
ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
OURS = "warcouncil"
_VERSION = version(OURS)
_LONGEST_CAUSE = 300

RULESETS: dict[str, AnyRuleset] = {}
PACKAGES: dict[str, str] = {}
"""The name of the package that each ruleset came in."""
EDITIONS: dict[str, str] = {}
"""For each ruleset, the versions of the packages that write the words of its battles."""
FAULTS: dict[str, str] = {}
"""By the id that a plug-in claims. A ruleset of ours keeps an id that a plug-in claims too."""
EXAMPLES: dict[str, Path] = {}


def find_ruleset(name: str) -> AnyRuleset:
    chosen = choose_at("ruleset", name, RULESETS | FAULTS, "ruleset")
    if chosen not in RULESETS:
        raise invalid("ruleset", FAULTS[chosen].removesuffix("."))
    return RULESETS[chosen]


def installed(ruleset: str) -> AnyRuleset:
    """The ruleset of something that is stored."""
    if ruleset not in RULESETS:
        raise Refusal(ErrorCode.NO_RULESET, why_missing(ruleset))
    return RULESETS[ruleset]


def why_missing(ruleset: str) -> str:
    return FAULTS.get(ruleset, f'The ruleset "{ruleset}" is not installed on this server.')


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def _install(ruleset: str, claimants: list[EntryPoint]) -> None:
    point, *rivals = claimants
    if rivals:
        packages = " and ".join(f'"{_package(each)}"' for each in claimants)
        FAULTS[ruleset] = f'The packages {packages} each have a ruleset "{ruleset}". Rename one.'
        if _package(point) != OURS:
            return  # a stored battle could get the wrong one
    try:
        rules = _load(point)
    except (Exception, SystemExit) as error:
        cause = printable(f"{type(error).__name__}: {error}", _LONGEST_CAUSE)
        FAULTS[ruleset] = f'The ruleset "{ruleset}", of "{_package(point)}", did not load: {cause}'
        return
    RULESETS[ruleset], PACKAGES[ruleset] = rules, _package(point)
    theirs = f" with {point.dist.version}" if point.dist and _package(point) != OURS else ""
    EDITIONS[ruleset] = _VERSION + theirs
    for name, path in examples_of(rules).items():
        EXAMPLES[f"{ruleset}-{name}" if name in EXAMPLES else name] = path


def _load(point: EntryPoint) -> AnyRuleset:
    rules = point.load()()
    if not isinstance(rules, Ruleset):
        raise TypeError(f"{point.value} is not a subclass of Ruleset")
    if rules.id != point.name or not ID.fullmatch(rules.id):
        raise ValueError("its id and entry point need one name, of a to z, digits and hyphens")
    if _package(point) != OURS:  # our own tests have done this, and it takes time
        _ = rules.name, rules.state_type
        for model in models_of(rules):
            model.model_json_schema()
        for path in examples_of(rules).values():
            read_scenario(path)
    return rules


def _discover() -> None:
    claims: dict[str, list[EntryPoint]] = defaultdict(list)
    points = entry_points(group=GROUP)
    for point in sorted(points, key=lambda each: (_package(each) != OURS, _package(each))):
        claims[point.name].append(point)
    for ruleset, claimants in claims.items():
        _install(ruleset, claimants)


_discover()
