import asyncio
import re
from itertools import count

import pytest

from tests.support.offline import Offline
from tests.support.scenarios import EXAMPLE_NAMES, example
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.party import MAX_COMMANDERS
from warcouncil_protocol.view import Entry
from warcouncil_server.battle.headlines import in_units
from warcouncil_server.battle.recap import chances
from warcouncil_server.battle.recap.digest import MOST_MOMENTS
from warcouncil_server.battle.recap.prose import MOST_WORDS, word_count
from warcouncil_server.hub.forecaster import Forecaster


def parts(recap):
    return {each.heading: each.text for each in recap.parts}


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
def test_every_example_is_retold_in_whole_sentences(name):
    played = Offline(name).finish()
    recap = played.recap()
    assert word_count(recap) <= MOST_WORDS
    assert recap.winner == played.battle.play_state.result.winner
    assert {"How it began", "The fallen"} <= set(parts(recap))
    assert all(text.endswith(".") and ".." not in text for text in parts(recap).values())
    assert not re.search(r"\b(picks?|holds|has|is|GM's)\b", " ".join(parts(recap).values()))


def test_the_unit_that_a_force_is_named_after_takes_the_field_with_the_rest():
    scenario = example("toll-of-the-red-road")
    scenario["b"] = scenario["b"] | {"name": "Hired ogres company"}
    began = parts(Offline(scenario).finish().recap())["How it began"]
    assert "against Red Road cutthroats and Hired ogres." in began


def test_the_turning_point_is_the_move_that_swung_the_odds_most():
    played = Offline("border-war")
    played.step(dice=[2, 2, 2])
    played.finish()
    told = parts(
        played.recap(lambda x: chances.job(played.battle.play_state.rules, x, lambda: 0)())
    )
    assert "The odds gave Greyhold levy 7 chances in 10." in told["How it began"]
    assert told["The turning point"] == (
        "Red Fang horde won 3 of 3 clashes. "
        "That took Red Fang horde from 3 chances in 10 to near certainty."
    )


def test_a_long_battle_has_its_odds_worked_out_at_a_few_moments_only():
    played = Offline("border-war")
    played.step()
    for value in range(3 * MOST_MOMENTS):
        played.send("modifier", side="a", value=value % 2, reason="Wind")
    moments = []
    played.finish().recap(lambda digest: moments.extend(digest.moments))
    assert len(moments) == MOST_MOMENTS
    assert moments[-1].play_state.result


def test_each_honour_follows_from_the_record_and_an_undone_deed_earns_none():
    played = Offline("gatehouse-skirmish")
    played.send("commander", side="a", name="Mira")
    played.send("commander", side="a", name="Tam", commands=["Halberdiers"])
    played.send("commander", side="b", name="Odo")
    played.send("commander", side="b", name="Ash", commands=["Zealots"])
    played.send("deed", commander="Mira", text="I hold the gate.", outcome="success")
    played.send("deed", commander="Odo", text="I ring the bell", outcome="failure")
    played.send("deed", commander="Tam", text="I fly", outcome="success")
    played.send("undo", step=played.battle.turn.step)
    recap = played.finish().recap()
    assert [f"{each.commander}, {each.title}" for each in recap.honours][:3] == [
        "Mira, the Bold",
        "Tam, the Hammer",
        "Odo, the Undaunted",
    ]
    assert "Zealots" in recap.honours[3].reason
    assert parts(recap)["Deeds"] == (
        "“I hold the gate,” vowed Mira, and did it. “I ring the bell,” vowed Odo, and failed."
    )


def test_the_most_commanders_with_the_longest_names_all_fit():
    scenario = example("border-war") | {"title": "t " * 49}
    for side in "ab":
        scenario[side]["name"] = f"{side} " * 49
    played = Offline(scenario)
    names = [f"{side}{nth} {'n ' * 45}" for side in "ab" for nth in range(MAX_COMMANDERS)]
    for name in names:
        played.send("commander", side=name[0], name=name)
    played.send("deed", commander=names[0], text="x " * 149, outcome="success")
    recap = played.finish().recap()
    assert word_count(recap) <= MOST_WORDS
    assert len(recap.honours) == len(names)


