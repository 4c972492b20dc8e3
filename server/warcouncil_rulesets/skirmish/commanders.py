"""A commander's fall. One person may lead several armies, and be an army of one as well."""

from dataclasses import replace

from warcouncil_rules import MOMENTOUS, Log, Side
from warcouncil_rules.models import spelling

from . import narration
from .state import Battlefield, Fall, FieldedArmy


def follow(before: Battlefield, after: Battlefield, log: Log) -> Battlefield:
    """What has befallen each army of one befalls that person as a commander."""
    for old, army in zip(before.armies, after.armies, strict=False):
        if army.is_one_person and old.own_fall != (fall := army.own_fall):
            names = [
                army.block.name,
                *([army.block.commander.name] if army.block.commander else []),
            ]
            for name in names:
                after = set_fall(after, army.side, name, fall, log)
    return after


def set_fall(state: Battlefield, side: Side, name: str, fall: Fall | None, log: Log) -> Battlefield:
    """For every army of `side` that `name` leads. With no `fall`, they are back in command."""
    armies = []
    for army in state.armies:
        commander = army.block.commander
        is_theirs = army.side == side and commander and spelling(commander.name) == spelling(name)
        if commander and is_theirs and army.troops.fall not in (fall, "killed"):
            armies.append(army.with_troops(fall=fall))
            if army.fighting and not army.block.hidden and not (fall and army.troops.fall):
                news = f"is {fall}, and the army loses" if fall else "is up, and the army regains"
                gist = f"{commander.name} {f'was {fall}' if fall else 'got up again'}."
                text = f"{commander.name} {news} its leadership"
                narration.news(log, army, text, gist, MOMENTOUS + 0.5)
        else:
            armies.append(army)
    return replace(state, armies=tuple(armies))


def in_person(state: Battlefield, side: Side, name: str) -> FieldedArmy | None:
    """The army of one that is `name`, while it is on the field."""
    people = (army for army in state.of(side) if army.is_one_person and army.on_field)
    return next((army for army in people if spelling(army.block.name) == spelling(name)), None)
