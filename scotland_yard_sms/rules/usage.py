"""How a command is declared: who may give it and when, how it is typed, and its key on a call."""

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from scotland_yard_sms.board.model import Mode

# The keys that no command has. A showdown's commands are in a menu under the first.
SHOWDOWN_KEY, PARTNER_KEY = "4", "0"
MODE_KEYS = {"1": Mode.SUBWAY, "2": Mode.STREETCAR, "3": Mode.BUS}


class Who(Enum):
    ANYONE = auto()  # an organizer who is not playing, too
    PLAYERS = auto()
    X_SIDE = auto()
    HUNTERS = auto()
    ORGANIZER = auto()


class When(Enum):
    ALWAYS = auto()
    LIVE = auto()
    LOBBY = auto()
    BEGUN = auto()
    RELEASED = auto()  # the detectives are out
    RUNNING = auto()  # the same, and not paused
    OVER = auto()


class Form(Struct, frozen=True):
    """One way to type a command."""

    typed: str  # its keyword in capitals, then what follows in <brackets>
    help: str  # it must read well after "To"
    key: str = ""  # on a call, from the main menu
    note: str = ""  # for the printed card, which has room for more
    given: dict[str, Any] = {}  # the fields that the keyword itself fills in

    @property
    def keyword(self) -> str:
        return self.typed.partition("<")[0].strip()


class Usage:
    """With no forms, nobody types it: it comes from the reader or from the server."""

    def __init__(self, who: Who, when: When, *forms: Form) -> None:
        self.who, self.when, self.forms = who, when, forms
