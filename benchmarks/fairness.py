"""The figures of docs/fairness.md, and the speed of `board rate`.

python -m benchmarks.fairness targets BOARD... [-d DETECTIVES]...
python -m benchmarks.fairness changes BOARD
"""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import replace as changed

import click
from msgspec.structs import replace

from benchmarks.rig import Row
from scotland_yard_sms.board.file import BadBoard, load_board
from scotland_yard_sms.rules.limits import MAX_PLAYERS
from scotland_yard_sms.rules.state import usual_options
from scotland_yard_sms.simulator.fairness.rating import USUAL_GAMES, Estimate, rate_board
from scotland_yard_sms.simulator.fairness.search import BAND, MOST_CAUGHT_EARLY
from scotland_yard_sms.simulator.street import SQUADS

RULINGS = {
    "None": {},
    "`SET TURNS 4`": {"turns": 4},
    "`SET BLACK 3`": {"black_tickets": 3},
    "`SET REVEAL 1`": {"reveal_every": 1},
    "`SET REVEAL 5`": {"reveal_every": 5},
    "`SET HEADSTART 0`": {"headstart": 0},
    "`SET HEADSTART 30`": {"headstart": 30},
    "`SET ROBBERY HIDDEN`": {"robbery_hidden": True},
    "`SET ABOARD ON`": {"stay_aboard": True},
}
GUESSES = {
    "They always spot him": {"spots": 1},
    "They spot him 3 times in 10": {"spots": 0.3},
    "They hear after 8 minutes": {"minutes_to_hear": 8},
    "He never gets the orange card out": {"outdrawn": 0},
}

games_option = click.option("--games", type=click.IntRange(4), default=USUAL_GAMES)


def speed() -> Iterator[Row]:
    began, before = time.monotonic(), os.times()
    rate_board(load_board("toronto"), games=1000)
    seconds, cpu = time.monotonic() - began, sum(os.times()[:4]) - sum(before[:4])
    yield Row("1,000 simulated games", f"{cpu:.0f} s of CPU", seconds, "s", at_most=60)


def board_named(name_or_path):
    try:
        return load_board(name_or_path)
    except BadBoard as fault:
        raise click.BadParameter(str(fault)) from None


def print_row(*cells):
    click.echo(f"| {' | '.join(map(str, cells))} |")


def percent(share: Estimate) -> str:
    return "{:.0f} ({:.0f}–{:.0f})".format(*(100 * part for part in share))


@click.group()
def main():
    """Each prints a Markdown table."""


@main.command()
@click.argument("boards", nargs=-1, required=True, type=board_named)
@click.option(
    "-d",
    "--detectives",
    "sizes",
    multiple=True,
    type=click.IntRange(1, MAX_PLAYERS - 1),
    default=(2, 3, 5),
)
@click.option("--seed", default=0, help="No seed gives the games that a search played.")
@games_option
def targets(boards, sizes, seed, games):
    """Check the fair rules of BOARDS with fresh games. Exits 1 if a target is missed."""
    click.echo("| Board | Detectives | Turns, tickets, reveal, head start | % escapes | ", nl=False)
    click.echo("% caught in turn 1 | Minutes | Missed |\n|---|---|---|---|---|---|---|")
    missed = False
    for board in boards:
        for detectives in sizes:
            options = usual_options(board, detectives)
            escapes, early, minutes = rate_board(
                board, options, detectives, games, seed=seed
            ).headline
            misses = ["Escapes"] * (not BAND[0] <= escapes.value <= BAND[1])
            misses += ["Turn 1"] * (early.value >= MOST_CAUGHT_EARLY)
            rules = options.turns, options.black_tickets, options.reveal_every, options.headstart
            figures = percent(escapes), percent(early), round(minutes.value)
            print_row(
                board.name, detectives, ", ".join(map(str, rules)), *figures, ", ".join(misses)
            )
            missed |= bool(misses)
    sys.exit(missed)


@main.command()
@click.argument("board", type=board_named)
@games_option
def changes(board, games):
    """Rate BOARD for three detectives, with one ruling or one of the model's guesses changed."""
    cases = {
        name: {"options": replace(usual_options(board), **each)} for name, each in RULINGS.items()
    }
    for name, skills in GUESSES.items():
        cases[name] = {"squads": {kind: changed(squad, **skills) for kind, squad in SQUADS.items()}}
    click.echo("| Change | % escapes | % caught in turn 1 | Minutes |\n|---|---|---|---|")
    for name, case in cases.items():
        escapes, early, minutes = rate_board(board, games=games, **case).headline
        print_row(name, percent(escapes), percent(early), round(minutes.value))


if __name__ == "__main__":
    main()
