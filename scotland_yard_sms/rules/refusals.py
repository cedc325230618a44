"""Every reason that the referee has for saying no."""

from enum import Enum, auto
from typing import Any


class Why(Enum):
    # Getting in
    STRANGER = auto()
    NO_GAME_YET = auto()
    NOT_AN_ORGANIZER = auto()
    WHICH_BOARD = auto()
    NO_SUCH_GAME = auto()
    TOO_MANY_CODES = auto()
    TOO_MANY_ENTRIES = auto()
    REMOVED = auto()
    ALREADY_IN = auto()
    GAME_FULL = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    NAME_IS_COMMAND = auto()
    SEEN_SECRETS = auto()
    NO_SUCH_SEAT = auto()
    WRONG_PIN = auto()
    PIN_LOCKED = auto()
    NOBODY_TO_APPROVE = auto()
    TOO_MANY_REQUESTS = auto()
    TWO_REQUESTS = auto()
    NO_REQUEST = auto()
    CANNOT_APPROVE = auto()
    # Who and when
    ORGANIZER_ONLY = auto()
    X_ONLY = auto()
    HUNTERS_ONLY = auto()
    NOT_PLAYING = auto()
    NOT_BEGUN = auto()
    ALREADY_BEGUN = auto()
    ENDED = auto()
    NOT_ENDED = auto()
    NOT_RELEASED = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    SOS_SINCE = auto()
    NO_SUCH_PLAYER = auto()
    NO_SUCH_STOP = auto()
    NO_SUCH_LINE = auto()
    NO_SUCH_STRETCH = auto()
    # The organizer's
    TOO_FEW = auto()
    NO_DETECTIVE = auto()
    OWN_PARTNER = auto()
    DESK_FULL = auto()
    NO_DESKS = auto()
    HAS_DISPATCHER = auto()
    KNOWS_TOO_MUCH = auto()
    UNSETTLED = auto()
    BAD_TURNS = auto()
    BAD_TICKETS = auto()
    BAD_REVEAL = auto()
    BAD_GRACE = auto()
    BAD_HEADSTART = auto()
    ALREADY_CLOSED = auto()
    NOT_CLOSED = auto()
    LONG_MEET = auto()
    HOST_AWAY = auto()
    NOTHING_TO_RULE_ON = auto()
    WHICH_CLAIM = auto()
    PLAYERS_GONE = auto()
    # Mr. X's
    UNRIDEABLE = auto()
    NO_WAY_OUT = auto()
    NOT_A_MOVE = auto()
    NOT_A_BLACK_MOVE = auto()
    NOT_DECLARED = auto()
    TRAIL_LOST = auto()
    PLAN_IS_SET = auto()
    NOT_A_DETOUR = auto()
    ORDER_UNCLEAR = auto()
    TICKET_SPENT = auto()
    NO_MOVES_LEFT = auto()
    NOTHING_TO_UNDO = auto()
    # The hunters'
    NO_CLUES_HERE = auto()
    NO_WAY_THERE = auto()

    # Showdowns
    WHICH_DETECTIVE = auto()
    NOT_A_DETECTIVE = auto()
    NOT_YOUR_DETECTIVE = auto()
    IS_OUT = auto()
    NO_CLAIM = auto()
    CLAIM_OPEN = auto()
    NOTHING_TO_DISPUTE = auto()
    NOTHING_TO_APPEAL = auto()
    NOBODY_TO_RULE = auto()
    NO_SHOOTOUT = auto()
    ALREADY_THROWN = auto()
    THROWS_ONLY = auto()
    TIME_IS_UP = auto()
    # Talk
    EMPTY = auto()
    TOO_LONG = auto()
    TOO_MUCH_CHAT = auto()
    TOO_MUCH_TEAM_CHAT = auto()
    TOO_MANY_ORDERS = auto()
    TOO_MANY_ALARMS = auto()
    NO_PARTNER = auto()
    TELL_WHOM = auto()
    TO_ONESELF = auto()
    PARTNER_AWAY = auto()


class Caution(Enum):
    """Why an order deserves a second look."""

    FINAL = auto()
    NO_CLAIM = auto()
    STUCK_AGAIN = auto()
    MOVES_ROBBERY = auto()
    MAY_BE_SWAPPED = auto()
    PARTNER_GAVE = auto()
    NOT_A_REPORT = auto()


class Refusal(Exception):
    """Abandons a command, and with it whatever the command had changed."""

    def __init__(self, why: Why, **details: Any) -> None:
        """The details are those of the `Refused` event that will tell of it."""
        super().__init__(why.name)  # never the stop: an exception may reach a log
        self.why, self.details = why, details
