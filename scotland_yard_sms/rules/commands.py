"""Everything that can be asked of the referee, by text or by call.

Stops are numbers on the board and names are spelled as on the roster: the reader sees to both.
"""

from enum import StrEnum, auto

from msgspec import Struct

from scotland_yard_sms.board.model import Plan


class Post(StrEnum):
    FIELD = auto()
    DESK = auto()


class Hand(StrEnum):
    ROCK = auto()
    PAPER = auto()
    SCISSORS = auto()

    def beats(self, other: "Hand") -> bool:
        hands = list(Hand)
        return hands[hands.index(self) - 1] is other


class Topic(StrEnum):
    STATUS = auto()
    PLAYERS = auto()
    COMMANDS = auto()
    RULES = auto()
    MAP = auto()
    KIT = auto()


class Trouble(StrEnum):
    """Why a text did not reach a phone."""

    NO_SIGNAL = auto()
    NOT_A_MOBILE = auto()
    FILTERED = auto()
    ACCOUNT = auto()


class Doubt(StrEnum):
    """What a text left unclear."""

    WHICH_STOP = auto()
    NO_SUCH_STOP = auto()
    WHERE_STUCK = auto()
    WHICH_MODES = auto()
    WHICH_PLAYER = auto()
    HOW_TO_PAIR = auto()
    WHICH_CLOSURE = auto()
    WHICH_HAND = auto()
    WHO_WON = auto()
    HOW_TO_JOIN = auto()
    HOW_TO_SET = auto()
    BARE_YES = auto()
    NO_MESSAGE = auto()
    HOW_TO_OPT_OUT = auto()


class _Command(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


# Getting a seat, and giving it up


class NewGame(_Command, frozen=True):
    pass


class Join(_Command, frozen=True):
    """`name` is as typed, folded to plain letters; the rules decide whether it will do."""

    code: str
    name: str


class Rejoin(_Command, frozen=True):
    code: str
    name: str
    pin: str | None = None


class Approve(_Command, frozen=True):
    name: str
    digits: str | None = None  # the end of the phone's number, where two have asked


class Prefer(_Command, frozen=True):
    post: Post


class Leave(_Command, frozen=True):
    anyway: bool = False


# The organizer's


class CastMrX(_Command, frozen=True):
    name: str


class Pair(_Command, frozen=True):
    agent: str
    dispatcher: str


class Set(_Command, frozen=True):
    """Changes whichever options are given."""

    turns: int | None = None
    grace: int | None = None
    hq: int | None = None
    robbery_hidden: bool | None = None
    hints: bool | None = None


class Begin(_Command, frozen=True):
    anyway: bool = False


class Close(_Command, frozen=True):
    """A stop by number, or a line by its name on the board."""

    what: int | str


class Open(_Command, frozen=True):
    what: int | str


class Remove(_Command, frozen=True):
    name: str


class Host(_Command, frozen=True):
    name: str


class Finish(_Command, frozen=True):
    anyway: bool = False


class Rematch(_Command, frozen=True):
    pass


# The chase. `detective` is needed only where the sender could mean more than one.


class At(_Command, frozen=True):
    stops: tuple[int, ...]
    detective: str | None = None
    anyway: bool = False


class Declare(_Command, frozen=True):
    modes: Plan


class Black(_Command, frozen=True):
    """With no stop, he is boarding on the ticket and his next stop will say where it took him."""

    stop: int | None = None


class Stuck(_Command, frozen=True):
    stop: int
    anyway: bool = False


class Undo(_Command, frozen=True):
    pass


class Tag(_Command, frozen=True):
    detective: str | None = None


class Withdraw(_Command, frozen=True):
    detective: str | None = None


class Caught(_Command, frozen=True):
    anyway: bool = False


class Dispute(_Command, frozen=True):
    detective: str | None = None


class Shootout(_Command, frozen=True):
    detective: str | None = None


class Won(_Command, frozen=True):
    """The sender's side won a shoot-out, face to face."""

    detective: str | None = None


class Lost(_Command, frozen=True):
    detective: str | None = None


class Throw(_Command, frozen=True):
    hand: Hand
    detective: str | None = None


class Hq(_Command, frozen=True):
    detective: str | None = None


# Anyone's


class Pause(_Command, frozen=True):
    pass


class Resume(_Command, frozen=True):
    pass


class Sos(_Command, frozen=True):
    text: str = ""


class Ask(_Command, frozen=True):
    topic: Topic


class Ok(_Command, frozen=True):
    text: str = "OK"


class Say(_Command, frozen=True):
    """Chat for the partner. If it `resembles` a command, the sender is told that it was not one."""

    text: str
    resembles: bool = False
    urgent: bool = False


class Team(_Command, frozen=True):
    text: str


class Announce(_Command, frozen=True):
    text: str


class OptOut(_Command, frozen=True):
    """`in_doubt`, it may have been shouted at a partner, and Twilio may have sent no notice."""

    in_doubt: bool = False


class OptIn(_Command, frozen=True):
    pass


class GivePin(_Command, frozen=True):
    pin: str


Move = At | Declare | Black | Stuck | Undo

# What can wait for an OK.
Order = (
    Move
    | (Prefer | Leave | CastMrX | Pair | Set | Begin | Close | Open | Remove | Host | Finish)
    | (Pause | Resume | Sos)
    | (Tag | Withdraw | Caught | Dispute | Shootout | Won | Lost | Throw | Hq)
)


# The reader's, when it is not sure


class Guess(_Command, frozen=True):
    """Read back to the sender, and carried out only on their OK."""

    orders: tuple[Order, ...]


class Unclear(_Command, frozen=True):
    doubt: Doubt
    candidates: tuple[str, ...] = ()


# The server's own


class Bounce(_Command, frozen=True):
    trouble: Trouble


class MissedCall(_Command, frozen=True):
    """The sender rang a partner, who did not answer."""

    partner: str


Command = (
    Order
    | (NewGame | Join | Rejoin | Approve | Rematch | OptOut | OptIn | GivePin)
    | (Ask | Ok | Say | Team | Announce | Guess | Unclear | Bounce | MissedCall)
)
