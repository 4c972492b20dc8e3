"""Every table can be changed, and play, help, panels, odds and campaigns all follow it."""

import pickle
from random import Random

import pytest

from tests.rules.skirmish.armies import FAIL, PASS, Skirmish, army, blue, force, led, on, red
from tests.rules.skirmish.test_playout import any_army, play_round
from tests.support.campaigns import Camp
from warcouncil_protocol.errors import Refusal
from warcouncil_rules.internal.dice import SampleDice
from warcouncil_rules.internal.playout import at_random, play_out, tally
from warcouncil_rules.internal.state import dump_state, load_state
from warcouncil_rulesets.skirmish import odds
from warcouncil_rulesets.skirmish.models.forces import SkirmishOptions
from warcouncil_rulesets.skirmish.state import Battlefield
from warcouncil_rulesets.skirmish.tables import SkirmishTables
from warcouncil_server.battle.house_rules import in_force

SCHEMA = SkirmishTables.model_json_schema()
LED = {"commander": led()}
WEAKENED = on(100, "ability damage", amount=6, ability="str")
SICKLY = on(100, "ability damage", amount=4, ability="con")


def house(path, value):
    for name in reversed(path.split(".")):
        value = {name: value}
    return value


@pytest.mark.parametrize(
    ("path", "value", "troops", "figure", "book", "changed"),
    [
        ("success.lowest", 0, red(attack=-20), "success", 5, 0),
        ("success.highest", 100, red(attack=50), "success", 95, 100),
        ("strategies.standard.attack", 1, red(), "attack", 5, 6),
        ("tactics.standard.morale", 2, red(), "morale", 0, 2),
        ("command.blinded", 39, red(on(40, "blinded"), **LED), "leadership", 3, 0),
        ("command.deafened", 60, red(on(60, "deafened"), **LED), "leadership", 0, 3),
        ("command.afraid", 10, red(on(20, "panicked"), **LED), "leadership", 3, 0),
        ("mind_control.restrained_up_to", 10, red(on(20, "charmed")), "actions", 100, 0),
        ("mind_control.restraint_cost", 1, red(on(20, "charmed")), "success", 15, 35),
        ("mind_control.controlled_from", 60, red(on(60, "charmed")), "actions", 0, 100),
        ("mind_control.control_cost", 2, red(on(80, "charmed")), "success", 35, 15),
        ("losses.bloodied", -3, red(bloodied=True), "ac", 14, 12),
        ("conditions.shaken.attack", -4, red(on(50, "shaken")), "attack", 4, 3),
        ("conditions.shaken.will", -1, red(on(100, "shaken")), "will", -2, -3),
        ("conditions.grappled.actions", "all", red(on(30, "grappled")), "actions", 70, 100),
        ("conditions.flat_footed.no_dex", False, red(on(100, "flat-footed"), dex=2), "ac", 13, 15),
        ("conditions.sickened.speed", "Half", red(on(1, "sickened")), "speed", 30, 15),
        ("conditions.energy_drained.ac", -1, red(on(100, "energy drained")), "ac", 15, 14),
        ("other_effects.blinded_miss", 20, red(on(100, "blinded")), "success", 27.5, 44),
        ("other_effects.confused_actions", 1, red(on(20, "confused")), "actions", 60, 80),
        ("other_effects.drained_hp", 2, red(on(100, "energy drained")), "hp", 500, 800),
        ("other_effects.crawl_speed", 10, red(on(1, "prone")), "speed", 5, 10),
        ("ability_damage.points", 3, red(WEAKENED), "attack", 2, 3),
        ("ability_damage.strength.melee", -2, red(WEAKENED), "attack", 2, -1),
        ("ability_damage.hp", 2, red(SICKLY), "hp", 800, 600),
    ],
)
def test_a_figure_follows_its_table(path, value, troops, figure, book, changed):
    assert Skirmish(troops).figures()[figure] == book
    assert Skirmish(troops, tables=house(path, value)).figures()[figure] == changed


def test_the_other_effects_of_conditions_in_a_round():
    other = {"invisible_miss": 20, "deafened_failure": 50, "disabled_hp": 3}
    shout = {"name": "Shout", "damage": "1", "spoken": True}
    caster = blue(on(100, "invisible"), on(100, "deafened"), abilities=[shout])
    fight = Skirmish(red(on(10, "disabled")), caster, tables={"other_effects": other})
    fight.round(blue="use:shout:red")
    assert (fight.army("blue").hp, fight.army("red").hp) == (1000 - 44, 1000 - 50 - 30)


