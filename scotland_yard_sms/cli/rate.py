"""`scotland-yard board rate`: how fair a board is, by simulated games."""

import json
import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from scotland_yard_sms.board.file import BadBoard, load_board, shipped_boards
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.cli.fair_rules import write_fair_rules
from scotland_yard_sms.cli.progress import progress
from scotland_yard_sms.cli.rulings import options_for, ruling_options
from scotland_yard_sms.language.wording.terms import rulings
from scotland_yard_sms.rules.limits import MAX_PLAYERS, USUAL_DETECTIVES
from scotland_yard_sms.rules.state import Options
from scotland_yard_sms.simulator.fairness.rating import (
    USUAL_GAMES,
    Figures,
    Rating,
    percent,
    rate_board,
)


@click.command()
@click.argument("name_or_path", metavar="BOARD")
@click.option(
    "--detectives",
    type=click.IntRange(1, MAX_PLAYERS - 1),
    default=USUAL_DETECTIVES,
    show_default=True,
)
@click.option("--games", type=click.IntRange(4, 1_000_000), default=USUAL_GAMES, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The games' luck.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@ruling_options
@click.option(
    "--write",
    is_flag=True,
    help="Find the fair rules for every size of group instead, and write them into BOARD's file.",
)
def rate(
    name_or_path: str,
    detectives: int,
    games: int,
    seed: int,
    as_json: bool,
    write: bool,
    **chosen: Any,
) -> None:
    """Play simulated games on a board's timetable, and report how fair and how long they are.

    They are played by the rules that a game with so many detectives would get.
    """
    if write:
        _refuse_all_but("name_or_path", "write", "seed")
        write_fair_rules(_file_of(name_or_path), seed)
        click.echo(f"\nWrote {name_or_path}.")
        return
    try:
        board = load_board(name_or_path)
    except BadBoard as fault:
        raise click.ClickException(str(fault)) from None
    options = options_for(board, detectives, chosen)
    with progress("Played", games, "games") as advance:
        rating = rate_board(board, options, detectives, games, seed=seed, on_game=advance)
    if as_json:
        rules = {name: getattr(options, name) for name in sorted(chosen)}
        click.echo(json.dumps(_as_json(rating, rules, detectives), indent=2))
    else:
        click.echo(_as_table(rating, board, options, detectives))


def _refuse_all_but(*allowed: str) -> None:
    """Stop with a usage error if the command line gives any other option."""
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name not in allowed:
            raise click.UsageError(
                f"--write finds every rule itself, so leave out {option.opts[0]}."
            )


def _file_of(name_or_path: str) -> Path:
    if name_or_path.lower() in shipped_boards():
        raise click.UsageError(f"{name_or_path} is a shipped board. Give the path of a board file.")
    return Path(os.path.expanduser(name_or_path))  # noqa: PTH111 - as `load_board` does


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


def _as_json(rating: Rating, rules: dict[str, object], detectives: int) -> dict[str, object]:
    return {
        **_numbers(rating.headline),
        "options": rules,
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
