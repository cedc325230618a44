"""The game's sizes and waits, in one place for the rules, the wording and the manual."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

USUAL_PLAYERS = 6
USUAL_DETECTIVES = 3
DESKLESS_PLAYERS = 3
MIN_PLAYERS = 2
MAX_PLAYERS = 24
MAX_NAME = 16
MAX_CHAT = 480
MAX_MEET = 100
MAX_TEXT = 1600  # characters, in or out
MAX_TURNS = 12
MAX_BLACK_TICKETS = 5
MAX_REVEAL_EVERY = 5  # turns
MAX_GRACE = 30 * MINUTE
MAX_HEADSTART = 30  # minutes
DETECTIVES_A_DESK = 2

UNDO_SECONDS = 2 * MINUTE
BURST_SECONDS = 15  # quicker than any ride
HOLD_SECONDS = 2 * MINUTE
MAX_HELD_STOPS = 5
GATHER_SECONDS = 30
SHOOTOUT_SECONDS = 10 * MINUTE
DISPUTE_SECONDS = 2 * MINUTE
VERDICT_SECONDS = 10 * MINUTE
REQUEST_SECONDS = 10 * MINUTE
UNANSWERED_SECONDS = 2 * MINUTE  # after which asking again goes to more people
REQUESTS_A_PHONE = 3
REQUESTS_KEPT = 12  # for each seat, and for new seats
REQUESTS_ANNOUNCED = 3  # for one name
CONVERSATION_SECONDS = 10 * MINUTE  # for so long, a bare number may be an answer to a partner

STALL_SECONDS = 15 * MINUTE
STALE_SECONDS = 10 * MINUTE
LATE_MINUTES = 3  # for a vehicle that is behind its timetable
MAX_NUDGES = 3

RESEND_SECONDS = MINUTE
MAX_RESENDS = 3

# At this rate, guessing for a whole three-hour game finds a PIN less than once in 150 games.
PIN_DIGITS = 4
PIN_TRIES = 5
PIN_SECONDS = 15 * MINUTE
WORN_PIN_GUESSES = 200  # in REJOINs, after which a right one may itself be a guess

IDLE_LOBBY_SECONDS = 60 * DAY
LOBBY_WARNING_SECONDS = 7 * DAY  # before it expires
IDLE_GAME_SECONDS = DAY
KEEP_SECONDS = 7 * DAY
