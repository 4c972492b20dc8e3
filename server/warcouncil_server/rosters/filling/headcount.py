"""A force that names some of its soldiers. A row with a count above 1 is a body of the unnamed."""

from collections.abc import Collection

from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.reading import Record, Values
from warcouncil_server.rosters.sheets import fault, unreadable


def count_heads(
    layout: Layout, values: Values, rows: list[Record], kept: Collection[str], notices: list[str]
) -> list[Record]:
    """Gives the named. The force's size, and the fields that the unnamed share, go in `values`."""
    assert layout.headcount
    assert layout.roster.quantity
    (size, headcount), quantity, facts = layout.headcount, layout.roster.quantity, values.facts
    named, heads = [], 0
    for row in rows:
        count = row.values.get(quantity, 1)
        if not isinstance(count, int) or count < 1:
            raise fault(row.places[quantity], "should be a whole number, of at least 1")
        heads += count
        if count == 1:
            named.append(row)
            continue
        values.mentioned.add(size)
        notices.append(f"{row.places[quantity]}: counted in {size.title}, as unnamed.")
        for own, shared in headcount.shared.items():
            if (column := layout.roster.column(own)) in row.values:
                _share(layout, values, shared, row.values[column], row.places[column])
    if size in facts.values:
        if heads > len(named) and facts.values[size] != heads:
            raise fault(facts.places[size], f"the rows below add up to {heads}")
    elif not heads:
        raise unreadable(f"The sheet lists no {layout.roster.title.lower()}.")
    else:
        facts.values[size] = heads
        if size in values.mentioned or size.path[0] not in kept:
            notices.append(
                f"{size.title} is {heads}, the number listed. "
                f'For more, put a row "{size.title}" and its number above the headings.'
            )
    return named


def _share(layout: Layout, values: Values, name: str, given: object, place: str) -> None:
    """Sets a field of the force, unless another row has set it otherwise."""
    column = layout.facts.column(name)
    values.mentioned.add(column)
    values.facts.places.setdefault(column, place)
    earlier = values.facts.values.setdefault(column, given)
    if layout.value_of(name, earlier) != layout.value_of(name, given):
        raise fault(place, f"differs from the {column.title} given above, and a force has one")
