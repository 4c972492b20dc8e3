"""Measure how many battles fit in a campaign's import. The dice are seeded."""

from random import Random

from warcouncil_protocol.campaign.archive import (
    MAX_ARCHIVE_BYTES,
    MAX_PACKED_BYTES,
    CampaignSettings,
    pack,
)
from warcouncil_protocol.campaign.commands import (
    OffscreenBattle,
)
from warcouncil_protocol.commands import Change, parse_command
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.campaign import offscreen
from warcouncil_server.campaign.decide import decide
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.exporting import export
from warcouncil_server.campaign.founding import found
from warcouncil_server.rules.registry import EXAMPLES

BATTLES = 20
SCENARIOS = ("patrol-at-the-ford", "border-war", "storm-in-the-pass", "gatehouse-skirmish")


def send(draft: Draft, command_type: str, **fields: object) -> None:
    message = {"type": command_type, "id": "1", "step": draft.campaign.step, **fields}
    command = parse_command(message)
    assert isinstance(command, Change)
    for event in decide(draft.campaign, Holder("gm"), command, draft.environment).events:
        draft.emit(event)


def battles_that_fit(scenario: Scenario) -> int:
    """Each is fought by fresh armies, so that none is cut short by the losses of the last."""
    draft = found(CampaignSettings(ruleset=scenario.ruleset), Environment(0, Random(1)))
    sides = {str(side): {"army": force["name"]} for side, force in scenario.forces.items()}
    plan = OffscreenBattle.parse({**sides, "options": scenario.options})
    for side, force in scenario.forces.items():
        send(draft, "add_army", side=side, force=force)
    for _ in range(BATTLES):
        offscreen.fight_one(draft, plan)
        for force in scenario.forces.values():
            send(draft, "edit_army", army=force["name"], force=force)
    exported = export(draft.campaign, [encode(draft.events)], {})
    room = min(MAX_PACKED_BYTES / len(pack(exported)), MAX_ARCHIVE_BYTES / len(exported))
    return int(room * BATTLES)


if __name__ == "__main__":
    for name in SCENARIOS:
        print(f"{name}: {battles_that_fit(read_scenario(EXAMPLES[name])):,}")