async def test_a_table_shares_one_forecast_that_holds_up_nothing_and_may_fail(server, monkeypatch):
    asked, release = [], asyncio.Event()

    async def work(*given):
        asked.append(given)
        await release.wait()
        raise Refusal(ErrorCode.UNAVAILABLE, "Given up.")

    monkeypatch.setattr(Forecaster, "work", work)
    table = await server.table()
    await table.gm.now("resolve")
    await table.a.refused("wrong_phase", "recap")
    await table.gm.ok("end", winner="b")
    waiting = asyncio.gather(table.a.ok("recap"), table.watch.ok("report", format="markdown"))
    await table.gm.ok("narrate", text="Night falls.")
    release.set()
    recap, report = await waiting
    assert len(asked) == 1
    assert recap["recap"]["outcome"] == "Victory to Red Fang horde"
    assert 0 < report["markdown"].index("**How it began.**") < report["markdown"].index("## ")

    await table.gm.now("undo")
    await table.gm.ok("end", winner="a")
    assert (await table.a.ok("recap"))["recap"]["winner"] == "a"


def test_units_that_met_one_fate_share_a_sentence():
    fallen = parts(Offline("song-in-the-marsh").finish().recap())["The fallen"]
    assert "Crossbows, Bog dead and Reed singers fell to the last soldier." in fallen


def test_a_unit_that_only_fell_back_is_not_called_lost():
    fallen = parts(Offline("field-of-thistledown").finish().recap())["The fallen"]
    assert fallen.startswith("Barony of Wend ended the day with Wend regulars out of the fight.")


def test_a_draw_tells_its_last_blows_and_then_its_end_once():
    played = Offline("storm-in-the-pass").finish()
    told, ending = parts(played.recap()), "Neither side had anyone left on the field."
    assert played.headlines()[-1].text.endswith(f". {ending}")
    assert told["How it ended"].endswith(ending)
    assert " ".join(told.values()).count(ending) == 1


def test_only_a_units_last_fate_is_among_the_fallen():
    played = Offline("gatehouse-skirmish").finish()

    def with_a_scare(digest):
        for kind, text in (("loss", "Halberdiers fell."), ("story", "Halberdiers came back.")):
            digest.falls.append(Entry(number=1, round=1, kind=kind, text=text, side="a"))

    assert "Halberdiers" not in parts(played.recap(with_a_scare))["The fallen"]


def test_the_favourites_last_blow_is_no_turning_point():
    def steady(digest):
        return [{"a": 0.8, "b": 0.2}] * len(digest.moments) + [{"a": 1, "b": 0}]

    told = parts(Offline("gatehouse-skirmish").finish().recap(steady))
    assert told["The turning point"] == "There was none: the odds were with City watch throughout."


def test_a_secret_deed_that_turned_the_battle_is_told_outright_and_once():
    played = Offline("gatehouse-skirmish")
    played.step()
    played.send("commander", side="a", name="Mira")
    played.send("deed", commander="Mira", text="Burn it!", outcome="success", secret=True)
    played.send("end", winner="a")
    even, won = {"a": 0.5, "b": 0.5}, {"a": 1, "b": 0}
    told = parts(played.recap(lambda _: [even, even, won, won]))
    assert "“Burn it!” vowed Mira in secret, and did it." in told["The turning point"]
    assert "Deeds" not in told
    assert told["How it ended"] == "The GM called a halt, and gave the day to City watch."


@pytest.mark.parametrize(
    ("unit", "one"),
    [("casualties", "casualty"), ("dice", "die"), ("soldiers dead", "soldier dead")],
)
def test_one_loss_is_singular(unit, one):
    assert (in_units(1, unit), in_units(1200, unit)) == (f"1 {one}", f"1,200 {unit}")


def test_odds_that_there_is_no_time_to_sample_are_left_out():
    played, rushed = Offline("song-in-the-marsh").finish(), count(step=chances.SECONDS).__next__
    told = parts(played.recap(lambda x: chances.job(played.battle.play_state.rules, x, rushed)()))
    assert "chance" not in " ".join(told.values())
    assert "round" in told["The turning point"]
