"""Bots play a whole game by themselves, and its texts are printed as they go."""

import time
from collections.abc import Iterator
from itertools import pairwise

from rich.console import Console
from rich.table import Table
from rich.text import Text

from scotland_yard_sms.rules.state import X_SIDE
from scotland_yard_sms.simulator.cast import CAST, TITLES
from scotland_yard_sms.simulator.demo.party import Party, is_over
from scotland_yard_sms.simulator.demo.phones import wait_for_delivery
from scotland_yard_sms.simulator.stack import Stalled
from scotland_yard_sms.simulator.twilio.account import TwilioMessage

PATIENCE_SECONDS = 15
PLAYERS = {player.phone: player for player in CAST}


def play(party: Party) -> Iterator[list[TwilioMessage]]:
    """Play to the end, and yield each exchange: a text from a phone, and those that it caused."""
    stack = party.stack
    seen, deadline = len(stack.twilio.traffic()), time.monotonic() + PATIENCE_SECONDS
    while True:
        has_ended = is_over(party.views())
        if party.step():
            deadline = time.monotonic() + PATIENCE_SECONDS
        else:
            stack.check()
            time.sleep(0.05)
            wait_for_delivery(stack)
        if exchange := stack.twilio.traffic(seen):
            seen += len(exchange)
            starts = {0, *(at for at, text in enumerate(exchange) if text.inbound), len(exchange)}
            yield from (exchange[start:end] for start, end in pairwise(sorted(starts)))
        if has_ended:
            return
        if time.monotonic() > deadline:
            waiting = ", ".join(f'{p.name} ("{cue.scene}")' for p, cue in party.cues.items())
            raise Stalled(
                f"The game stood still for {PATIENCE_SECONDS} s, waiting for "
                f"{waiting or 'the server'}.\n{stack.logs}"
            )


def show(exchange: list[TwilioMessage], console: Console) -> None:
    """Print an exchange. A text that went to several phones is printed once."""
    rows = Table.grid(padding=(0, 1))
    rows.add_column(width=24, justify="right")
    rows.add_column(overflow="fold")
    for message in exchange:
        if message.inbound:
            sender = PLAYERS[message.sender]
            style = "bold yellow" if sender.part in X_SIDE else "bold red"
            who = Text(f"{sender.name}, {TITLES[sender.part]} >", style)
            rows.add_row(who, Text(message.body, "bold"))
    recipients: dict[str, list[str]] = {}
    for player in CAST:
        for message in exchange:
            if message.to == player.phone:
                recipients.setdefault(message.body, []).append(player.name)
    for body, names in recipients.items():
        rows.add_row(Text(f"{_everyone_or(names)} <", "dim"), Text(body))
    with console.capture() as drawn:
        console.print(rows)
    print(*map(str.rstrip, drawn.get().splitlines()), sep="\n", flush=True)


def _everyone_or(names: list[str]) -> str:
    others = [player.name for player in CAST if player.name not in names]
    if len(others) >= len(names):
        return ", ".join(names)
    return f"all but {', '.join(others)}" if others else "all"
