"""What the server says of itself. None of it may depend on the state of the chase."""

from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.parts import HowTo, Offer
from scotland_yard_sms.rules.commands import Settle
from scotland_yard_sms.rules.limits import KEEP_SECONDS

KEEP_THE_GROUP = (
    HowTo("Text REMATCH", "Call a rematch"),
    f"within {terms.days(KEEP_SECONDS)} to keep the group and its wins.",
)
ECHOING = "That text keeps coming, as an auto-reply would, so it is ignored. Reword it to be heard."
NO_MORE_REPLIES = (
    "That is a lot of texts, so you get no more replies for now. "
    "Moves still count, and clues and SOS still get through."
)
WAITING = "Got your text. It waits behind any that were held up, and will count as sent. Play on."
CHECKING = (
    "The referee is checking for texts that were held up, so play may wait a little. "
    "The organizer's SETTLE ends the wait."
)
LIST_IS_DOWN = (
    "Twilio is not handing over the texts that were sent while the referee was away. "
    "Play goes on: have everyone check STATUS."
)
RESULT_WAITS = (
    "Time is up, but Twilio may not have handed over every text, so the result waits. "
    "If nobody tagged him in time,",
    Offer(((Settle(),),), ("SETTLE",), ".", before="text", on_page="stop waiting."),
)
NUMBER_IS_BUSY = (
    "This number sends a text a second and is over 30 s behind. Clues go first. "
    "Less chat, or another number, would help."
)
NEEDS_INVITATION = "To join another game from a browser, open its invitation link."
SET_ASIDE = (
    "Scotland Yard: sorry, your game was damaged and cannot go on. "
    "Its organizer can text NEW GAME. If anyone is in danger, call emergency services."
)


STANDING_STILL = (
    "Pages cannot reach the referee, so the game's clocks stand still.",
    HowTo(
        "Texts still count, and taps are kept. The organizer's SETTLE restarts them.",
        "Your taps are kept.",
    ),
)
MOVED = (
    "The game has a new address. Its clocks stand still until every page is back, 10 min at most.",
    HowTo("Text WEB for a new page, which has the invitation."),
)


def running_again(seconds: float) -> str:
    length = f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
    return f"Pages were cut off, so the game's clocks stood still for {length}. They run again now."


def back_after(seconds: float) -> str:
    return (
        f"The referee was out of reach for {seconds / 60:.0f} min. "
        "Texts from that time count as they were sent, so do not repeat them."
    )


def undelivered(name: str) -> str:
    return f"Your last words to {name} were not delivered. Send them again, or call."


def held_back(code: int) -> str:
    return (
        f"Twilio is holding this number's texts back (error {code}), so they will be slow. "
        "Check the account's limits, and PAUSE if need be."
    )
