from tests.rules.war_machine.armies import army, battle, rating, tags, won_by
from warcouncil_rules import Deed, Doer
from warcouncil_rules.internal.dice import TableDice
from warcouncil_rules.internal.log import Log

ILSE, MIRA = Doer("a", "Sam", "Ilse"), Doer("a", "Mira")


def led(**fields):
    return battle({"leader": {"name": "Ilse"}} | fields)


def test_a_leaders_heroics_are_worth_twenty_and_a_heros_ten():
    ratings = [rating(led().deed(x, "heroics", won)) for x in (ILSE, MIRA) for won in (True, False)]
    assert ratings == [120, 80, 110, 90]


def test_heroics_are_at_even_odds_or_worse():
    assert min(each.difficulty for each in led().stakes(MIRA).values()) == 11


def test_a_circumstance_counts_once_so_its_deed_is_offered_once():
    fight = led().deed(MIRA, "heroics", True)
    assert ("heroics" in fight.stakes(MIRA), "heroics" in fight.stakes(ILSE)) == (False, True)


def test_the_stakes_are_what_the_deed_adds_to_what_the_army_has():
    stakes = led(circumstances=["some scouting", "ambush"]).stakes(MIRA)
    assert (stakes["scout"].success, stakes["scout"].failure) == (
        "+10 battle rating for Reds",
        "Nothing is gained",
    )
    assert "raid" not in stakes


def test_a_deed_counts_for_the_army_that_its_doer_commands_or_else_the_largest():
    fight = battle([army("Foot", 200), army("Horse")], [army("X"), army("Y")])
    fight.deed(Doer("a", "Bo", troops=("Horse",)), "scout", True).deed(MIRA, "raid", True)
    assert (tags(fight, "a", 0), tags(fight, "a", 1)) == (["camp raid"], ["good scouting"])


def test_battles_never_kill_characters():
    fight = led().deed(ILSE, "leader", False, at_risk=True)
    assert (fight.rules.risk(fight.state, ILSE), fight.rules.fate(fight.state, ILSE)) == (
        None,
        None,
    )


def test_a_secret_deed_shows_the_enemy_only_its_worth():
    fight, dice = led(), TableDice(())
    deed = Deed(MIRA, "plan", succeeded=True, at_risk=False, secret=True)
    fight.state = fight.rules.settle_deed(fight.state, deed, dice, Log(dice, 1))
    seen = fight.summary("a", known="b")
    assert seen.strength.reasons == ["100 BR", "+50 undisclosed"]
    assert "plan" not in f"{seen}{fight.step(1, 1).story(known='b')}"


def test_no_deed_is_offered_after_the_last_roll():
    assert won_by(10).stakes(MIRA) == {}


def test_in_a_siege_by_weeks_a_deed_lasts_until_the_next_fight():
    fight = battle(siege="b", siege_rule="weekly").deed(MIRA, "scout", True)
    assert tags(fight.step(a=["bombard"])) == ["good scouting"]
    assert tags(fight.step(45, 1, a=["harass"])) == []
