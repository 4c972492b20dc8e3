"""Each promise, tried on each of the ruleset's ready-made battles."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from inspect import get_annotations

from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_protocol.seats import SIDES
from warcouncil_rules.internal.campaign_rules import CampaignRules
from warcouncil_rules.internal.conformance import armies, battles
from warcouncil_rules.internal.conformance.faults import Fault, fault_in
from warcouncil_rules.internal.conformance.playing import (
    AnySetup,
)
from warcouncil_rules.internal.recruiting import Recruiting
from warcouncil_rules.internal.ruleset import (
    AnyRuleset,
    examples_of,
    models_of,
    read_setup,
)


@dataclass(frozen=True)
class Finding:
    promise: str
    fault: str | None


def check(ruleset: type[AnyRuleset]) -> None:
    """Raises an `AssertionError` that lists each fault. `warcouncil ruleset check` runs this."""
    if faults := [f"{each.promise}: {each.fault}" for each in findings(ruleset()) if each.fault]:
        raise Fault("\n".join(faults))


def findings(rules: AnyRuleset) -> Iterator[Finding]:
    """The first two promises come before the rest, which cannot be tried without them."""
    setups: dict[str, AnySetup] = {}
    fault = fault_in(rules, lambda: setups.update(_examples(rules)))
    yield Finding("Its models and examples can be read", fault)
    for promise, test in () if fault else _PROMISES.items():
        faults = ((name, fault_in(rules, lambda: test(rules, setups[name]))) for name in setups)  # noqa: B023
        fault = next((f"in {name}, {fault}" for name, fault in faults if fault), None)
        yield Finding(promise, fault)
        if fault and test is battles.battles_end:
            return


def _examples(rules: AnyRuleset) -> dict[str, AnySetup]:
    _require_parts(rules)
    for model in models_of(rules):
        model.model_json_schema()  # the forms are built from it
    rules.options_model.parse({}, "options")
    setups = {}
    for name, path in examples_of(rules).items():
        scenario = read_scenario(path)
        if scenario.ruleset != rules.id or len(scenario.forces) < len(SIDES):
            raise Fault(f'{path.name} needs the ruleset "{rules.id}", and both forces')
        setups[name] = read_setup(rules, scenario.options, scenario.forces)
    if not setups:
        raise Fault("the folder `examples`, beside the ruleset's module, has no TOML scenario")
    return setups


def _require_parts(rules: AnyRuleset) -> None:
    for name, base in {"recruiting": Recruiting, "campaign_rules": CampaignRules}.items():
        if not isinstance(getattr(rules, name), base):
            raise Fault(f"`{name}` must be an instance of {base.__name__}, so call its class")
    state = rules.state_type
    if get_annotations(state) and "__dataclass_fields__" not in vars(state):
        raise Fault(f"{state.__name__} needs `@dataclass(frozen=True, kw_only=True)`")


_PROMISES: Mapping[str, Callable[[AnyRuleset, AnySetup], None]] = {
    "The autopilot plays each battle to its end": battles.battles_end,
    "The same seed gives the same battle": battles.same_seed_same_battle,
    "Its state survives storage": battles.state_survives_storage,
    "Secrets stay in": battles.secrets_stay_in,
    "Each kind of deed counts, and play goes on": battles.deeds_count,
    "Its odds agree with simulation": battles.odds_agree,
    "Its forces can be recruited, costed and scaled": armies.forces_are_raised,
    "Its armies come through a campaign": armies.armies_carry_over,
}
