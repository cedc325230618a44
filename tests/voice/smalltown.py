"""The board and the seats of the games that are played by phone."""

from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from tests.game import PAIRS, Game

STOPS = {
    1: "Union",
    2: "St Andrew",
    3: "Osgoode",
    4: "St George",
    5: "TMU",
    7: "Fort York",
    12: "Queen & Spadina",
    47: "King & Spadina",
    48: "King & Bathurst",
    49: "Liberty St W",
}
BOARD = Board(
    name="Smalltown",
    timezone="America/Toronto",
    hq=1,
    stops=tuple(Stop(n, name, 43.6 + n / 1000, -79.4 + n % 5 / 200) for n, name in STOPS.items()),
    lines=(
        Line("1 University", Mode.SUBWAY, (1, 2, 3, 4, 5)),
        Line("504 King", Mode.STREETCAR, (2, 47, 48, 49)),
        Line("77 Spadina", Mode.BUS, (47, 12, 3)),
        Line("7 Bathurst", Mode.BUS, (48, 7, 1)),
    ),
)
# Ben dispatches two detectives.
SEATS = (*PAIRS[:3], ("Kim", "Ben"))
# From 47 King & Spadina, he can then ride to 2 St Andrew or 48 King & Bathurst.
ROBBERY = (47, "streetcar streetcar bus")


def lobby_in(redis, board=BOARD):
    return Game(redis, board).gather(SEATS)


def chase_in(redis):
    return lobby_in(redis).begin().rob(*ROBBERY)
