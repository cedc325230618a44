"""What the server says of itself. None of it may depend on the state of the chase."""

ECHOING = "That text keeps coming, as an auto-reply would, so it is ignored. Reword it to be heard."
NO_MORE_REPLIES = (
    "That is a lot of texts, so you get no more replies for now. "
    "Moves still count, and clues and SOS still get through."
)
WAITING = "Got your text. It waits behind any that were held up, and will count as sent. Play on."
LIST_IS_DOWN = (
    "Twilio is not handing over the texts that were sent while the referee was away. "
    "Play goes on: have everyone check STATUS."
)
RESULT_WAITS = (
    "Time is up, but Twilio may not have handed over every text, so the result waits. "
    "If nobody tagged him in time, text SETTLE."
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


def back_after(seconds: float) -> str:
    return (
        f"The referee was out of reach for {seconds / 60:.0f} min. "
        "Texts from that time count as they were sent, so do not repeat them."
    )


def held_back(code: int) -> str:
    return (
        f"Twilio is holding this number's texts back (error {code}), so they will be slow. "
        "Check the account's limits, and PAUSE if need be."
    )
