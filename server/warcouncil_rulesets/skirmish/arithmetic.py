"""Exact numbers that remember how they came about. They are put into words only when read."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from warcouncil_rules.wording import number, signed

Exact = Fraction | int
"""Whole numbers stay `int` where they can, since a `Fraction` is many times slower."""


def portion(amount: int, share: Exact) -> int:
    """`amount` × `share`, rounded half up."""
    part, whole = share.as_integer_ratio()
    return (2 * amount * part + whole) // (2 * whole)


def ratio(part: int, whole: int) -> Exact:
    """A long sum or product is quickest kept as two integers, and reduced once, here."""
    return Fraction(part, whole) if part % whole else part // whole


def rounded(value: Exact) -> int:
    """Halves go away from zero."""
    return portion(1, value) if value.numerator >= 0 else -portion(-1, value)


def overlap(shares: Iterable[Exact]) -> Exact:
    """The share that is in any of several groups, each drawn without regard to the others."""
    spared = everyone = 1
    for share in shares:
        part, whole = share.as_integer_ratio()
        spared *= whole - part
        everyone *= whole
    return ratio(everyone - spared, everyone)


def percent(share: Exact) -> str:
    return f"{number(100 * share)}%"


def in_words(percentage: int) -> str:
    return {50: "half", 20: "a fifth", 10: "a tenth"}.get(percentage, f"{percentage}%")


class Term(Struct, frozen=True, gc=False):
    modifier: Exact
    cause: str
    share: Exact = 1

    @property
    def value(self) -> Exact:
        return self.modifier if self.share == 1 else self.modifier * self.share

    def __str__(self) -> str:
        scaling = "" if self.share == 1 else f" ({signed(self.modifier)} × {percent(self.share)})"
        return f"{signed(self.value)} {self.cause}{scaling}"


class Sum(Struct, frozen=True, gc=False):
    value: Exact
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, base: Exact, cause: str = "base") -> "Sum":
        return cls(base, (Term(base, cause),))

    def plus(self, *terms: Term) -> "Sum":
        kept = self.terms
        total, parts = self.value.as_integer_ratio()
        for term in terms:
            if term.modifier and term.share:
                modifier, divisor = term.modifier.as_integer_ratio()
                part, whole = term.share.as_integer_ratio()
                total = total * divisor * whole + modifier * part * parts
                parts *= divisor * whole
                kept += (term,)
        return self if kept is self.terms else Sum(ratio(total, parts), kept)

    @property
    def floor(self) -> int:
        """To compare with a whole number, which is slow work for a `Fraction`."""
        part, whole = self.value.as_integer_ratio()
        return part // whole

    def moved_to(self, value: Exact, cause: str) -> "Sum":
        return self if value == self.value else self.plus(Term(value - self.value, cause))

    def reasons(self) -> list[str]:
        base, *others = self.terms
        return [f"{number(base.value)} {base.cause}", *map(str, others)]

    def __str__(self) -> str:
        return str(number(self.value)) + (f" ({', '.join(self.reasons())})" * (len(self.terms) > 1))


class Working(Struct, frozen=True, gc=False):
    """A result, and the steps to it: each a template with what fills it."""

    value: Exact
    steps: tuple[tuple[str, tuple[object, ...]], ...] = ()

    def then(self, value: Exact, template: str, *fillings: object) -> "Working":
        return Working(value, (*self.steps, (template, fillings)))

    def reasons(self) -> list[str]:
        return [
            template.format(*(number(x) if isinstance(x, Fraction) else x for x in fillings))
            for template, fillings in self.steps
        ]
