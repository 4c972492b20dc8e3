"""Skirmish armies between battles: their size and wounds, bloodied, and disbanded."""

from collections.abc import Iterator, Mapping

from warcouncil_rules import Dice, Figure, Json, Offer, Row, Side, chosen, offer
from warcouncil_rules.campaign import (
    ArmyExtras,
    Books,
    CampaignRules,
    Present,
    RecordLine,
    recognise,
    without,
)
from warcouncil_rules.models import Action, spelling
from warcouncil_rules.wording import listed

from .models.campaign import (
    CampaignBlock,
    CampaignForce,
    Reform,
    Replenish,
    SkirmishCampaignOptions,
)
from .state import Battlefield, FieldedArmy

ForceBooks = Books[CampaignForce, SkirmishCampaignOptions]


class SkirmishCampaignRules(CampaignRules[CampaignForce, SkirmishCampaignOptions, Battlefield]):
    army_model = CampaignForce
    options_model = SkirmishCampaignOptions
    action_models = (Reform, Replenish)

    def fielded(self, army: CampaignForce) -> Json | None:
        blocks = [each.model_dump(mode="json", exclude={"losses"}) for each in army.armies]
        return {"name": army.name, "armies": blocks} if blocks else None

    def extras(self, books: ForceBooks, army: str, names: Mapping[str, str]) -> ArmyExtras:
        force = books.armies[army]
        size = sum(each.size for each in force.armies)
        losses = [f"{each.losses} of {each.name}" for each in force.armies if each.losses]
        lost = sum(each.losses for each in force.armies)
        figures = [
            Figure("standing", "Soldiers", size, max=size + lost),
            Figure("dead", "Losses to replace", lost, losses),
        ]
        rows = [
            Row(each.name, [Figure("size", "Size", each.size)], ["disbanded"], out=True)
            for each in force.disbanded
        ]
        return ArmyExtras(figures, rows)

    def records(self, ending: Battlefield, side: Side) -> Iterator[RecordLine]:
        leaders = [x.block.commander.name for x in ending.of(side) if x.block.commander]
        for army in ending.of(side):
            if (fall := army.own_fall) and army.block.name not in leaders:
                yield RecordLine(
                    soldier=army.block.name, text=f"Was {fall}.", fell=fall == "killed"
                )
            if commander := army.block.commander:
                fall = army.troops.fall
                text = f"Commanded {army.block.name}{f', and was {fall}' if fall else ''}."
                yield RecordLine(soldier=commander.name, text=text, fell=fall == "killed")

    def named_soldiers(self, army: CampaignForce) -> list[str]:
        return [x.commander.name for x in (*army.armies, *army.disbanded) if x.commander]

    def at_full_strength(self, army: CampaignForce) -> CampaignForce:
        return army.model_copy(update={"armies": (*army.armies, *army.disbanded)})

    def less_absentees(self, whole: CampaignForce) -> CampaignForce:
        listed_as = recognise(whole.disbanded, whole.armies)
        armies = without(whole.armies, listed_as)
        disbanded = tuple(row or x for x, row in zip(whole.disbanded, listed_as, strict=True))
        return whole.model_copy(update={"armies": armies, "disbanded": disbanded})

    def settle(
        self,
        books: ForceBooks,
        ending: Battlefield,
        present: Present,
        place: str | None,
        dice: Dice,
    ) -> None:
        for side, force_id in present.items():
            armies, strangers = list(ending.of(side)), []
            own = recognise([each.block for each in armies], books.armies[force_id].armies)
            for fought, block in zip(armies, own, strict=True):
                if block:
                    _settle(books, force_id, block, fought)
                elif fought.reinforcement and not _name_is_taken(books.armies[force_id], fought):
                    _settle(books, force_id, _take_in(books, force_id, fought), fought)
                else:
                    strangers.append(fought.block.name)
            books.pass_over(force_id, strangers)

    def pass_day(self, books: ForceBooks, army: str) -> None:
        healing = books.options.tables.healing
        for block in books.armies[army].armies:
            if block.wounds:
                wounds = max(block.wounds - block.size * block.hit_dice * healing, 0)
                _put(books, army, block.model_copy(update={"wounds": wounds}))
                if not wounds:
                    books.say(army, f"{block.name}: fully healed.")

    def offers(self, books: ForceBooks, army: str) -> Iterator[Offer]:
        if names := _to_reform(books.armies[army]):
            yield offer(Reform, army=names)
        if names := _to_replenish(books.armies[army]):
            yield offer(Replenish, army=names)

    def act(self, books: ForceBooks, army: str, action: Action) -> None:
        force = books.armies[army]
        if isinstance(action, Reform):
            blocks = _to_reform(force)
            block = blocks[chosen(action.army, blocks, "army")]
            books.change(army, disbanded=tuple(x for x in force.disbanded if x is not block))
            books.say(army, f"{block.name}: reformed.")
        else:
            assert isinstance(action, Replenish)
            blocks = _to_replenish(force)
            block = blocks[chosen(action.army, blocks, "army")]
            books.say(army, f"{block.name}: replenished with {block.losses}.")
            block = _resized(block, block.size + block.losses)
        _put(books, army, block.model_copy(update={"bloodied": False}))


