"""`warcouncil odds` and `warcouncil simulate`. Given a scenario, neither needs a server."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from random import Random
from typing import Annotated

import typer
from rich.progress import track

from warcouncil import Battle
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.links import is_link
from warcouncil_protocol.odds import Odds, Victory
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_protocol.view import Number
from warcouncil_rules.internal.conformance.faults import described
from warcouncil_rules.internal.playout import margin, play_out, tally
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_server.cli.arguments import AsJson, ScenarioName, find_scenario, whole_number
from warcouncil_server.cli.display import SIDE_STYLES
from warcouncil_server.cli.terminal import Failure, asides, show, show_json, styled
from warcouncil_server.rules.rough_odds import rough_odds
from warcouncil_server.rules.scenarios import opening_state

_BAR_WIDTH = 40
_HISTOGRAM_ROWS = 8

Names = Mapping[Side, str]


def odds(
    scenario: Annotated[
        str,
        typer.Argument(metavar="SCENARIO", help="A file, an example's name, or a live GM link."),
    ],
    as_json: AsJson = False,
) -> None:
    """Show each side's chances, and what one more point of advantage would change."""
    if is_link(scenario):
        with Battle(scenario) as battle:
            title = battle.view.title
            names = {side: seen.name for side, seen in battle.view.sides.items()}
            with _first_figure(partial(battle.odds, rough=True), names):
                forecast = battle.odds()
    else:
        written = find_scenario(scenario)
        rules, state = opening_state(written)
        title, names = written.title, {side: state.setup.name(side) for side in SIDES}
        with blaming(rules), _first_figure(partial(rough_odds, rules, state), names):
            forecast = rules.odds(state)
    if as_json:
        show_json(forecast)
    else:
        _show_odds(title, forecast, names)


def simulate(
    scenario: ScenarioName,
    battles: Annotated[
        int, typer.Option("-n", parser=whole_number, metavar="N", help="How many battles.")
    ] = 1000,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same figures.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have the autopilot fight a scenario many times, and chart the outcomes."""
    if battles < 1:
        raise typer.BadParameter("it should be at least 1.", param_hint="-n")
    written = find_scenario(scenario)
    rules, state = opening_state(written)
    random = Random(seed)
    quiet = not asides.is_terminal
    progress = track(range(battles), "Fighting", console=asides, transient=True, disable=quiet)
    with blaming(rules):
        outcome = tally(rules, (play_out(rules, state, random) for _ in progress))
    if as_json:
        show_json(outcome)
        return
    names = {side: state.setup.name(side) for side in SIDES}
    scale = f"  {battles:,} battles, ±{margin(battles):.1%}, {outcome.mean_rounds:.1f} rounds each"
    show((written.title, "bold"), (scale, "dim"))
    _show_victory(outcome.victory, names)
    for side in SIDES:
        show()
        show(
            (names[side], "bold"),
            f" loses {outcome.mean_losses[side]:.1f} {rules.loss_unit} on average",
        )
        rows = _histogram(outcome.losses[side])
        _show_bars([(label, count / battles, SIDE_STYLES[side]) for label, count in rows.items()])


@contextmanager
def _first_figure(ask: Callable[[], Odds], names: Names) -> Iterator[None]:
    """On a terminal, a line that stands until the full odds come."""
    rough = None
    with suppress(Refusal):  # an earlier server has none, and the full odds report the rest
        rough = ask() if asides.is_terminal else None
    if rough is None or rough.exact:
        yield
        return
    chances = ", ".join(f"{names[side]} {rough.victory[side]:.0%}" for side in SIDES)
    with asides.status(styled(f"So far: {chances}, ±{rough.margin:.0%}")):
        yield


def _show_odds(title: str, forecast: Odds, names: Names) -> None:
    how = "exact" if forecast.exact else f"sampled, ±{forecast.margin:.1%}"
    show((title, "bold"), (f"  {how}", "dim"))
    _show_victory(forecast.victory, names)
    for side in SIDES:
        show()
        show((names[side], f"bold {SIDE_STYLES[side]}"))
        show(f"  Strength: {forecast.strength[side]}")
        if side in forecast.mean_losses:
            show(f"  Mean losses: {forecast.mean_losses[side]:.1f}")
        if advantage := forecast.advantage.get(side):
            change = advantage.victory[side] - forecast.victory[side]
            chance = f"{advantage.victory[side]:.1%} ({change * 100:+.1f} points)"
            show(f"  {advantage.label}: wins {chance}")
    if forecast.death_risk:
        show()
        show(("Chance of dying", "bold"))
        _show_bars([(name, risk, "red") for name, risk in forecast.death_risk.items()])
    if forecast.armies:
        show()
    for name, figures in forecast.armies.items():
        show((name, "bold"), "  ", ", ".join(f"{key} {value}" for key, value in figures.items()))
    if forecast.note:
        show()
        show((forecast.note, "dim"))


def _show_victory(victory: Victory, names: Names) -> None:
    bars = [(f"{names[side]} wins", victory[side], SIDE_STYLES[side]) for side in SIDES]
    _show_bars(bars + ([("No winner", victory["none"], "dim")] if victory["none"] else []))


def _show_bars(bars: list[tuple[str, float, str]]) -> None:
    width = max(len(label) for label, _, _ in bars)
    for label, share, style in bars:
        show(f"  {label:<{width}} {share:>6.1%} ", ("█" * round(share * _BAR_WIDTH), style))


def _histogram(losses: list[tuple[Number, int]]) -> dict[str, int]:
    if len(losses) <= _HISTOGRAM_ROWS:
        return {str(amount): count for amount, count in losses}
    lowest, highest = int(losses[0][0]), int(losses[-1][0])
    width = ceil((highest - lowest + 1) / _HISTOGRAM_ROWS)
    bins: Counter[int] = Counter()
    for amount, count in losses:
        bins[lowest + int(amount - lowest) // width * width] += count
    return {
        f"{start}–{start + width - 1}": bins[start] for start in range(lowest, highest + 1, width)
    }


@contextmanager
def blaming(rules: AnyRuleset) -> Iterator[None]:
    """Here the rules run on their author's own machine, so the cause is no secret."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Failure(f'The ruleset "{rules.id}" hit a bug. {described(error, rules)}') from None
