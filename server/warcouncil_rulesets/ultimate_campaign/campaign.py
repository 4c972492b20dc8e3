"""The aftermath of a battle, and the days that follow it."""

from collections.abc import Iterator, Mapping
from typing import Literal

from warcouncil_rules import Dice, Figure, Json, Offer, Side, captivity, enemy
from warcouncil_rules.campaign import (
    ArmyExtras,
    CampaignRules,
    Present,
    RecordLine,
    as_force,
    recognise,
    without,
)
from warcouncil_rules.models import Action

from .camp import Camp
from .campaign_models import (
    ACTIONS,
    ArmyAction,
    CampaignBlock,
    CampaignForce,
    ForceBooks,
    UltimateCampaignOptions,
)
from .models import Commander, StatBlock, UltimateForce
from .profile import reasons, total
from .state import Army, Battlefield

_WEEK, _MONTH, _HOURS = 7, 30, 24
_WORST_DISEASE = 100


class UltimateCampaignRules(CampaignRules[CampaignForce, UltimateCampaignOptions, Battlefield]):
    army_model = CampaignForce
    options_model = UltimateCampaignOptions
    action_models = (*ACTIONS, *captivity.ACTIONS)

    def fielded(self, army: CampaignForce) -> Json | None:
        blocks = [
            x.model_dump(mode="json", include=set(StatBlock.model_fields)) for x in army.armies
        ]
        return as_force(army, UltimateForce) | {"armies": blocks} if blocks else None

    def extras(self, books: ForceBooks, army: str, names: Mapping[str, str]) -> ArmyExtras:
        camp = Camp(books, army)
        armies, costs = camp.force.armies, []
        for block in armies:
            cost = total(camp.profile(block).consumption) * (2 if block.double_pay else 1)
            costs.append((cost, block.name, block.reserve))
        weekly = [(cost, name) for cost, name, reserve in costs if not reserve]
        monthly = [(cost, name) for cost, name, reserve in costs if reserve]
        full = sum(block.full_hp(camp.tables) for block in armies)
        figures = [
            Figure("standing", "Hit points", full - sum(x.wounds for x in armies), max=full),
            Figure("consumption", "Consumption a week", total(weekly), reasons(weekly), unit=" BP"),
        ]
        if monthly:
            figures.append(
                Figure("reserve", "Reserves a month", total(monthly), reasons(monthly), unit=" BP")
            )
        for field, label in (
            ("routed", "Routed: will start no battle"),
            ("sickening", "Sickening"),
            ("arrears", "In arrears"),
        ):
            if those := [block.name for block in armies if getattr(block, field)]:
                figures.append(Figure(field, label, len(those), those))
        if staff := list(camp.free_staff):
            figures.append(Figure("staff", "Commanders with no army", len(staff), staff))
        return ArmyExtras([*figures, *captivity.figures(camp.force, names)])

    def records(self, ending: Battlefield, side: Side) -> Iterator[RecordLine]:
        for army in ending.seen.of(side):
            if commander := army.block.commander:
                fate, fall = army.fate, army.commander_fell
                text = f"Commanded {army.block.name}{f' ({fate})' if fate else ''}"
                text += f", and was {fall}." if fall else "."
                yield RecordLine(soldier=commander.name, text=text, fell=fall == "slain")

    def named_soldiers(self, army: CampaignForce) -> list[str]:
        return [each.name for each in army.commanders]

    def absences(self, army: CampaignForce) -> dict[str, str]:
        return {each.name: "a captive" for each in army.captured}

    def settle(
        self,
        books: ForceBooks,
        ending: Battlefield,
        present: Present,
        place: str | None,
        dice: Dice,
    ) -> None:
        winner = ending.verdict.winner if ending.verdict else None
        for side, force_id in present.items():
            camp, fought = Camp(books, force_id), ending.seen.of(side)
            books.change(force_id, deed=None)
            own = recognise([army.block for army in fought], camp.force.armies)
            pairs = list(zip(fought, own, strict=True))
            books.pass_over(force_id, (army.block.name for army, block in pairs if not block))
            mercies = sum("mercy" in x.traits and not _is_lost(x) for x in fought)
            for army, block in pairs:
                if block and army.commander_fell == "slain" and block.commander:
                    camp.say(block, f"{block.commander.name} was slain")
                    block = camp.put(block, commander=None)
                if block and _is_lost(army) and (army.fate or winner != side):
                    _destroy(camp, block, army, ending, present, dice)
                elif block:
                    sick = army.diseased or block.sickening
                    cured, mercies = sick and mercies > 0, mercies - sick
                    _survive(camp, block, army, won=winner == side and not army.fate, cured=cured)

    def pass_day(self, books: ForceBooks, army: str) -> None:
        camp = Camp(books, army)
        for block in camp.force.armies:
            _pass_day(camp, block)

    def offers(self, books: ForceBooks, army: str) -> Iterator[Offer]:
        yield from Camp(books, army).offers()
        yield from captivity.offers(books.armies[army])

    def act(self, books: ForceBooks, army: str, action: Action) -> None:
        if isinstance(action, ArmyAction):
            Camp(books, army).act(action)
        elif isinstance(action, captivity.ACTIONS):
            list(captivity.free(books, army, action))  # they never left the staff


