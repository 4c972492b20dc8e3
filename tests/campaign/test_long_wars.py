"""Seeded wars of random battles, orders, days and undos, under every ruleset."""

from random import Random

import orjson
import pytest
from msgspec.structs import replace

from tests.support.scenarios import EXAMPLE_NAMES, example
from warcouncil_protocol.campaign.archive import CampaignSettings
from warcouncil_protocol.campaign.commands import OffscreenBattle
from warcouncil_protocol.campaign.view import CampaignView
from warcouncil_protocol.commands import parse_command
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.seats import SEATS
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.campaign.decide import decide
from warcouncil_server.campaign.events import Marked
from warcouncil_server.campaign.founding import found
from warcouncil_server.campaign.offscreen import fight_one
from warcouncil_server.campaign.views import view
from warcouncil_server.hub.campaigns.kind import CAMPAIGNS
from warcouncil_server.hub.journalling import replay


def counted(force, *fields):
    return sum(line["count"] for field in fields for line in force[field])


HEADCOUNTS = {
    "tiny-d10": lambda force: (
        sum(force[field] for field in ("size", "dispersed", "dead"))
        + counted(force, "wounded", "captured")
        + sum(each["fate"] != "captured" for each in force["absent"])
    ),
    "shadowdark": lambda force: counted(force, "units", "fled", "routed"),
    "bcr": lambda force: sum(
        line["count"]
        for field in ("units", "escaped", "lost", "captured")
        for line in force[field]
        if line["name"] != "Reinforcements"
    ),
    "war-machine": lambda force: force["dead"] + sum(each["troops"] for each in force["armies"]),
    # Its armies are destroyed whole, but no die kills a player character.
    "ultimate-campaign": lambda force: sum(
        each["pc"] for each in (*force["staff"], *(x["commander"] for x in force["armies"])) if each
    ),
    "skirmish": lambda force: sum(
        each["size"] + each["losses"] for each in force["armies"] + force["disbanded"]
    ),
}


def send(draft, command_type, **fields):
    command = {"type": command_type, "id": "1", "step": draft.campaign.step, **fields}
    for event in decide(
        draft.campaign, Holder("gm"), parse_command(command), draft.environment
    ).events:
        draft.emit(event)


def seen(campaign, seat):
    return CampaignView.model_validate_json(orjson.dumps(view(campaign, seat)))


def take_a_turn(draft, random):
    armies = seen(draft.campaign, "gm").armies
    army = random.choice(armies)
    # Tiny d10's replacements are new people, and would spoil the count.
    offers = [each for each in army.actions if each.kind != "replace" or each.choices]
    chance = random.random()
    if chance < 0.35 and all(each.ready for each in armies):
        draft.emit(Marked("a battle"))
        fight_one(draft, OffscreenBattle(**{each.side: {"army": each.id} for each in armies}))
    elif chance < 0.75 and offers:
        offer = random.choice(offers)
        fields = {name: random.choice(values) for name, values in offer.choices.items()}
        try:
            send(draft, "act_on_army", army=army.id, action={"kind": offer.kind, **fields})
        except Refusal:
            if len(fields) < 2:  # two choices need not go together
                raise
            send(draft, "advance", days=1)
    else:
        send(draft, "advance", days=random.choice([1, 3, 30]))


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
def test_nobody_is_lost_or_doubled_and_the_journal_tells_the_same(name):
    scenario, random = example(name), Random(name)
    draft = found(CampaignSettings(ruleset=scenario["ruleset"]), Environment(0, random))
    founded = draft.campaign
    for side in "ab":
        send(draft, "add_army", side=side, force=scenario[side])

    def headcounts():
        return [
            HEADCOUNTS[scenario["ruleset"]](x.force) for x in draft.campaign.realm.armies.values()
        ]

    mustered = headcounts()
    for _ in range(25):
        before = draft.campaign
        take_a_turn(draft, random)
        assert headcounts() == mustered
        seat, afresh = random.choice(SEATS), replace(draft.campaign)  # a copy remembers nothing
        assert seen(draft.campaign, seat) == seen(afresh, seat)
        a, b = (army.force for army in draft.campaign.realm.armies.values())
        if "prisoners" in a:
            assert counted(a, "prisoners") == counted(b, "captured")
        if random.random() < 0.2:
            send(draft, "undo_campaign")
            assert (draft.campaign.realm, draft.campaign.chronicle) == (
                before.realm,
                before.chronicle,
            )
    assert any(each.battle for each in draft.campaign.chronicle)
    replayed = replay(CAMPAIGNS, founded, [encode(draft.events)])
    snapshot = CAMPAIGNS.snapshots.decode(encode(replayed))
    assert [seen(snapshot, seat) for seat in SEATS] == [
        seen(draft.campaign, seat) for seat in SEATS
    ]
