import re

import pytest
from msgspec.structs import replace

from tests.support.offline import Offline
from tests.support.scenarios import EXAMPLE_NAMES, example
from warcouncil_rules import NEWS, Log
from warcouncil_server.battle.events import Played
from warcouncil_server.battle.headlines import LONGEST
from warcouncil_server.battle.markdown import as_markdown
from warcouncil_server.battle.verify import verify


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
def test_every_move_has_one_short_headline_and_news_names_someone(name):
    played = Offline(name).finish()
    forces = played.report().records[-1].summaries.values()
    names = [x.name for force in forces for x in (force, *force.units)]
    for headline in played.headlines():
        assert len(headline.text) <= LONGEST + 40
        assert not re.search(r"DC|DV|=|\+", headline.text)
        if headline.weight >= NEWS:
            told = headline.text.lower()
            assert any(each.lower() in told for each in names) or "captured" in told
    assert played.headlines()[-1].weight == 3


def test_a_capture_leads_a_step_that_also_had_losses():
    played = Offline("border-war")
    played.step(dice=[15, 15, 2])
    [capture] = (x for x in played.battle.play_state.questions["a"][0].options if "apture" in x.id)
    played.send("pick", step=1, side="a", pick={"pick-1": capture.id, "pick-2": "decimate"})
    played.send("pick", step=1, side="b", pick={"pick-1": "decimate"})
    played.step()
    first, last = played.headlines()
    assert (first.text, first.side, first.first) == ("Greyhold levy won 2 of 3 clashes.", "a", 1)
    assert last.text.startswith("Greyhold levy captured ")
    assert last.text.endswith("Victory to Greyhold levy.")
    assert f"**{first.text}**\n\n- Greyhold levy: army strength" in as_markdown(played.report())


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("toll-of-the-red-road", "Hired ogres fell to Ashlock spears and Warren longbows."),
        ("night-on-the-saltmarsh", "damage from bleeding. Fen bowmen fell."),
        # They had rallied first, in the same step.
        ("song-in-the-marsh", "hit Crossbows for 150 damage. Crossbows fell to the last soldier."),
        ("fire-at-the-toll-barn", "Firebrands hit Wardens for 77 damage. Wardens broke and ran."),
    ],
)
def test_a_fall_comes_with_its_cause(name, told):
    assert any(told in each.text for each in Offline(name).finish().headlines())


def test_a_step_with_no_blows_is_headed_by_what_was_done_in_it():
    told = [each.text for each in Offline("three-banners-at-the-fords").finish().headlines()]
    assert told[1] == "Brine legion split into 2 parts."
    assert told[2].startswith("Alder bows faced Marsh trolls.")
    assert told[4] == "Both sides chose “No mercy”."


def test_prisoners_of_a_rout_are_not_drawn_as_dead():
    played = Offline("sortie-at-dawn").finish()
    assert "were taken prisoner" in played.headlines()[-1].text
    assert played.report().records[-1].summaries["a"].line[0].bearing == "gone"


def test_rules_that_mark_nothing_get_headlines_from_what_each_force_lost(monkeypatch):
    say = Log.say
    monkeypatch.setattr(Log, "say", lambda *given, **marks: say(*given))
    played = Offline("stand-at-harrow-bridge")
    played.step()
    assert played.headlines()[0].text == "Harrow militia faced the Barrow King's host."
    while played.battle.trend[-1]["b"] == 100:
        played.step()
    left = played.battle.play_state.panels["b"].standing
    assert f"host lost {left.max - left.value} hit points." in played.headlines()[-1].text


def test_a_move_stored_without_marks_is_headed_by_its_most_telling_line():
    played = Offline("wolves-at-the-crossing").finish()
    played.events = [
        replace(x, headline=None, lines=tuple(replace(y, weight=0, gist=None) for y in x.lines))
        if isinstance(x, Played)
        else x
        for x in played.events
    ]
    assert played.headlines()[-1].text == played.battle.play_state.result.summary


def test_the_headline_of_a_secret_deed_keeps_the_secret():
    played = Offline("gatehouse-skirmish")
    played.send("commander", side="a", name="Mira")
    played.send("deed", commander="Mira", text="I bribe them", outcome="success", secret=True)
    assert played.headlines()[-1].text == "Mira does something in secret."
    assert "bribe" not in played.report("b").model_dump_json()


def test_a_long_deed_is_cut_short_in_its_headline_only():
    played, text = Offline("gatehouse-skirmish"), "I climb and climb " * 15 + "to the top"
    played.send("commander", side="a", name="Mira")
    played.send("deed", commander="Mira", text=text, outcome="success")
    assert len(played.headlines()[-1].text) <= LONGEST
    assert text in played.report().records[-1].log[0].text


def test_verify_finds_a_forged_headline():
    report = Offline("border-war").finish().report()
    assert verify(report).verified
    forged = report.model_dump()
    forged["records"][0]["log"][-1]["headline"]["text"] = "Nobody came."
    assert "headline" in verify(report.model_validate(forged)).alterations[0]


def test_a_name_loses_its_capital_in_the_middle_of_a_sentence():
    scenario = example("border-war")
    played = Offline(scenario | {"a": scenario["a"] | {"name": "The Tollmen"}})
    played.step(dice=[15, 15, 2])
    first, last = played.finish().headlines()
    assert first.text == "The Tollmen won 2 of 3 clashes."
    assert last.text.endswith(" Victory to the Tollmen.")
    assert played.recap().outcome == "Victory to the Tollmen"
    assert not any("Victory to" in part.text for part in played.recap().parts)


def test_an_opening_that_waited_for_a_deed_is_headed_like_any_other():
    played = Offline("field-of-thistledown")
    played.send("commander", side="a", name="Mira")
    played.send("deed", commander="Mira", text="I scout", outcome="success")
    played.step()
    assert played.headlines()[-1].text == "Barony of Wend faced the Ashen Tusk."
