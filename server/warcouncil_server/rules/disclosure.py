"""The only way out for what a ruleset marked secret.

Each function builds a wire model from the parts that the reader may know. `known` holds the sides
whose secrets they are.
"""

from collections.abc import Iterable

from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Stat, Summary, Unit
from warcouncil_server.rules.display import Figure, Panel, Wording

Known = frozenset[Side]


def disclose_words(wordings: Iterable[Wording], known: Known) -> list[str]:
    texts = (
        each if isinstance(each, str) else each.text if known >= set(each.owners) else each.cover
        for each in wordings
    )
    return [text for text in texts if text is not None]


def disclose_panel(panel: Panel, known: Known) -> Summary:
    return Summary(
        name=panel.name,
        strength=_stat(panel.strength, known),
        standing=_stat(panel.standing, known),
        stats=_stats(panel.figures, known),
        units=[
            Unit(
                name=row.name,
                tags=disclose_words(row.tags, known),
                stats=_stats(row.figures, known),
                out=row.out,
            )
            for row in panel.rows
        ],
        notices=disclose_words(panel.notices, known),
    )


def _stats(figures: Iterable[Figure], known: Known) -> list[Stat]:
    return [_stat(figure, known) for figure in figures if known.issuperset(figure.owners)]


def _stat(figure: Figure, known: Known) -> Stat:
    return Stat(
        id=figure.id,
        label=figure.label,
        value=figure.value,
        max=figure.max,
        unit=figure.unit,
        reasons=disclose_words(figure.reasons, known),
    )