def test_rungs_of_fear_that_share_a_rule_add_up_rather_than_overlap():
    tables = house("conditions.shaken.actions", "none")
    fight = Skirmish(red(on(50, "shaken"), on(50, "shaken")), tables=tables)
    assert fight.figures()["actions"] == 25


def test_orders_and_their_help_follow_the_tables():
    morale = {"free_steps": 0, "strategy_dc": 7, "tactic_dc": 9}
    tables = {"morale": morale, "total_defence": 6, "tactics": {"defensive_wall": {"ac": 3}}}
    fight = Skirmish(tables=tables).round(red="defend")
    assert fight.army().hp == 1000 - 25
    helps = {o.id: o.help for question in fight.questions("a") for o in question.options}
    assert helps["defend"].startswith("+6 AC")
    assert helps["cautious"] == "-2 attack, +2 AC. Takes a DC 7 morale check."
    assert helps["defensive-wall"] == "-2 attack, +3 AC. Takes a DC 9 morale check."
    fight.round(7, 8, red={"strategy": "cautious", "tactic": "defensive-wall"})
    assert (fight.army().strategy, fight.army().tactic) == ("cautious", "standard")


def test_morale_follows_the_tables():
    morale = {"rout_dc": 5, "checks_below": 60, "rally_dc": 18, "disband_dc": 3, "routing_ac": -1}
    tables = {"morale": morale | {"cornered": -2}, "losses": {"bloodied_below": 75}}
    fight = Skirmish(red(commander=led(0)), tables=tables).gm("damage", 5, army="Red", amount=251)
    assert "below 75% of its HP: the army holds" in fight.story()
    fight.lull().gm("damage", 4, army="Red", amount=150)
    assert "hurt below 60% of its HP: the army routs" in fight.story()
    assert fight.figures()["ac"] == 14
    assert "DC 18" in fight.question().options[0].help
    assert fight.gm("corner", army="Red").figures()["attack"] == 3
    assert "fights on at -2" in str(fight.summary("a").notices)
    assert fight.round(19, red="rally", blue="defend").army().routing
    assert not fight.halt(5).army().disbanded


def test_the_dead_follow_the_tables():
    tables = {"losses": {"defeated_dead": 35, "dead_die": 12, "fled_die": 8, "per_pip": 5}}
    defeated = Skirmish(tables=tables).gm("damage", army="Red", amount=1000)
    assert defeated.army().dead == 35
    assert "35% of the 100 mustered die" in defeated.story()
    destroyed = Skirmish(tables=tables).gm("damage", 12, 7, army="Red", killed=100)
    assert (destroyed.army().dead, destroyed.army().fled) == (60, 35)
    assert "1d12 × 5% are dead and 1d8 × 5% have fled" in destroyed.story()


def test_notices_give_the_thresholds_in_force():
    tables = {"command": {"deafened": 30}, "mind_control": {"restraint_cost": 0}}
    notices = Skirmish(red(on(40, "deafened"), on(10, "charmed")), tables=tables).summary("a")
    assert notices.notices == [
        "Red: mind control of 10% costs 0 points of every success percentage.",
        "Red: over 30% are deafened, so strategy and tactic are fixed.",
    ]


def test_the_autopilot_takes_up_a_tactic_that_a_house_rule_makes_best():
    fight = Skirmish(tables=house("tactics.defensive_wall", {"attack": 8, "ac": 8}))
    play_round(fight, fight.rules.autopilot, Random(1))
    assert fight.army().tactic == "defensive-wall"


def test_healing_between_battles():
    host = force("North", red(wounds=500))
    camp = Camp("skirmish", host, force("South", blue()), tables={"healing": 3})
    assert camp.days(1).a.armies[0].wounds == 200


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        ("success.lowest", 96, "success.highest"),
        ("mind_control.restrained_up_to", 75, "mind_control.controlled_from"),
        ("ability_damage.points", 0, "ability_damage.points"),
        ("conditions.prone.speed", "double", "conditions.prone.speed"),
        ("conditions.shakey.attack", 1, "conditions.shakey"),
    ],
)
def test_an_impossible_table_is_refused_with_its_place(path, value, place):
    with pytest.raises(Refusal) as caught:
        SkirmishOptions.parse({"tables": house(path, value)}, "options")
    assert caught.value.path == f"options.tables.{place}"


