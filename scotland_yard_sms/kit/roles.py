"""What each role's pocket card says."""

from typing import NamedTuple

from scotland_yard_sms.kit.occasion import Occasion


class Card(NamedTuple):
    title: str
    colour: str
    ink: str
    aim: str
    texts: dict[str, str]  # what to type, and what it is for
    calls: str  # empty for a role that has no call menu


EVERYONE = {
    "UNDO": "take it back, within 2 minutes",
    "STATUS, MAP": "how things stand; a live map",
    "TEAM <text>": "tell your whole side",
    "PAUSE, RESUME, SOS": "a break, or an emergency",
}


def mr_x(occasion: Occasion) -> Card:
    aim = (
        "Declare three modes, ride them, and report every stop. Other texts go to your dispatcher."
    )
    return Card("Mr. X", "#ffd429", "#1b2230", aim, _x_texts(occasion), _x_calls(occasion))


def x_dispatcher(occasion: Occasion) -> Card:
    aim = "Steer Mr. X clear of the detectives. Either of you may report. Other texts go to him."
    title = "Mr. X's dispatcher"
    return Card(title, "#fff0ad", "#1b2230", aim, _x_texts(occasion), _x_calls(occasion))


def detective(occasion: Occasion) -> Card:
    aim = "Travel as you like, say where you are, and tag Mr. X. Other texts go to your dispatcher."
    return Card("Detective", "#c81f29", "#ffffff", aim, _hunt_texts(occasion), _HUNT_CALLS)


def dispatcher(occasion: Occasion) -> Card:
    aim = (
        "The clues come to you: pass them on. Other texts go to your detective. "
        "If you run two, put the name first."
    )
    title = "Detective's dispatcher"
    return Card(title, "#fbd5d5", "#1b2230", aim, _hunt_texts(occasion), _HUNT_CALLS)


def organizer() -> Card:
    texts = {
        "NEW GAME": "forward the reply to the players",
        "JOIN <code> <name>": "if you are playing too",
        "PLAYERS": "who has joined",
        "MRX <name>": "choose Mr. X",
        "PAIR <agent> <dispatcher>": "choose a pair",
        "SET TURNS <n>": "5 unless you change it",
        "SET GRACE <seconds>": "time for a late tag",
        "SET HQ <stop>": "move headquarters",
        "SET ROBBERY HIDDEN": "no reveal in turn 1",
        "SET HINTS ON": "shade where he could be",
        "BEGIN": "fill the open seats and play",
        "BEGIN ANYWAY": "with fewer than six",
        "ALL <text>": "tell everyone",
        "CLOSE <stop or line>": "when service is down",
        "OPEN <stop or line>": "when it is back",
        "REMOVE <name>": "take a player out",
        "HOST <name>": "hand over the game",
        "APPROVE <name>": "let a latecomer in",
        "FINISH": "call the game off",
        "REMATCH": "swap field and desk",
    }
    aim = "Set the game up and keep it moving. You see no more than your own seat does."
    return Card("Organizer", "#1b2230", "#ffffff", aim, texts, "")


def _x_texts(occasion: Occasion) -> dict[str, str]:
    return {
        "AT <stop>": "each stop, by number or name",
        "DECLARE <mode> <mode> <mode>": f"each turn, as in: {occasion.declaration}",
        "BLACK <stop>": "got there on the black ticket",
        "STUCK <stop>": "off the plan; the hunters are told",
        "CAUGHT, DISPUTE": "agree to a tag, or contest it",
        "SHOOTOUT WON <detective>": "after throwing face to face",
        "SHOOTOUT LOST": "the detectives win",
        "SHOOTOUT <detective>": "throw by text instead:",
        "ROCK, PAPER, SCISSORS": "your first throw binds",
    } | EVERYONE


def _hunt_texts(occasion: Occasion) -> dict[str, str]:
    return {
        "AT <stop>": "each stop, by number or name",
        "TAG": "Mr. X has been touched",
        "WITHDRAW": "take that claim back",
        "SHOOTOUT WON": "after throwing face to face",
        "SHOOTOUT LOST": "out until back at HQ",
        "DISPUTE": "contest his report of a win",
        "ROCK, PAPER, SCISSORS": "throw by text; the first binds",
        "HQ": f"back in, at {occasion.hq}",
    } | EVERYONE


def _x_calls(occasion: Occasion) -> str:
    return (
        "Key your PIN, then `1` report a stop, `2` declare, `3` black ticket, "
        "`4` tag or shoot-out, `5` status, `6` stuck, `7` undo, `8` pause, `9` SOS, `0` partner. "
        f"Modes are three digits in a row: {occasion.mode_keys}. {_KEYING}"
    )


_KEYING = "A stop is its number and `#`. After a read-back, `1` confirms and `2` starts over."
_HUNT_CALLS = (
    "Key your PIN if asked, then `1` report a stop, `4` tag, shoot-out or HQ, `5` status, "
    f"`7` undo, `8` pause, `9` SOS, `0` partner. {_KEYING}"
)
