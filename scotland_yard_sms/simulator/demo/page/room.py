"""The demo's one game: who holds which phone, and bots that play at a pace a person can follow."""

import time
from collections.abc import Collection
from threading import Lock

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.simulator.cast import Character
from scotland_yard_sms.simulator.demo.party import Party
from scotland_yard_sms.simulator.stack import Stack

PACE = 0.5  # seconds between the bots' texts


class Room:
    """What the page shows and acts on. Its requests and the bots take turns, under `lock`."""

    def __init__(self, stack: Stack, board: Board, seed: int) -> None:
        self.stack = stack
        self.board = board
        self.lock = Lock()
        self.party: Party | None = None
        self.ever_held: set[Character] = set()  # the seats whose sides a person has seen
        self.calls: dict[Character, Call] = {}
        self.up_last: Character | None = None  # the person whose page is shown
        self._seed = seed

    def begin(self, people: Collection[Character]) -> None:
        self.clear()
        self.party = Party(self.stack, self._seed, people)
        self.ever_held = set(people)
        self._seed += 1

    def clear(self) -> None:
        if self.party:
            self.party.disband()
        self.party, self.calls, self.up_last = None, {}, None

    def run(self) -> None:
        """Play the bots' turns, until interrupted or until a process dies."""
        while True:
            self.tick()
            time.sleep(PACE)

    def tick(self) -> bool:
        """Let the bots play up to their next text. Returns False if they have nothing to do."""
        self.stack.check()
        with self.lock:
            if not self.party:
                return False
            # The server keeps a page's wording of each message only for a seat that has a page.
            for player, view in self.party.views().items():
                self.stack.services.conversations.open(player.phone, view.game, away=True)
            return self.party.step()