def test_only_what_differs_is_kept_and_named_even_once_it_has_keyed_a_cache():
    tables = house("conditions.flat_footed.ac", -1)
    options = Skirmish(tables=tables).lull().state.setup.options
    assert options.model_dump(mode="json")["tables"] == tables
    assert in_force(options, {}) == ["Conditions, Flat footed, AC: -1 (the book has 0)"]
    assert pickle.loads(pickle.dumps(options.tables)) == options.tables != SkirmishTables()


def test_a_change_in_mid_battle_reaches_every_army():
    drained = blue(on(100, "energy drained"))
    fight = Skirmish([red(on(60, "charmed")), army("Green")], drained)
    fight.gm("damage", FAIL, army="Green", amount=600).gm("damage", PASS, army="Blue", amount=100)
    tables = {"mind_control": {"controlled_from": 60}, "other_effects": {"drained_hp": 0}}
    fight.revise({"tables": tables | house("morale.routing_ac", -6)})
    assert "Red: the army now takes its orders from the enemy" in fight.story()
    assert fight.army("blue").hp == 800
    assert fight.figures("green")["ac"] == 9
    fight.gm("reinforce", side="a", army=army("Late", on(100, "energy drained")))
    assert fight.army("late").hp == 1000


def any_values(schema, random):
    """Half the numbers are at one of their limits."""
    schema = SCHEMA["$defs"].get(schema.get("$ref", "").rpartition("/")[2], schema)
    if fields := schema.get("properties"):
        some = (name for name in fields if random.random() < 0.7)
        return {name: any_values(fields[name], random) for name in some}
    if schema["type"] != "integer":
        return random.choice(schema.get("enum", [True, False]))
    limits = schema["minimum"], schema["maximum"]
    return random.choice([random.choice(limits), random.randint(*limits)])


def any_tables(random):
    while True:
        try:
            return SkirmishTables.parse(any_values(SCHEMA, random)).model_dump()
        except Refusal:
            continue


@pytest.mark.parametrize("seed", range(40))
def test_battles_end_and_add_up_under_any_tables(seed):
    random = Random(seed)
    sides = ([any_army(f"Army {n}", random) for n in range(random.randint(1, 3))] for _ in "ab")
    fight = Skirmish(*sides, max_rounds=8, tables=any_tables(random))
    luck = Random(seed)
    *_, forecast = odds.rehearse(fight.state, luck, SampleDice(luck))
    assert forecast == play_out(fight.rules, fight.state, Random(seed))
    while not fight.state.verdict:
        if fight.state.round == 3:
            fight.revise({"max_rounds": 8, "tables": any_tables(random)})
        play_round(fight, random.choice([at_random, fight.rules.autopilot]), random)
        for each in fight.state.armies:
            counts = (each.size, each.dead, each.fled, each.abandoned)
            assert (min(counts) >= 0, sum(counts)) == (True, each.block.size)
            assert 0 <= each.hp <= each.full_hp
            assert 0 <= each.actions <= each.standing <= each.size
        stored = dump_state(fight.state)
        assert "tables" not in str(stored)
        assert load_state(Battlefield, stored, fight.state.setup) == fight.state


def test_the_odds_follow_the_tables_and_agree_with_simulation(monkeypatch):
    monkeypatch.setattr(odds, "_MARGIN", 0.11)
    armies = red(on(30, "shaken"), damage="3d6", size=30), blue(damage="3d6", size=30)
    book = Skirmish(*armies)
    bent = Skirmish(*armies, tables=house("conditions.shaken", {"attack": 10}))
    before, forecast = (fight.rules.odds(fight.state) for fight in (book, bent))
    random = Random("simulation")
    played = tally(bent.rules, (play_out(bent.rules, bent.state, random) for _ in range(80)))
    assert forecast.victory["a"] > before.victory["a"] + 2 * forecast.margin
    assert played.victory["a"] == pytest.approx(forecast.victory["a"], abs=1.5 * forecast.margin)


def test_forces_and_armies_of_one_name_are_told_apart():
    fight = Skirmish(red(), red()).revise(b=force("North", red()))
    fight.gm("damage", PASS, army="Red (B)", amount=600).gm("damage", army="Red (B)", amount=400)
    assert fight.lines[2].dice[0].purpose.startswith("morale of Red (B)")
    assert fight.state.verdict.summary.startswith("North (A) holds the field in round 1. North (B)")
    assert fight.summary("b").name == "North"
