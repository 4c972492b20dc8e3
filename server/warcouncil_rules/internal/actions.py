"""Offering the GM an action and reading the answer, in a battle or between battles."""

from collections.abc import Iterable

from warcouncil_protocol.base import Json, choose_at, spelling
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.scenario import Action
from warcouncil_protocol.view import Offer


def by_kind(models: Iterable[type[Action]]) -> dict[str, type[Action]]:
    return {_kind(model): model for model in models}


def offer(model: type[Action], **choices: Iterable[str]) -> Offer:
    return Offer(
        kind=_kind(model),
        label=str(model.model_config["title"]),
        choices={name: list(dict.fromkeys(values)) for name, values in choices.items()},
    )


def read_action(
    given: Json, models: Iterable[type[Action]], offers: Iterable[Offer], when: str = "now"
) -> tuple[Action, Offer]:
    """Its label serves for its kind. Refuses one that is not on offer."""
    known, offers, named = by_kind(models), list(offers), given.get("kind")
    labelled = {spelling(each.label): each.kind for each in offers}
    kind = choose_at("action.kind", labelled.get(spelling(str(named)), named), known, "action")
    for each in offers:
        if each.kind == kind:
            return known[kind].parse({**given, "kind": kind}, "action"), each
    raise Refusal(ErrorCode.WRONG_PHASE, f'"{kind}" is not on offer {when}.', "action.kind")


def chosen(given: str, names: Iterable[str], action_field: str) -> str:
    return choose_at(f"action.{action_field}", given, names, "name")


def _kind(model: type[Action]) -> str:
    return str(model.model_fields["kind"].default)
