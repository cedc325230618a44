"""What the page shows of a game. The other side's phones are never sent to the browser."""

from dataclasses import dataclass

from scotland_yard_sms.channels.sms.writing import write
from scotland_yard_sms.channels.web.conversations import Conversation
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.language.wording.prompts import next_step
from scotland_yard_sms.language.wording.terms import replay_path
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import X_SIDE, Phase, Role
from scotland_yard_sms.simulator.bots.cue import Cue
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER, TITLES, Character
from scotland_yard_sms.simulator.demo.page.room import Room
from scotland_yard_sms.simulator.demo.party import Party, is_over
from scotland_yard_sms.simulator.demo.phones import as_text
from scotland_yard_sms.simulator.twilio.account import TwilioMessage


@dataclass(frozen=True)
class Phone:
    """One player's phone, as the page draws it."""

    player: Character
    view: View | None
    texts: list[TwilioMessage]
    conversation: Conversation  # the same messages, as data
    yours: bool
    cue: Cue | None
    call: Call | None

    @property
    def name(self) -> str:
        return self.view.me.name if self.view and self.view.me.playing else self.player.name

    @property
    def role(self) -> Role:
        dealt = self.view.me.role if self.view and self.view.phase is not Phase.LOBBY else None
        return dealt or self.player.part

    @property
    def title(self) -> str:
        organizing = self.view.organizing if self.view else self.player == ORGANIZER
        return TITLES[self.role] + ", organizer" * organizing

    @property
    def on_x_side(self) -> bool:
        return self.role in X_SIDE

    @property
    def hint(self) -> str:
        return (
            write(next_step(self.view))
            if self.view
            else "Click a suggestion, or type your own text."
        )

    @property
    def suggestions(self) -> list[tuple[str, str]]:
        """The texts that its cue suggests, a bot's own choice first, each with a note."""
        commands = (command for move in (self.cue.moves if self.cue else ()) for command in move)
        return [(as_text(self.view, each), self._note(each)) for each in commands]

    @property
    def shortcuts(self) -> list[str]:
        """Other texts that are worth a click, whether or not it is this seat's turn."""
        if not (view := self.view):
            return []
        messages = filter(None, (line.message for line in self.conversation.unanswered))
        runs = (run for message in messages for run in message.offers)
        offers = [exact(view, *run) for run in runs if not legal.refusal_of(view, run[0])]
        rematch = ["REMATCH" if view.organizing else "Rematch?"] if view.result else []
        texts = dict.fromkeys([*offers, *rematch, "STATUS", "COMMANDS"])
        return [text for text in texts if text not in dict(self.suggestions)]

    def _note(self, command: cmd.Command) -> str:
        if not (self.view and command.stops_named):
            return ""
        stop, directions = self.view.board.stop(command.stops_named[0]), self.view.directions
        dead_ends = {ride.end for ride in directions.dead_ends}
        is_dead_end = isinstance(command, cmd.At) and stop.id in dead_ends
        return f"{stop.name}, a dead end" if is_dead_end else stop.name


@dataclass(frozen=True)
class Display:
    """All that the page draws."""

    phones: list[Phone]
    can_peek: bool
    over: bool
    on_page: Phone  # the one whose seat's page is shown
    replay_url: str | None


def display_of(room: Room, party: Party, *, peek: bool, page_of: str | None) -> Display:
    views, conversations = party.views(), room.stack.services.conversations
    everyone = [
        Phone(
            player=player,
            view=views.get(player),
            texts=party.screen(player),
            conversation=conversations.of(player.phone),
            yours=player in party.people,
            cue=party.cues.get(player),
            call=room.calls.get(player),
        )
        for player in CAST
    ]
    held = [phone for phone in everyone if phone.player in room.ever_held]
    sides = {phone.on_x_side for phone in held}
    can_peek = len(sides) == 1 and not is_over(views)
    phones = [phone for phone in everyone if peek or not can_peek or phone.on_x_side in sides]
    room.up_last = next((each.player for each in held if each.yours and each.cue), room.up_last)
    wanted = page_of or (room.up_last and room.up_last.name)
    on_page = next((each for each in phones if each.player.name == wanted), (held or phones)[0])
    replay = replay_path(on_page.view) if on_page.view else None
    return Display(
        phones=phones,
        can_peek=can_peek,
        over=is_over(views),
        on_page=on_page,
        replay_url=room.stack.url + replay if replay else None,
    )