def _to_reform(force: CampaignForce) -> dict[str, CampaignBlock]:
    return {x.name: x for x in (*force.disbanded, *(x for x in force.armies if x.bloodied))}


def _to_replenish(force: CampaignForce) -> dict[str, CampaignBlock]:
    return {each.name: each for each in force.armies if each.losses}


def _put(books: ForceBooks, force_id: str, block: CampaignBlock) -> None:
    blocks = {each.name: each for each in (*books.armies[force_id].armies, block)}
    books.change(force_id, armies=tuple(blocks.values()))


def _name_is_taken(force: CampaignForce, arrival: FieldedArmy) -> bool:
    return spelling(arrival.block.name) in [spelling(each.name) for each in force.armies]


def _take_in(books: ForceBooks, force_id: str, arrival: FieldedArmy) -> CampaignBlock:
    """Reinforcements with the name of a disbanded army are that army, back in the field."""
    disbanded, name = books.armies[force_id].disbanded, spelling(arrival.block.name)
    known = next((each for each in disbanded if spelling(each.name) == name), None)
    block = known or CampaignBlock.parse(arrival.block.model_dump(mode="json"))
    books.change(force_id, disbanded=tuple(each for each in disbanded if each is not known))
    books.say(force_id, f"{block.name}: came as reinforcements, and joined the force.")
    return block


def _settle(books: ForceBooks, force_id: str, block: CampaignBlock, fought: FieldedArmy) -> None:
    size = block.size - (fought.block.size - fought.size)
    tolls = {"dead": fought.dead, "fled": fought.fled, "abandoned": fought.abandoned}
    news = [f"{count} {how}" for how, count in tolls.items() if count]
    if (
        fought.troops.fall == "killed"
        and block.commander
        and block.commander == fought.block.commander
    ):
        news.append(f"{block.commander.name} killed")
        block = block.model_copy(update={"commander": None})
    if size > 0:
        # A defeated army comes round with 1 HP, so that it can begin to heal.
        lost = 0 if fought.disbanded else max(fought.full_hp - fought.hp, 0)
        wounds = min(lost, size * block.hp - 1)
        lasting = tuple(each for each in block.conditions if each.rounds is None)
        bloodied = block.bloodied or fought.bloodied
        changes = {"wounds": wounds, "conditions": lasting, "bloodied": bloodied}
        block = _resized(block.model_copy(update=changes), size)
        _put(books, force_id, block)
        news += [f"{wounds} HP to heal"] * bool(wounds) + ["bloodied"] * bloodied
    if size <= 0 or fought.disbanded:
        force = books.armies[force_id]
        scattered = [block] if size > 0 else []
        books.change(
            force_id,
            armies=tuple(each for each in force.armies if each.name != block.name),
            disbanded=(*force.disbanded, *scattered),
        )
        news.append("disbanded" if scattered else "wiped out")
    if news:
        books.say(force_id, f"{block.name}: {listed(news)}.", private=block.hidden)


def _resized(block: CampaignBlock, size: int) -> CampaignBlock:
    """What held for every soldier still does."""

    def share(soldiers: int) -> int:
        return size if soldiers == block.size else min(soldiers, size)

    conditions = (
        each.model_copy(update={"soldiers": each.soldiers and min(each.soldiers, size)})
        for each in block.conditions
    )
    changes = {
        "size": size,
        "losses": block.losses + block.size - size,
        "telepathic": share(block.telepathic),
        "fear_immune": share(block.fear_immune),
        "conditions": tuple(conditions),
    }
    return block.model_copy(update=changes)
