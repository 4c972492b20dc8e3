"""Deeds, and the fall of a commander."""

import pytest

from tests.rules.skirmish.armies import FAIL, Skirmish, army, blue, force, led, on, red
from warcouncil_protocol.report import Report
from warcouncil_rules import Doer
from warcouncil_server.battle.verify import verify

MIRA = Doer("a", "Mira", "Captain")


def with_a_captain(**options):
    return Skirmish([red(commander=led()), army("Captain", size=1)], **options)


def test_deeds_add_up_to_the_cap_and_last_a_round():
    fight = Skirmish().deed(MIRA, "line", False)
    attacks = [fight.deed(MIRA, "tide", True).figures()["attack"] for _ in range(3)]
    assert (attacks, fight.figures()["ac"]) == ([7, 9, 9], 13)
    assert (fight.lull().figures()["attack"], fight.figures()["ac"]) == (5, 15)


def test_a_deed_is_for_the_army_that_its_doer_leads_or_else_holds():
    fight = Skirmish([red(), army("Pikes"), army("Bows", commander=led())])
    doers = Doer("a", "Bo"), Doer("a", "Bo", troops=("Pikes",)), MIRA
    assert [fight.stakes(x)["tide"].success.split()[3] for x in doers] == ["Red", "Pikes", "Bows"]


def test_a_banner_ends_a_rout():
    fight = Skirmish().gm("damage", FAIL, army="Red", amount=600)
    assert [*fight.stakes(MIRA)] == ["line", "rally:red"]
    assert fight.deed(MIRA, "rally:red", False).figures()["morale"] == -2
    assert not fight.deed(MIRA, "rally:red", True).army().routing


def test_a_duel_kills_a_commander_but_names_no_hidden_one():
    assert [*Skirmish(b=blue(commander=led(), hidden=True)).stakes(MIRA)] == ["tide", "line"]
    fight = Skirmish(b=blue(commander=led())).deed(MIRA, "duel:blue", True)
    assert fight.figures("blue")["leadership"] == 0
    [line] = fight.rules.campaign_rules.records(fight.state, "b")
    assert (line.text, line.fell) == ("Commanded Blue, and was killed.", True)


def test_a_commander_at_risk_is_struck_down_and_does_no_more():
    fight = with_a_captain().deed(MIRA, "tide", False, at_risk=True)
    assert (fight.figures()["leadership"], fight.stakes(MIRA)) == (0, {})
    assert (fight.army("captain").defeated, fight.losses["a"]) == (True, 0)


def test_the_gm_kills_a_commander_and_names_another():
    fight = Skirmish([red(commander=led()), army("Pikes", commander=led())])
    fight.gm("kill_commander", army="Red").gm("damage", FAIL, army="Pikes", amount=600)
    fight.gm("apply_condition", army="Red", condition="dazzled")
    assert [fight.figures(x)["leadership"] for x in ("red", "pikes")] == [0, 0]
    assert "rally" not in fight.options(army_id="pikes")
    heir = {"name": "Ensign", "leadership": 1}
    fight.revise(a=force("North", [red(commander=heir), army("Pikes", commander=led())]))
    assert [fight.figures(x)["leadership"] for x in ("red", "pikes")] == [1, 0]


@pytest.mark.parametrize(
    "kill",
    [
        lambda fight: fight.gm("damage", army="Captain", killed=1),
        lambda fight: fight.gm("kill_commander", army="Red"),
    ],
)
def test_a_captain_who_is_an_army_of_one_dies_and_takes_the_leadership(kill):
    fight = kill(with_a_captain())
    assert (fight.losses["a"], fight.figures()["leadership"]) == (1, 0)
    assert "Captain: killed." in fight.story()


def test_a_captain_who_is_beaten_in_a_round_leads_again_once_healed():
    fight = with_a_captain().round(red="defend", captain="defend", blue="attack:captain")
    assert fight.figures()["leadership"] == 0
    assert fight.gm("heal", army="Captain", amount=5).figures()["leadership"] == 3


def test_a_battle_of_the_first_release_replays_as_it_was_played():
    fight = with_a_captain(stalemate_rounds=10, max_rounds=100)
    assert "0 are dead" in fight.gm("damage", 1, 1, army="Captain", killed=1).story()


def test_a_question_names_the_army_as_mustered_unless_it_is_the_enemys():
    fight = Skirmish([red(), army("Pikes")], [red(on(100, "dominated", rounds=2)), blue()])
    units = {question.group: question.unit for question in fight.questions("a")}
    assert units == {"Red (A)": "Red", "Pikes": None, "Red (B)": None}


def test_a_person_who_leads_nobody_has_their_fall_on_the_record():
    fight = Skirmish([red(), army("Bo", size=1)]).gm("damage", army="Bo", killed=1)
    [line] = fight.rules.campaign_rules.records(fight.state, "a")
    assert (line.soldier, line.fell) == ("Bo", True)


async def test_at_a_table_a_characters_blow_is_logged_under_their_name_and_verifies(server):
    table = await server.table("gatehouse-skirmish")
    await table.gm.now("resolve")
    captain = {"kind": "reinforce", "side": "a", "army": army("Captain Orla", size=1)}
    await table.gm.now("act", action=captain)
    blow = {"kind": "Deal damage", "army": "Captain Orla", "killed": 1}
    await table.gm.now("act", action=blow, by="Grusk")
    assert [each["text"] for each in table.gm.view["log"][-3:]] == [
        "Grusk strikes Captain Orla: 1 killed outright.",
        "Captain Orla: killed.",
        "Halberdiers: Captain Orla is killed, and the army loses its leadership.",
    ]
    assert verify(Report.model_validate((await table.gm.ok("report"))["report"])).verified
