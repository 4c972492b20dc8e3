"""Measure how fast each ruleset plays, and how well its autopilot does.

    python scripts/measure_rules.py                       every ready-made scenario
    python scripts/measure_rules.py -n 5000 border-war my-battle.toml

Times are CPU time. Win rates are seeded, so the same command gives the same rates.
"""

from collections.abc import Mapping
from random import Random
from time import process_time
from typing import Annotated

import typer

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.odds import Victory
from warcouncil_protocol.seats import SIDES, Picker, enemy
from warcouncil_rules.internal.playout import Pilot, at_random, margin, play_out, tally
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_rules.internal.state import State
from warcouncil_server.cli.arguments import find_scenario
from warcouncil_server.cli.terminal import Failure
from warcouncil_server.rules.registry import EXAMPLES
from warcouncil_server.rules.scenarios import opening_state


def load(name: str) -> tuple[AnyRuleset, State]:
    try:
        return opening_state(find_scenario(name))
    except (Failure, Refusal) as error:
        raise typer.BadParameter(f"{name}: {error}") from None


def measure(rules: AnyRuleset, state: State, battles: int, seed: int) -> list[str]:
    def play(pilots: Mapping[Picker, Pilot]) -> Victory:
        random = Random(seed)
        endings = (play_out(rules, state, random, pilots) for _ in range(battles))
        return tally(rules, endings).victory

    start = process_time()
    play({})
    lines = [f"a battle under autopilot: {(process_time() - start) * 1000 / battles:.2f} ms"]
    baseline = play(dict.fromkeys(SIDES, at_random))
    for side in SIDES:
        piloted = play({enemy(side): at_random})
        lines.append(
            f"side {side} against random play: wins {piloted[side]:.1%} under autopilot, "
            f"{baseline[side]:.1%} at random"
        )
    return lines


def main(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help="Ready-made scenarios or files.")
    ] = None,
    battles: Annotated[int, typer.Option("-n", min=1, help="Battles for each figure.")] = 1000,
    seed: int = 1,
) -> None:
    """Time the autopilot, and play it against random picks."""
    names = scenarios or sorted(EXAMPLES)
    loaded = {name: load(name) for name in names}
    print(f"{battles:,} battles for each figure; rates are within {margin(battles):.1%} at 95%")
    for name, (rules, state) in loaded.items():
        print(f"\n{name} ({rules.name})", *measure(rules, state, battles, seed), sep="\n  ")


if __name__ == "__main__":
    typer.run(main)
