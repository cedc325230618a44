"""What a command brought about. An event's base class says who may know of it.

An event holds nothing that any of those people may not know.
"""

from enum import Enum, auto

from msgspec import Struct

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.rules.chase.clues import Clue
from scotland_yard_sms.rules.chase.transit import Closable
from scotland_yard_sms.rules.commands import Hand, Order, Set, Topic, Trouble, Unclear
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why
from scotland_yard_sms.rules.state import Claim, Contact, Held, Position, Result, SeatRequest


class Event(Struct, frozen=True):
    pass


class Reply(Event, frozen=True):
    """For the sender."""


class ForX(Event, frozen=True):
    """For Mr. X and his dispatcher."""


class ForShowdown(Event, frozen=True):
    """For X's side, one detective and that detective's dispatcher."""

    detective: str


class ForDesks(Event, frozen=True):
    """For the detectives' dispatchers, and detectives who have none."""


class ForAll(Event, frozen=True):
    pass


class ForSome(Event, frozen=True):
    to: tuple[str, ...]


class ForOutsider(Event, frozen=True):
    """For a phone that the game does not otherwise text."""

    contact: Contact


# A player gets all of these from one input in a single message. A caller hears them instead.
CONVERSATION = (Reply, ForX, ForShowdown)


# The lobby


class Invited(ForSome, frozen=True):
    """The text for the organizer to forward."""


class Hosting(ForSome, frozen=True):
    pass


class Welcomed(ForSome, frozen=True):
    pass


class Expiring(ForSome, frozen=True):
    """The lobby has stood idle for most of the time that it may."""


class Gathered(ForSome, frozen=True):
    """Enough have joined to play."""

    newest: str
    with_rules: bool  # the organizer has yet to hear those that the game would have


class SeatsChanged(Reply, frozen=True):
    name: str


class OptionsChanged(Reply, frozen=True):
    change: Set


class MeetingChanged(ForSome, frozen=True):
    pass


class HintsSwitched(ForSome, frozen=True):
    on: bool


class Seated(ForSome, frozen=True):
    """Each is told their role."""


class RoundOpened(ForAll, frozen=True):
    pass


# Coming and going


class CameLate(ForSome, frozen=True):
    name: str


class Renamed(ForSome, frozen=True):
    name: str
    new_name: str


class Recast(ForAll, frozen=True):
    """Mr. X has traded seats with someone, before the robbery."""

    former: str


class Paired(ForSome, frozen=True):
    agent: str
    dispatcher: str


class Unpaired(ForSome, frozen=True):
    """A detective has lost a dispatcher, and no other has room."""


class Nominated(ForSome, frozen=True):
    """The organizer has put someone forward as Mr. X's dispatcher."""

    name: str


class Briefed(ForSome, frozen=True):
    """The state of play, for someone who missed it."""


class SeatRequested(ForSome, frozen=True):
    request: SeatRequest
    rivalled: bool  # another phone has asked under the same name
    insider: bool  # it has seen Mr. X's secrets, so the one new seat for it is at his desk


class KeptWaiting(ForOutsider, frozen=True):
    name: str
    approvers: tuple[str, ...]
    digits: str = ""  # those of its own, if another phone has asked under the same name
    can_widen: bool = False  # if it asks again later, more people are asked


class Pardoned(Reply, frozen=True):
    """Someone who was removed may join again."""

    name: str
    insider: bool


class Readmitted(ForOutsider, frozen=True):
    code: str


class Declined(ForSome, frozen=True):
    name: str


class TurnedAway(ForOutsider, frozen=True):
    by: str


class SeatMoved(ForSome, frozen=True):
    name: str


class CutOff(ForOutsider, frozen=True):
    pass


class PinMissed(ForSome, frozen=True):
    locked: bool


class PinWorn(ForSome, frozen=True):
    """So many wrong PINs have been tried that the right one may soon be."""


class Unlocked(Reply, frozen=True):
    pass


class TrailHidden(ForAll, frozen=True):
    """A seat on his side has changed hands on no proof."""

    name: str
    approvers: tuple[str, ...]


class Left(ForSome, frozen=True):
    name: str


class SeenOff(ForOutsider, frozen=True):
    removed: bool


class OptedOut(ForOutsider, frozen=True):
    pass


class HostChanged(ForAll, frozen=True):
    pass


class WentQuiet(ForSome, frozen=True):
    """A player cannot be texted. With no `trouble`, they opted out."""

    name: str
    trouble: Trouble | None = None


class LinkLost(ForSome, frozen=True):
    """A text with a link in it was not delivered."""


class CameBack(ForSome, frozen=True):
    name: str


# Mr. X's flight


class Robbing(ForX, frozen=True):
    stop: int


class Moved(ForX, frozen=True):
    stop: int
    black: bool = False


class Declared(ForX, frozen=True):
    turn: int
    modes: tuple[Mode, ...]


class WentOffPlan(ForX, frozen=True):
    stop: int


class TookBack(ForX, frozen=True):
    """UNDO took back a stop, or else a declaration."""

    stop: int | None
    modes: tuple[Mode, ...]
    published: bool


