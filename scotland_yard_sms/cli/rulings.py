"""The organizer's rulings as command-line options, for the commands that depend on them."""

from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.rules.limits import (
    MAX_BLACK_TICKETS,
    MAX_HEADSTART,
    MAX_REVEAL_EVERY,
    MAX_TURNS,
)
from scotland_yard_sms.rules.state import Options, usual_options

_OPTIONS = (
    click.option("--turns", type=click.IntRange(1, MAX_TURNS), help="As SET TURNS."),
    click.option(
        "--black-tickets", type=click.IntRange(0, MAX_BLACK_TICKETS), help="As SET BLACK."
    ),
    click.option("--reveal-every", type=click.IntRange(1, MAX_REVEAL_EVERY), help="As SET REVEAL."),
    click.option("--robbery-hidden/--robbery-shown", default=None, help="As SET ROBBERY."),
    click.option("--headstart", type=click.IntRange(0, MAX_HEADSTART), help="As SET HEADSTART."),
    click.option("--stay-aboard/--step-off", default=None, help="As SET ABOARD."),
)


def ruling_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def options_for(board: Board, detectives: int, chosen: dict[str, Any]) -> Options:
    """The rules that a game of that size gets, with those given on the command line."""
    given = {name: value for name, value in chosen.items() if value is not None}
    return replace(usual_options(board, detectives), **given)
