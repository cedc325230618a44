"""One practice game. It follows from its start and the person's taps, so only those are kept."""

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.sms.segments import SMS
from scotland_yard_sms.channels.web.conversations import LINES_KEPT, Bubble, Conversation
from scotland_yard_sms.channels.web.taps import Chosen, echo_of
from scotland_yard_sms.games.addressing import messages_for
from scotland_yard_sms.games.messages import Address, Channel, Message, Setup, Urgency, giving
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.wording.parts import Link
from scotland_yard_sms.practice.lessons import Moment, Tutor
from scotland_yard_sms.practice.staging import Staged, showy
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.context import World
from scotland_yard_sms.rules.engine import Ruling
from scotland_yard_sms.rules.seen.audience import audience
from scotland_yard_sms.rules.seen.replay import Replay
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Options, Role
from scotland_yard_sms.simulator.bots.cue import Cue
from scotland_yard_sms.simulator.cast import PAIRS
from scotland_yard_sms.simulator.chase import Chase
from scotland_yard_sms.simulator.local_game import LocalGame, full_lobby
from scotland_yard_sms.storage.snapshots import Record

TURNS = 3
# A hunter's own pair hunts alone, so that no bot beats them to the catch.
DETECTIVES = {Role.MR_X: 2, Role.DETECTIVE: 1, Role.DISPATCHER: 1}
MOST_STEPS = 5000  # between two taps. A whole game takes a few hundred

NO_SOS = (
    "This is only practice, so nobody has had your SOS. Send it from your real game, and if anyone "
    "is in danger, call 911 or 112 now."
)
NOT_HERE = "That is only for a real game."
_FOR_A_REAL_GAME = (
    cmd.Entrance | cmd.Leave | cmd.OptOut | cmd.OptIn | cmd.Unlock | cmd.ToOrganizer | cmd.Appeal
)
_REMINDERS = ev.GoneStale | ev.Nudged  # left out, since the person was never slow
_LINKS = [cmd.Ask(topic) for topic in (cmd.Topic.MAP, cmd.Topic.WEB, cmd.Topic.KIT)]


class Start(Struct, frozen=True):
    """How a game was set up."""

    id: str  # also its seed
    role: Role
    board: str  # its version
    options: Options  # the group's own
    began: float
    back: str  # the path of the page that it was started from

    @property
    def path(self) -> str:
        return f"/practice/{self.id}"


class Tap(Struct, frozen=True, omit_defaults=True):
    """What the person sent. With neither words nor commands, they let their turn pass."""

    token: str
    words: str = ""
    chosen: Chosen = ()


class Snapshot(Struct, frozen=True):
    """All that the person's page is made from."""

    start: Start
    view: View
    conversation: Conversation
    cue: Cue | None
    tip: str
    replay: Replay | None


class Practice:
    """A game in memory, which the bots have played up to the person's next turn."""

    def __init__(self, start: Start, board: Board, url: str) -> None:
        self.start, self.taps = start, list[Tap]()
        self._name = next(each.name for pair in PAIRS for each in pair if each.part is start.role)
        self._setup = Setup({}, frozenset(), ("",), url, SMS)
        self._lines: list[Bubble] = []
        self._heard: list[ev.Event] = []
        options = shortened(start.options, start.role)
        cast = PAIRS[: 1 + DETECTIVES[start.role]]
        pairs = [(agent.name, desk.name if options.desks else None) for agent, desk in cast]
        lobby = full_lobby(board, options, pairs, start.id, start.began)
        self._game = LocalGame(board, lobby, start.began, self._hear)
        his_view = self._view(PAIRS[0][0].name)
        squad = Staged(minutes_to_hear=0, spots=1, turn=lambda: self._view(self._name).turn)
        self._chase = Chase(self._game, his_view, start.id, showy, squad, [self._name])
        self._tutor, self._tip = Tutor(self._view(self._name)), ""
        self._moment: object = None  # the one that the tip is for
        self._play_on()

    def take(self, tap: Tap) -> None:
        """Play a tap, and then the bots' turns. A tap that is sent again counts once."""
        is_new = tap not in self.taps
        self.taps.append(tap)
        if is_new and (tap.words or tap.chosen):
            self._give(tap)
        elif is_new:
            self._chase.let_pass(self._name)
        self._play_on()

    def snapshot(self) -> Snapshot:
        turn, lines = self._chase.waiting_for, self._lines
        conversation = Conversation(lines[-LINES_KEPT:], len(lines))
        view, cue = self._view(self._name), turn.cue if turn else None
        return Snapshot(self.start, view, conversation, cue, self._tip, self._game.replay())

    def _give(self, tap: Tap) -> None:
        """Give the game a tap's commands, unless only a real game could carry them out."""
        view = self._view(self._name)
        commands = tap.chosen or read(tap.words, view)
        self._lines.append(Bubble(view.now, typed=tap.words or echo_of(view, tap.chosen)))
        if any(isinstance(each, cmd.Sos) for each in commands):
            self._reply(NO_SOS, Urgency.SAFETY, view)
        elif any(isinstance(each, _FOR_A_REAL_GAME) or each in _LINKS for each in commands):
            self._reply(NOT_HERE, Urgency.REPLY, view)
        else:
            self._game.send(self._name, commands)
            self._chase.overhear(self._name, commands)

    def _play_on(self) -> None:
        """Let the bots play until the person's next turn, which may have a lesson."""
        for _ in range(MOST_STEPS):
            if not self._chase.step():
                break
        view, turn = self._view(self._name), self._chase.waiting_for
        if (moment := (turn, view.now, view.result)) != self._moment:
            self._moment = moment
            clues = self._view(view.me.dispatcher or self._name).clues
            self._tip = self._tutor.tip(Moment(view, turn and turn.cue, clues, self._heard))

    def _hear(self, ruling: Ruling, world: World, sender: str | None) -> None:
        """Keep what the person would be told. Bots need no words."""
        game = ruling.game
        me, by = game.player(self._name), game.by_contact(sender or "")
        news = (each for each in ruling.events if not isinstance(each, _REMINDERS))
        if events := [each for each in news if me in audience(each, game, by)]:
            record = Record(game, "", {player.contact: "" for player in game.players})
            tap = giving("", sender, Channel.TAP) if sender else None
            messages = messages_for(record, events, world, self._setup, tap)
            mine = (self._relinked(each) for each in messages if each.to.phone == me.contact)
            self._lines += [Bubble(world.now, message) for message in mine]
            self._heard += events

    def _relinked(self, message: Message) -> Message:
        """The message with any link pointed at this game's replay. It can have no other link."""
        replay = Link(f"{self._setup.public_url}{self.start.path}/replay")
        shown = (replay if isinstance(each, Link) else each for each in message.shown or ())
        return replace(message, shown=tuple(shown)) if message.shown else message

    def _reply(self, words: str, urgency: Urgency, view: View) -> None:
        message = Message(Address(self._name, ""), words, urgency, view.game)
        self._lines.append(Bubble(view.now, message))

    def _view(self, name: str) -> View:
        view = self._game.view(name)
        assert view
        return view


def shortened(options: Options, role: Role) -> Options:
    """The group's own rules, cut down to a few minutes.

    A lobby's handicaps change as people join, so there is always a black ticket to learn about.
    """
    desks = options.desks or role is Role.DISPATCHER
    short = replace(options, turns=TURNS, headstart=0, grace=0, desks=desks, meet="")
    return replace(short, black_tickets=1, reveal_every=2)
