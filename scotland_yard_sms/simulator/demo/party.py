"""Eight phones, and the games that they play. Bots hold whichever no person does."""

import time
from collections.abc import Collection
from random import Random

from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import IN_PLAY, Phase, Role
from scotland_yard_sms.simulator.bots.cue import Cue
from scotland_yard_sms.simulator.bots.evasion import careful
from scotland_yard_sms.simulator.cast import CAST, Character
from scotland_yard_sms.simulator.chase import Chase, Server
from scotland_yard_sms.simulator.demo.lobby import lobby_cue
from scotland_yard_sms.simulator.demo.phones import Phones, as_text, send_text, wait_for_delivery
from scotland_yard_sms.simulator.stack import Stack
from scotland_yard_sms.simulator.street import SQUADS
from scotland_yard_sms.simulator.twilio.account import TwilioMessage


def demo_chase(server: Server, his_view: View, seed: int) -> Chase:
    """A game as `board rate` counts them: a careful Mr. X, and keen or slow detectives by lot."""
    its_seed = f"{seed} {his_view.round}"
    squad = Random(f"squad {its_seed}").choice(list(SQUADS.values()))
    return Chase(server, his_view, its_seed, careful, squad)


class Party:
    """The cast, from the lobby to any rematch. With no `people`, one seed gives one game."""

    def __init__(self, stack: Stack, seed: int, people: Collection[Character] = ()) -> None:
        self.stack = stack
        self.people = set(people)
        self.cues: dict[Character, Cue] = {}  # of the people whom the bots are waiting for
        self._seed, self._began = seed, time.time()
        self._earlier_games = {v.game for each in CAST if (v := stack.queries.view(each.phone))}
        self._chases: dict[tuple[str, str], Chase] = {}  # by game and Mr. X

    def screen(self, player: Character) -> list[TwilioMessage]:
        """The texts on a player's phone since the party began."""
        return [each for each in self.stack.twilio.screen(player.phone) if each.at > self._began]

    def views(self) -> dict[Character, View]:
        """The view of each player who is in the party's latest game."""
        views = {
            player: view
            for player in CAST
            if (view := self.stack.queries.view(player.phone))
            and view.game not in self._earlier_games
        }
        # Once a new game is opened, those still looking at the last one's result are invited too.
        return {each: view for each, view in views.items() if not view.result} or views

    def step(self) -> bool:
        """Let the bots play up to their next text. Returns False if they have nothing to do."""
        views = self.views()
        if chase := self._chase(views):
            return self._step_in(chase, views)
        in_lobby = all(view.phase is Phase.LOBBY for view in views.values())
        cues = {each: cue for each in CAST if in_lobby and (cue := lobby_cue(each, views))}
        self.cues = {each: cue for each, cue in cues.items() if each in self.people}
        for player in (each for each in cues if each not in self.people):
            [command] = cues[player].choice
            send_text(self.stack, player.phone, as_text(views.get(player), command))
            return True
        return False

    def text(self, player: Character, text: str) -> None:
        """Send a person's text. An empty one lets their turn pass."""
        views = self.views()
        view, chase = views.get(player), self._chase(views)
        self.cues.pop(player, None)
        if text:
            send_text(self.stack, player.phone, text)
        if view and chase and text:
            chase.overhear(view.me.name, read(text, view))
        elif view and chase:
            chase.let_pass(view.me.name)
        elif view and view.result and "rematch" in text.lower():
            self._host_texts("REMATCH", unless=self.people)

    def disband(self) -> None:
        """End the game, so that the phones are free for another."""
        for player in CAST:
            if any(phone == player.phone for phone, _ in self.stack.twilio.account.opted_out):
                send_text(self.stack, player.phone, "START")
        if not is_over(self.views()):
            self._host_texts("FINISH ANYWAY")

    def _step_in(self, chase: Chase, views: dict[Character, View]) -> bool:
        chase.people = {view.me.name for each, view in views.items() if each in self.people}
        moves_made, is_moving = chase.moves_made, True
        while is_moving and chase.moves_made == moves_made:
            is_moving = chase.step()
        wait_for_delivery(self.stack)
        turn = chase.waiting_for
        self.cues = {p: turn.cue for p, v in views.items() if turn and v.me.name == turn.name}
        return is_moving

    def _chase(self, views: dict[Character, View]) -> Chase | None:
        """The chase of the game in play, if one is."""
        his = next((view for view in views.values() if view.me.role is Role.MR_X), None)
        if not (his and his.phase in IN_PLAY):
            return None
        if (key := (his.game, his.me.name)) not in self._chases:
            phones = Phones(self.stack, his.game, {v.me.name: p.phone for p, v in views.items()})
            self._chases[key] = demo_chase(phones, his, self._seed)
        return self._chases[key]

    def _host_texts(self, text: str, unless: Collection[Character] = ()) -> None:
        for player, view in self.views().items():
            if view.organizing and player not in unless:
                send_text(self.stack, player.phone, text)


def is_over(views: dict[Character, View]) -> bool:
    return bool(views) and all(view.result for view in views.values())
