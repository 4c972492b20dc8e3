"""An army on screen, and the difference between two states of it."""

from collections.abc import Mapping

from msgspec.structs import replace

from warcouncil_protocol.campaign.archive import Army, Note
from warcouncil_protocol.seats import Seat
from warcouncil_protocol.view import Stat, Summary
from warcouncil_rules.internal.campaign_rules import Books
from warcouncil_rules.internal.disclosure import disclose_panel
from warcouncil_rules.internal.display import Figure, Panel
from warcouncil_server.battle.views import OWN_SECRETS
from warcouncil_server.campaign.state import Campaign


def known_armies(campaign: Campaign, seat: Seat) -> list[Army]:
    return [army for army in campaign.realm.armies.values() if seat == "gm" or not army.hidden]


def known_names(campaign: Campaign, seat: Seat) -> dict[str, str]:
    return {each.id: each.name for each in known_armies(campaign, seat)}


def summary(campaign: Campaign, army: Army, seat: Seat) -> Summary:
    return disclose_panel(panel(campaign, army, known_names(campaign, seat)), OWN_SECRETS[seat])


def panel(campaign: Campaign, army: Army, names: Mapping[str, str]) -> Panel:
    """`names` has the armies that its reader may know of."""
    given = army.force, army.side, campaign.settings
    mustered = campaign.memo.recall(army.id, "mustered", given, lambda: _mustered(campaign, army))
    held, options = campaign.booked(army), (campaign.options, campaign.battle_options)
    books = Books({army.id: held}, {army.id: army.side}, *options, campaign.realm.day)
    extras = campaign.army_rules.extras(books, army.id, names)
    figures = {figure.id: figure for figure in (*mustered.figures, *extras.figures)}
    return replace(
        mustered,
        standing=figures.pop("standing", mustered.standing),
        figures=list(figures.values()),
        rows=[*mustered.rows, *extras.rows],
    )


def _mustered(campaign: Campaign, army: Army) -> Panel:
    rules = campaign.rules
    if force := campaign.army_rules.fielded(campaign.booked(army)):
        return rules.muster(rules.force_model.parse(force), army.side, campaign.battle_options)
    nobody = Figure("strength", "Strength", 0)
    return Panel(army.name, nobody, nobody, notices=["Nobody is fit to take the field."])


def differences(campaign: Campaign, before: Army, after: Army) -> list[Note]:
    """In the totals that anyone who sees the army may see."""
    if before.force == after.force:
        return []
    old, new = (summary(campaign, army, "watch") for army in (before, after))
    was = {stat.id: stat for stat in _totals(old)}
    return [
        Note(text=f"{stat.label}: {was[stat.id].value}{stat.unit} → {stat.value}{stat.unit}")
        for stat in _totals(new)
        if stat.id in was and was[stat.id].value != stat.value
    ]


def _totals(seen: Summary) -> list[Stat]:
    stats = [seen.strength, seen.standing, *seen.stats]
    return [stat for stat in stats if not isinstance(stat.value, str)]
