"""What a text sounds like: a kind of troops, a side in a battle, or a note."""

import re

_KINDS = re.compile(
    r"(?i)\b(?:infantry|cavalry|artillery|foot|horse|mounted|archers|missiles?|ranged|melee"
    r"|skirmishers|siege|engines|machines|monsters|beasts|heroes|characters|officers|leaders"
    r"|command|core|special|rare|elites?|levies|auxiliaries|allies|mercenaries|support|reserves?"
    r"|van|vanguard|rear|rearguard|wing|flank|left|right|cent(?:re|er)|line|main body)\W*$"
)
_SIDES = re.compile(
    r"(?i)\W*(?:the )?(?:(?:attack|defend|besieg|invad)(?:ers?|ing \w+)|enem(?:y|ies)|foes?|players"
    r"|(?:side|team|force|army) \w+|(?:red|blue|enemy|our|their) (?:side|team|force|army))\b"
)
_LONGEST = 200
_NOTE = re.compile(r"^'*(?:[(\[←]|<-|//|(?i:notes?|nb):)|\?$| .* .*\w{4}\.$")
"""An aside, a question, or a sentence of three words or more."""
_POSSIBLE_NOTE = re.compile(r"^[a-z#*]|[:!]|\w{4}\.$|(?:\S+\s+){5}")
"""It starts as few names do, is punctuated as a sentence, or runs to six words."""


def is_kind_of_troops(title: str) -> bool:
    """Such as "Heavy cavalry" or "Left wing", which are parts of one force."""
    return bool(_KINDS.search(title[:100].partition("(")[0]))


def is_only_a_kind(title: str) -> bool:
    """ "Archers" is, and "Yew Archers" is not."""
    return bool(_KINDS.fullmatch(title[:100]))


def is_side(title: str) -> bool:
    return bool(_SIDES.match(title))


def is_note(text: str) -> bool:
    return not text.startswith("'") and bool(_NOTE.search(text[:_LONGEST]))


def may_be_note(text: str) -> bool:
    return not text.startswith("'") and bool(_POSSIBLE_NOTE.search(text[:_LONGEST]))


def marked(entry: str) -> str:
    """With an apostrophe first, if it would be taken for a note."""
    return f"'{entry}" if _NOTE.search(entry) else entry


def unmarked(text: str) -> str:
    return text.removeprefix("'") if _NOTE.search(text[:_LONGEST]) else text
