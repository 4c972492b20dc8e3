"""A figure as books and people give it, restated as its field wants it. A `Meaning` says how."""

import re
from contextlib import suppress
from math import floor
from unicodedata import normalize

from warcouncil_protocol import rosters as means
from warcouncil_protocol.dice import tidy_dice
from warcouncil_protocol.typography import as_typed
from warcouncil_server.creatures.figures import DICE, rating
from warcouncil_server.rosters.cells import is_flag, read_cell, read_number
from warcouncil_server.rosters.layout import Column

_REMARK = re.compile(r" ?[(\[](?![-+\d ]*[)\]])|[,;] ?(?=[^\W\d])|[*†‡]+$| (?:to hit|with|w/)")
_NAMED_BONUS = re.compile(r"[^\d+-]*([+-]\d+)(?:/[+-]\d+)*(?: \D*)?")
_LENGTHS = {r"m|met(?:re|er)s?": 10 / 3, r"sq|squares?|hex(?:es)?": 5}


def number_in(text: str, column: Column, thousands: str) -> float | None:
    with suppress(ValueError):
        return read_number(text, column, thousands)
    return None


def written(number: float, column: Column) -> str:
    return str(floor(number + 0.5) if column.kind is int else round(number, 2)).removesuffix(".0")


def as_figure(text: str, column: Column, thousands: str, heads: float | None = None) -> str:
    """The cell without its remarks, or as it is if that would not help. `heads` is its count."""
    if not text or len(text) > 300:
        return text
    typed = as_typed(text)
    bare = _REMARK.split(typed)[0]
    if figure := _in_notation(typed, bare, column, heads):
        return figure
    if column.kind is bool:
        return bare if is_flag(bare) else text
    if column.kind is str:
        bare = typed.partition("(")[0].strip()
        return bare if bare != typed and not column.accepts(text) and column.accepts(bare) else text
    if number_in(text, column, thousands) is not None:
        return text
    if number_in(bare, column, thousands) is not None:
        return bare
    found = re.fullmatch(rf"{DICE} ?\((\d+)\)", typed) or _NAMED_BONUS.fullmatch(bare)
    return found[1] if found and not column.counts else text


def _in_notation(text: str, bare: str, column: Column, heads: float | None) -> str | None:
    match column.meaning:
        case means.DamageDice():
            return _dice(text.lower())
        case means.HitDice():
            return _hit_dice(bare.lower(), column)
        case means.Percentage() if part := re.fullmatch(
            r"(\d+) ?(?:[/\u2044]|(?:out )?of) ?([1-9]\d*)", normalize("NFKC", bare)
        ):
            return f"{written(100 * int(part[1]) / int(part[2]), column)}%"
        case means.ArmourClass(descending) if both := re.fullmatch(r"(-?\d+) ?\[(\d+)\]", bare):
            return both[1] if descending else both[2]
        case means.AbilityModifier() | means.AbilityScore() if both := re.fullmatch(
            r"(\d+) ?[(/] ?([+-]\d+|0)\)?|([+-]\d+) ?[(/] ?(\d+)\)?", bare
        ):
            is_score = column.meaning == means.AbilityScore()
            return both[1] or both[4] if is_score else f"{int(both[2] or both[3]):+}"
        case means.Feet():
            return _feet(text.lower(), column)
        case means.SomeOfThem() if heads:
            if part := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", bare):
                return written(float(part[1]) * heads / 100, column)
            if bare.lower() == "all" or (is_flag(bare) and not bare.isdigit()):
                flag = Column((), "all", (), bool)
                return written(heads if read_cell(bare, flag, ",") else 0, column)
    return None


def _dice(text: str) -> str | None:
    """Where the cell has just one roll in it, whatever else it says of it."""
    if dice := tidy_dice(text):
        return None if dice == text.replace(" ", "") else dice
    text = re.sub(r"(?<=[/(, ])(?:1\d-20|[x×][2-4])\b", "", text) if "d" in text else text
    rolls = re.findall(rf"(?<![\w+-]){DICE}", text)
    rolls = rolls or re.findall(r"\b\d+ ?(?:-|to) ?\d+\b(?: ?\+ ?\d+)?", text)
    if len(rolls) != 1:
        return None
    rest = re.sub(r"^\d+ ?\(\W*\)|^\d+ ?\([a-z ]+\)|^ ?\(\d+\)", "", text.replace(rolls[0], ""))
    return None if re.search(r"\d", rest) else tidy_dice(rolls[0].replace("to", "-"))


def _hit_dice(text: str, column: Column) -> str | None:
    found = re.fullmatch(r"(\d+)(?:d\d+)?(?: ?[+-] ?\d+| ?[½]| 1/2)?\**(?: ?hd)?", text)
    is_part = re.fullmatch(r"(?:1 ?/ ?[2-8]|[½¼⅛⅓])\**(?: ?hd)?", text)
    if found:
        dice = float(found[1])
    elif is_part or re.fullmatch(r"0?[.,]\d+|< ?1|d\d|1-\d hp", text):
        dice = rating(re.sub(r"^0?[.,]", "0.", text) if text[:2] != "1-" else "") or 0.5
    else:
        return None
    figure = written(max(dice, 1) if column.kind is int else dice, column)
    return None if figure == text else figure


def _feet(text: str, column: Column) -> str | None:
    """On foot, or else however it does move."""
    for number, unit in re.findall(r"(\d+(?:\.\d+)?) ?('|[a-z]+)", text):
        if float(number) and (feet := 1 if unit in ("'", "ft", "feet") else feet_in(unit)):
            is_plain = feet == 1 and re.fullmatch(r"\d+ ?(?:ft\.?|feet)", text)
            return None if is_plain else written(float(number) * feet, column)
    return None


def feet_in(words: str) -> float | None:
    return next((n for unit, n in _LENGTHS.items() if re.search(rf"\b(?:{unit})\b", words)), None)
