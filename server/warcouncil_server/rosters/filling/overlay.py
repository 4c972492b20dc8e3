"""Laying a sheet over the force or army in a form. What the sheet does not mention stays."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from warcouncil_protocol.base import Json
from warcouncil_protocol.scenario import Force
from warcouncil_rules.internal.campaign_models import Member
from warcouncil_rules.internal.campaign_rules import CampaignRules
from warcouncil_rules.internal.identity import members, recognise, with_members
from warcouncil_server.rosters.filling import Filled
from warcouncil_server.rosters.layout import Layout, validator

_AWAY = "Those who are away stay away. The sheet is taken to count them, so the ranks have fewer."


class Overlay:
    def __init__(self, campaign_rules: CampaignRules[Any, Any, Any], draft: Json) -> None:
        self.valid: Json = {}
        """The fields of the draft that can be read."""
        self._unfinished: Json = {}
        self._campaign_rules = campaign_rules
        model: type[Force] = campaign_rules.army_model
        for name in model.model_fields:
            if (given := draft.get(name)) not in (None, ""):
                try:
                    self.valid[name] = validator(model, name).validate_python(given)
                except ValidationError:
                    self._unfinished[name] = given

    def lay(self, layout: Layout, filled: Filled, notices: list[str]) -> tuple[Force, Json]:
        """With its fields for the form, which is to say if they do not agree with each other."""
        sheet, stated = filled.force, filled.stated
        campaign_rules, roster = self._campaign_rules, layout.roster.field
        read = campaign_rules.army_model.parse(sheet.model_dump())
        before = campaign_rules.at_full_strength(read.model_copy(update=self.valid))
        fresh = {k: getattr(read, k) for k in vars(sheet) if k in stated or k not in self.valid}
        if roster in fresh:
            known = list(members(getattr(before, roster)))
            fresh[roster] = tuple(_updated(fresh[roster], known, filled.stated_of_units))
        whole = _with_ids_of(before, before.model_copy(update=fresh))
        kept = {name: self.valid[name] for name in vars(sheet).keys() - fresh.keys()}
        army: Force = campaign_rules.less_absentees(whole).model_copy(update=kept)
        if army != whole.model_copy(update=kept):
            notices.append(_AWAY)
        if layout.headcount:
            [size] = layout.headcount[0].path
            heads = max(getattr(army, size), len(getattr(army, roster)))
            army = army.model_copy(update={size: heads})
        # Without the defaults, an army that has nothing but a force's fields is that force.
        fields = army.model_dump(mode="json", exclude_defaults=True)
        return army, fields | {k: each for k, each in self._unfinished.items() if k not in stated}


def _with_ids_of(before: Force, after: Force) -> Force:
    same = iter(recognise(list(members(after)), members(before)))
    return with_members(after, lambda each: each.model_copy(update={"id": (next(same) or each).id}))


def _updated(
    rows: Sequence[Any], known: Sequence[Member], columns: Collection[str]
) -> Iterator[Any]:
    """A unit that was there keeps whatever the sheet has no column for."""
    for row, same in zip(rows, recognise(rows, known), strict=True):
        yield same.model_copy(update={x: getattr(row, x) for x in columns}) if same else row