class BoardingBlack(ForX, frozen=True):
    pass


class KeptTicket(ForX, frozen=True):
    pass


class AlreadyHad(Reply, frozen=True):
    stop: int | None = None
    modes: tuple[Mode, ...] = ()


class Holding(Reply, frozen=True):
    held: Held
    can_redeclare: bool = False
    routes: tuple[tuple[int, ...], ...] = ()  # those that fit, if he skipped reports


class Dropped(ForX, frozen=True):
    held: Held


class Directed(Reply, frozen=True):
    """He asked what he can ride, or where a plan would lead."""

    modes: tuple[Mode, ...] = ()


class Nudged(ForX, frozen=True):
    pass


class Published(ForDesks, frozen=True):
    clues: tuple[Clue, ...]


class Corrected(ForDesks, frozen=True):
    withdrawn: tuple[Clue, ...]


class Released(ForSome, frozen=True):
    pass


# The hunt


class Placed(Reply, frozen=True):
    position: Position
    arrived: bool = False  # at their destination


class Unplaced(Reply, frozen=True):
    position: Position


class Shared(ForSome, frozen=True):
    """A detective's report, for the half of the pair that did not send it, or its undoing."""

    position: Position
    undone: bool = False
    arrived: bool = False


class Routed(Reply, frozen=True):
    detective: str
    stop: int


class Sent(ForSome, frozen=True):
    """A detective's new destination, for the half of the pair that did not choose it."""

    detective: str
    stop: int


class Spotted(ForSome, frozen=True):
    positions: tuple[Position, ...]


class GoneStale(ForSome, frozen=True):
    detective: str


# Showdowns


class Claimed(ForShowdown, frozen=True):
    claim: Claim


class Withdrew(ForShowdown, frozen=True):
    pass


class Disputed(ForShowdown, frozen=True):
    pass


class Appealed(ForShowdown, frozen=True):
    by: str


class Referred(ForSome, frozen=True):
    """For the organizer: the two sides disagree. If it is `appealed`, they wait for a ruling."""

    detective: str
    claim: Claim | None
    sealed: bool  # with no claim, it is Mr. X's win that is disputed
    appealed: bool
    holds_the_result: bool = False


class Unreferred(ForSome, frozen=True):
    """For the organizer: the claim is withdrawn, and needs no ruling."""

    detective: str


class Drew(ForShowdown, frozen=True):
    """Mr. X showed the orange card."""


class Lapsed(ForShowdown, frozen=True):
    """A shoot-out that the detective never took up is off."""


class StillOpen(Reply, frozen=True):
    detective: str


class Threw(Reply, frozen=True):
    hand: Hand


class Tied(ForShowdown, frozen=True):
    hand: Hand


class ResultHeld(ForShowdown, frozen=True):
    pass


class TimeUp(ForSome, frozen=True):
    """For the hunters who have no part in what holds the result."""


class Shot(ForAll, frozen=True):
    detective: str
    hands: tuple[Hand, Hand] | None = None  # the winner's first


class Reopened(ForAll, frozen=True):
    detective: str


class Returned(ForAll, frozen=True):
    detective: str


class Ruled(ForAll, frozen=True):
    detective: str
    upheld: bool


class Overturned(ForAll, frozen=True):
    grace: int  # seconds for a claim, if his moves are over


class Ended(ForAll, frozen=True):
    result: Result  # the same text may go on to take it back, or to open a rematch
    hands: tuple[Hand, Hand] | None = None


# The day


class Paused(ForAll, frozen=True):
    by: str


class Resumed(ForAll, frozen=True):
    by: str


class Alarmed(ForAll, frozen=True):
    by: str


class Located(ForSome, frozen=True):
    name: str
    position: Position | None


class Exposed(ForSome, frozen=True):
    """His SOS has given his stop to an organizer who is not on his side."""


class ClosureChanged(ForAll, frozen=True):
    what: Closable
    closed: bool


# Talk


class Answered(Reply, frozen=True):
    topic: Topic


class Refused(Reply, frozen=True):
    why: Why
    name: str = ""
    stop: int | None = None
    modes: tuple[Mode, ...] = ()
    origin: int | None = None

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(refusal.why, **refusal.details)


class Offered(Reply, frozen=True):
    """What the sender may have meant. There are several `choices` if it could be about several."""

    choices: tuple[tuple[Order, ...], ...]


class Cautioned(Reply, frozen=True):
    """An order needs a second look, so nothing was done. `order` would go ahead anyway."""

    order: Order
    caution: Caution


class Puzzled(Reply, frozen=True):
    unclear: Unclear


class Circle(Enum):
    """Whom some words are for."""

    PARTNER = auto()
    TEAM = auto()
    ALL = auto()
    PLAYER = auto()  # from the organizer
    ORGANIZER = auto()


class Said(ForSome, frozen=True):
    by: str
    text: str
    circle: Circle = Circle.PARTNER


class Announced(Reply, frozen=True):
    hearers: tuple[str, ...]


class OnlyChat(Reply, frozen=True):
    urgent: bool


class Rang(ForSome, frozen=True):
    by: str
