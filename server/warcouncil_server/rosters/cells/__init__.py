"""What one cell says, and how to keep a name from saying anything else.

Here are plain numbers, flags and text. `figures` has the notations of game books, `names` what
stands around a unit's name, and `words` what a text that is no unit sounds like.
"""

import re
import unicodedata

from warcouncil_server.rosters.layout import Column, key
from warcouncil_server.rosters.sheets import quote

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its result."""

_ERROR = r"#(?:N/A|[A-Z]+(?:/0)?[!?])"
_DATE = (
    r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d+|\d\d?-(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)
_TOTAL = (
    r"(?i:(?:(?:grand|sub|army|force)[ -]?)?(?:totals?|sum)"
    r"(?: (?:army|cost|count|dice|force|levels?|number|of|points|size|soldiers|strength|troops"
    r"|units))*(?: \(.*\))? ?:?)"
)
# Where a spreadsheet would start a formula (in much of the world a semicolon starts a cell),
# before a fraction, of which it would make a date,
# and before a name that an import would take for something else.
_RISK = rf"(?:^|(?<=;))(?='*[-=+@－＝＋＠])|^(?='*(?:{_TOTAL}|{_ERROR}|[–—]|\d/\d)$)"  # noqa: RUF001

_DASHES = {"-", "–", "—"}
_NOTHING = {"n/a", "none"}
_FLAGS = {
    **dict.fromkeys(["yes", "y", "true", "1", "x", "✓", "✔", "☑"], True),
    **dict.fromkeys(["no", "n", "false", "0", "☐"], False),
}
_NUMBER = re.compile(
    r"(?P<before>[^\d+-]*?)(?P<sign>[+-]?) ?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:e[+-]?\d{1,3})?)(?:st|nd|rd|th)?(?P<after>[^\d+-]*)"
)


def guard(text: str) -> str:
    """Put an apostrophe, the spreadsheets' mark of plain text, wherever `text` needs one."""
    return re.sub(_RISK, "'", text)


def _unguard(text: str) -> str:
    risks = {found.start() for found in re.finditer(_RISK, text)}
    return "".join(char for at, char in enumerate(text) if char != "'" or at not in risks)


def says_total(text: str) -> bool:
    return re.fullmatch(_TOTAL, text) is not None


def read_cell(text: str, column: Column, thousands: str) -> object:
    """None for an empty cell. Text that is not understood is left for the model to judge."""
    if len(text) > 1000:
        raise ValueError(f"{quote(text)} is far too long")
    if text == UNCALCULATED:
        raise ValueError("the formula has no saved result; open the file and save it again")
    if re.fullmatch(_ERROR, text):
        raise ValueError(f"holds the spreadsheet error {text}")
    if re.fullmatch(_DATE, text) and not column.accepts(text):
        raise ValueError(
            f"{quote(text)} has been made a date; format the cell as text, and retype it"
        )
    says_nothing = text in _DASHES or (column.kind is not str and text.casefold() in _NOTHING)
    if not text or (says_nothing and not column.required and not column.default):
        return None
    if column.kind is str:
        return _unguard(text)
    if column.kind is bool:
        return _flag(text, column)
    number = read_number(text, column, thousands)
    return text if number is None else number


def is_flag(text: str) -> bool:
    return text.casefold() in _FLAGS


def _flag(text: str, column: Column) -> bool:
    if key(text) in column.keys:  # "PC" under the heading PC
        return True
    if re.sub("^n(?:o[nt]?)?", "", key(text)) in column.keys:  # and "NPC"
        return False
    if not is_flag(text):
        raise ValueError(f"{quote(text)} should be yes or no")
    return _FLAGS[text.casefold()]


def read_number(text: str, column: Column, thousands: str) -> int | float | None:
    """From "+2", "62,5", "1 200", or a number beside its own heading, as in "LV 4"."""
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text[:100])).casefold()
    found = _NUMBER.fullmatch(re.sub(r"^'|(?<=[a-z])[.:]", " ", plain))
    if not found:
        return None
    words = (found["before"].strip(), found["after"].strip())
    if not all(key(word) in column.keys for word in words if word):
        return None
    digits = found["digits"]
    if re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+(?:[^{thousands}]\d+)?", digits):
        digits = re.sub(f"[{thousands}' ]", "", digits)
    elif column.kind is int and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        raise ValueError(f"{quote(text)} could be thousands or decimals; write only the digits")
    try:
        number = float(found["sign"] + digits.replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() else number
