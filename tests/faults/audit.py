"""Compares what happened in a game with what its script and its control say should have."""

import re
from collections import Counter

from msgspec.structs import replace

from scotland_yard_sms.games.messages import Urgency


def discrepancies(script, owed, game, twilio):
    replay = game.replay("Sam")
    if (route := [step.stop for step in replay.route]) != script.route:
        yield f"Mr. X rode {script.route}, but {route} is recorded"
    if (reports := [(entry.detective, entry.stop) for entry in replay.log]) != script.reports:
        yield f"The detectives reported {script.reports}, but {reports} is recorded"
    for phone in script.phones.values():
        screen = _timeless("\n".join(["", *twilio.inbox(phone), ""]))
        messages = [replace(m, body=_timeless(m.body)) for m in owed if m.to.phone == phone]
        for fault in faults_on(screen, messages):
            yield f"{phone}: {fault}"


def _timeless(words):
    """The control is played a minute or so before the game."""
    return re.sub(r"\(\d\d:\d\d\)", "()", words)


def faults_on(screen, messages):
    for body, times in Counter(message.body for message in messages).items():
        if (seen := len(re.findall(f"\n{re.escape(body)}(?=\n)", screen))) != times:
            yield f"{body!r} came {seen} times, not {times}"
    places = [screen.find(f"\n{each.body}\n") for each in messages if each.urgency is Urgency.CLUE]
    if places != sorted(places):
        yield "clues came out of order"
    if (seen := screen.count("Game over")) != 1:
        yield f"the result came {seen} times"
