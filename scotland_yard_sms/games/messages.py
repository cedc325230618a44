"""What comes in and what goes out: all that the games and the channels know of each other."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import Any, Protocol

from anyascii import anyascii
from msgspec import Struct
from redis.client import Pipeline

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.language.wording.parts import Link, Offer, Words, on_page, parts_of
from scotland_yard_sms.rules.commands import Choice, Command
from scotland_yard_sms.rules.events import Event, Refused
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Contact


class Channel(Enum):
    TEXT = auto()  # its reply is a message, and counts towards the sender's quota
    CALL = auto()  # its reply is spoken from the `Answer`
    RECEIPT = auto()  # Twilio's word on a message, which needs no reply
    TAP = auto()  # from a page, and otherwise like a text

    @property
    def is_written(self) -> bool:
        return self in (Channel.TEXT, Channel.TAP)


class Key(Enum):
    """The link that a browser came by. It needs one, since it can take any number of contacts."""

    INVITATION = auto()
    ORGANIZER = auto()


BROWSER = "web:"


def is_browser(contact: Contact) -> bool:
    """Whether there is no phone behind it."""
    return contact.startswith(BROWSER)


class Input(Struct, frozen=True):
    """A text, tap, receipt or step of a call. It counts once, however often its `id` comes."""

    id: str
    sender: Contact
    channel: Channel
    read: Callable[[View | None], Sequence[Command]]  # given no view for a stranger
    number: str = ""  # the one of ours that a text came to, and that replies leave from
    words: str = ""
    sent_at: float | None = None  # if it was not just now
    key: Key | None = None  # that of the link which a tap came by


def giving(id: str, sender: Contact, channel: Channel, *commands: Command) -> Input:
    """An input that needs no reading."""
    return Input(id, sender, channel, lambda _: commands)


class Answer(Struct, frozen=True):
    """What came of an input, as its sender may know it."""

    view: View
    events: tuple[Event, ...]
    refusal: Refused | None
    repeated: bool = False  # it was done before, and its events are gone


class Address(Struct, frozen=True):
    phone: Contact
    number: str  # which of ours it talks to


class Urgency(IntEnum):
    """The order in which waiting messages are sent. A reply waits with notices, but may be cut."""

    SAFETY = 0
    CLUE = 1
    NOTICE = 2
    REPLY = 3
    CHAT = 4  # for a partner
    TEAM = 5


class Message(Struct, frozen=True):
    """Words for one contact. It replaces any message on the same `topic` that is still waiting."""

    to: Address
    body: str  # as a text has it
    urgency: Urgency
    game: str = ""
    topic: str = ""
    author: str = ""  # the player whose words it carries, who is told if they are lost
    public: bool = False  # it may show on a lock screen
    shown: tuple[str | Link, ...] | None = None  # as a page has it, if that is not the same
    offers: tuple[tuple[Choice, ...], ...] = ()


class Medium(Struct, frozen=True):
    """How messages are written and priced on their way out."""

    write: Callable[[Words], str]
    cost: Callable[[str], int]
    bill: Callable[[int, int, int], str]  # for what was sent, received and keyed on calls

    def message(self, to: Address, words: Words, urgency: Urgency, **more: Any) -> Message:
        parts = parts_of(words, for_page=True)
        offers = tuple(each for part in parts if isinstance(part, Offer) for each in part.choices)
        return Message(to, self.write(words), urgency, shown=on_page(words), offers=offers, **more)


class Sink(Protocol):
    def queue(
        self, transaction: Pipeline, messages: Sequence[Message], cut_off: Collection[Contact] = ()
    ) -> None:
        """Drop what waits for `cut_off`, then queue `messages`, when `transaction` commits."""


class Setup(Struct, frozen=True):
    """What this server offers, and to whom."""

    boards: Mapping[str, Board]  # by the names that NEW GAME takes
    organizers: frozenset[Contact]
    numbers: tuple[str, ...]
    public_url: str
    medium: Medium

    def board_called(self, typed: str) -> Board | None:
        """The one board with a name that starts as typed, or else the one named exactly so."""
        meant = [
            board
            for name, board in self.boards.items()
            if any(_squashed(each).startswith(_squashed(typed)) for each in (name, board.name))
        ]
        exact = (
            board for name, board in self.boards.items() if _squashed(name) == _squashed(typed)
        )
        return meant[0] if len(meant) == 1 else next(exact, None)


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, anyascii(name))).lower()