def _is_lost(army: Army) -> bool:
    return army.fate in ("defeated", "surrendered") or not army.hp


def _survive(camp: Camp, block: CampaignBlock, army: Army, *, won: bool, cured: bool) -> None:
    full, routed = block.full_hp(camp.tables), army.fate == "routed"
    hp = full - block.wounds + army.hp - army.starting_hp
    hp = min(max(hp, army.profile.level * (won or routed), 1), full)
    block = camp.put(
        block,
        wounds=full - hp,
        days_rested=0,
        tactic_due=won,
        boon_due=won,
        routed=routed or block.routed,
        sickening=(army.diseased or block.sickening) and not cured,
        disease=0 if cured else block.disease,
    )
    news = {
        f"{hp} of {full} hp": hp < full,
        "won, so roll Loyalty for a tactic, and again for a boon": won,
        "diseased": army.diseased and not cured,
        "cured of its disease by mercy": cured,
        "drained, which the GM keeps in mind for a day": ("drained", None) in army.marks,
    }
    if potions := army.spent.count("healing potions"):
        news[f"its potions add {potions * camp.rules.potions} to this week's Consumption"] = True
    if told := [text for text, holds in news.items() if holds]:
        camp.say(block, "; ".join(told))
    if routed:
        camp.hearten(block, camp.rules.rout, "routed")


def _destroy(
    camp: Camp, block: CampaignBlock, army: Army, ending: Battlefield, present: Present, dice: Dice
) -> None:
    size = camp.tables.sizes.row(block.size or "medium")
    costs = reasons((getattr(size, x.lower()), x) for x in ("Economy", "Loyalty", "Stability"))
    kingdom = f"; its kingdom takes {', '.join(costs)}" if costs else ""
    camp.say(block, f"{'surrendered' if army.fate == 'surrendered' else 'destroyed'}{kingdom}")
    commander = block.commander
    camp.remove(block)
    if commander and commander in camp.force.staff:  # and so not with another army
        fate, words = _fate_of(commander, camp, army, ending, dice)
        camp.books.say(camp.id, f"{commander.name} {words}.")
        if fate == "killed":
            camp.books.change(camp.id, staff=without(camp.force.staff, [commander]))
            line = RecordLine(soldier=commander.name, text="Killed in the defeat.", fell=True)
            camp.books.records[camp.id].append(line)
        elif fate == "captured":
            captivity.capture(camp.books, present, army.side, {commander.name: 1})


def _fate_of(
    commander: Commander, camp: Camp, army: Army, ending: Battlefield, dice: Dice
) -> tuple[Literal["killed", "captured", "free"], str]:
    if commander.pc:
        return "free", "escapes gravely hurt or is held for ransom, as the GM decides"
    rolled = ""
    if army.fate != "surrendered":
        roll = dice.roll(100, f"the fate of {commander.name}")
        rolled = f" (d100: {roll})"
        if roll <= camp.rules.killed:
            return "killed", f"was killed{rolled}"
        if roll > camp.rules.captured:
            return "free", f"escaped{rolled}"
    if all("mindless" in each.traits for each in ending.seen.of(enemy(army.side))):
        return "killed", f"was taken and killed by the mindless{rolled}"
    ransom = total(army.profile.consumption)
    return "captured", f"was captured{rolled}, for a ransom of {ransom} BP"


def _pass_day(camp: Camp, block: CampaignBlock) -> None:
    healed = camp.rest(block) + _HOURS * (block.fast_healing + block.regeneration // 2)
    rested = block.days_rested + 1
    wounds = 0 if rested >= camp.rules.days_to_heal else max(block.wounds - healed, 0)
    disease = min(max(block.disease + (1 if block.sickening else -1), 0), _WORST_DISEASE)
    if block.wounds and not wounds:
        camp.say(block, "fully healed")
    if block.disease and not disease:
        camp.say(block, "rid of its disease")
    unled = 0 if block.commander else block.days_unled + 1
    overdue = unled >= (_MONTH if block.reserve else _WEEK)
    block = camp.put(
        block,
        wounds=wounds,
        days_rested=rested if wounds else 0,
        tended=False,
        disease=disease,
        days_unled=0 if overdue else unled,
    )
    if overdue and camp.rules.no_commander and not block.double_pay:
        camp.hearten(block, camp.rules.no_commander, "has no commander")
