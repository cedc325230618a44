"""`scotland-yard demo`: the real server, played through a stand-in for Twilio."""

import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import randrange

import click
from rich.console import Console

from scotland_yard_sms.board.faults import BadBoard
from scotland_yard_sms.board.file import load_board, shipped_boards
from scotland_yard_sms.rules.limits import MAX_TEXT
from scotland_yard_sms.simulator.demo import auto
from scotland_yard_sms.simulator.demo.page.app import serving
from scotland_yard_sms.simulator.demo.page.room import Room
from scotland_yard_sms.simulator.demo.party import Party
from scotland_yard_sms.simulator.stack import Stack, Stalled
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from scotland_yard_sms.storage.private_redis import NoRedis


@click.command()
@click.option("--auto", "by_itself", is_flag=True, help="Let bots play one game in the terminal.")
@click.option("--board", default="toronto", show_default=True, help="A shipped board, or a file.")
@click.option("--seed", type=int, help="The same seed gives the same game.  [default: a new one]")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free port]")
def demo(by_itself: bool, board: str, seed: int | None, port: int) -> None:
    """Play on simulated phones in your browser, with no account and no settings."""
    for stop_signal in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, lambda number, _: sys.exit(128 + number))
    seed = randrange(1_000_000) if seed is None else seed
    try:
        if by_itself:
            _play_in_terminal(board, seed)
        else:
            _serve_page(board, seed, port)
    except (BadBoard, NoRedis, Stalled) as fault:
        raise click.ClickException(str(fault).strip()) from None


def _play_in_terminal(board: str, seed: int) -> None:
    # In a pipe or a file, each text stays on one line.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else MAX_TEXT)
    with _stack(board) as stack:
        console.print(f"Eight bots play, with --seed {seed}.")
        console.print("> marks a text from a phone, and < a text to one.\n")
        for exchange in auto.play(Party(stack, seed)):
            auto.show(exchange, console)


def _serve_page(board: str, seed: int, port: int) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError:
        raise click.ClickException(f"Port {port} is not free. Give another --port.") from None
    with suppress(KeyboardInterrupt), listener, _stack(board) as stack:
        room = Room(stack, load_board(board), seed)
        with serving(room, listener) as url:
            click.echo(f"The demo is ready at {url}\nOpen that in a browser. Ctrl-C ends it.")
            room.run()


@contextmanager
def _stack(board: str) -> Iterator[Stack]:
    load_board(board)  # so that a fault in it is told under the name that was typed
    # The stack's processes run in a folder of their own.
    board = board if board.lower() in shipped_boards() else str(Path(board).resolve())
    with StandIn() as twilio, Stack(twilio, variables={"BOARD": board}) as stack:
        yield stack
