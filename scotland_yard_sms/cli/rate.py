"""`scotland-yard board rate`: how fair a board is, by simulated games."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from scotland_yard_sms.board.file import BadBoard, load_board
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.cli.rulings import options_for, ruling_options
from scotland_yard_sms.language.wording.terms import join, rulings
from scotland_yard_sms.rules.limits import MAX_PLAYERS, USUAL_DETECTIVES
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.rating import (
    Figures,
    Rating,
    percent,
    rate_board,
)

RATED_OPTIONS = ("turns", "robbery_hidden", "headstart", "stay_aboard")
HELP_MR_X = "To help Mr. X, play with SET ABOARD ON, fewer turns or fewer detectives."
HELP_DETECTIVES = "To help the detectives, play with more turns or more detectives."


@click.command()
@click.argument("name_or_path", metavar="BOARD")
@click.option(
    "--detectives",
    type=click.IntRange(1, MAX_PLAYERS - 1),
    default=USUAL_DETECTIVES,
    show_default=True,
)
@click.option("--games", type=click.IntRange(4, 1_000_000), default=1000, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The games' luck.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@ruling_options
def rate(
    name_or_path: str, detectives: int, games: int, seed: int, as_json: bool, **chosen: Any
) -> None:
    """Play simulated games on a board's timetable, and report how fair and how long they are."""
    try:
        board = load_board(name_or_path)
    except BadBoard as fault:
        raise click.ClickException(str(fault)) from None
    options = options_for(board, chosen)
    with _progress(games) as advance:
        rating = rate_board(board, options, detectives, games, seed=seed, on_progress=advance)
    if as_json:
        click.echo(json.dumps(_as_json(rating, options, detectives), indent=2))
    else:
        click.echo(_as_table(rating, board, options, detectives))


def quick_rating(board: Board) -> str:
    """A few seconds' worth, for the end of another command's report."""
    rating = rate_board(board)
    escapes = rating.headline.escapes.value
    advice = HELP_MR_X if escapes < 0.35 else HELP_DETECTIVES if escapes > 0.65 else ""
    lead = f"Simulated, with {USUAL_DETECTIVES} detectives:"
    return join(f"{lead} {rating}", advice, "`board rate` has closer figures.")


def _as_table(rating: Rating, board: Board, options: Options, detectives: int) -> str:
    row = "{:<10}{:<12}{:<20}{:<20}{}".format
    lines = [
        f"{board.name}: {_count(rating):,} games. Detectives: {detectives}. {rulings(options)}",
        "",
        row("Mr. X", "Detectives", "Escapes", "Caught in turn 1", "Minutes"),
    ]
    for (style, squad), games in rating.games.items():
        escapes, early, minutes = Figures.of(games)
        length = "{:.0f} ({:.0f} to {:.0f})".format(*minutes)
        lines.append(row(style, squad, percent(escapes), percent(early), length))
    lines += ["", str(rating), "Minutes are medians, and brackets are 95% intervals."]
    if not board.timed:
        lines.append("Waits and rides are estimates for lines that lack `every` or `minutes`.")
    return "\n".join([*lines, "No real game has checked the model."])


def _as_json(rating: Rating, options: Options, detectives: int) -> dict[str, object]:
    return {
        **_numbers(rating.headline),
        "options": {name: getattr(options, name) for name in RATED_OPTIONS},
        "detectives": detectives,
        "games": _count(rating),
        "pairings": [
            {"mr_x": style, "detectives": squad, **_numbers(Figures.of(games))}
            for (style, squad), games in rating.games.items()
        ],
    }


def _numbers(figures: Figures) -> dict[str, object]:
    rounded = {name: [round(n, 3) for n in each] for name, each in figures._asdict().items()}
    values = {name: value for name, (value, *_) in rounded.items()}
    return {**values, "intervals": {name: bounds for name, (_, *bounds) in rounded.items()}}


def _count(rating: Rating) -> int:
    return sum(map(len, rating.games.values()))


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and otherwise a line for each tenth."""
    console = Console(stderr=True)
    # It is redrawn by hand, since a thread to do it would be forked with the players.
    bar = Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    played, task = 0, bar.add_task("Playing", total=games)

    def advance(more: int) -> None:
        nonlocal played
        before, played = played, min(played + more, games)
        bar.update(task, completed=played, refresh=True)
        if bar.disable and 10 * played // games > 10 * before // games:
            console.print(f"Played {played:,} of {games:,} games", highlight=False)

    with bar:
        yield advance
