"""The bar across a practice page: what is happening on the street, and the ways out."""

from textwrap import shorten

from msgspec import json

from scotland_yard_sms.channels.web import words
from scotland_yard_sms.channels.web.conversations import Conversation
from scotland_yard_sms.channels.web.seat_pages import SEAT_PATH, Banner
from scotland_yard_sms.games.messages import Message, Urgency
from scotland_yard_sms.practice.game import Snapshot
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View

WAIT = "wait"  # what the button that lets a turn pass posts as its command
LONGEST_NEWS = 100  # characters


def banner_of(snapshot: Snapshot, real_game: Conversation) -> Banner:
    """The bar for a page. News of the person's real game comes before anything in the practice."""
    banner = _in_practice(snapshot)
    if news := _real_news(real_game, since=snapshot.start.began):
        links = (("Open it", SEAT_PATH),)
        return Banner(
            f"In your real game: {shorten(news, LONGEST_NEWS)}", links, True, banner.buttons
        )
    return banner


def _in_practice(snapshot: Snapshot) -> Banner:
    """The bar without real news. Its buttons are to wait, or to take a bot's advice."""
    view, cue, leave = snapshot.view, snapshot.cue, ("Leave", snapshot.start.back)
    if view.result:
        return Banner(
            "Practice is over.", (("Play again", f"{snapshot.start.back}/practice"), leave)
        )
    if view.way_of(view.me.name) and cue and cue.offers(cmd.At):
        return Banner("Practice: a report takes you there.", (leave,))
    if not cue or not (cue.or_else or view.next_step is Task.ROB):
        return Banner("Practice", (leave,))
    advice = [(_label(view, each), json.encode([each]).decode()) for each in cue.choice]
    buttons = (*advice, (cue.or_else, WAIT))
    is_sighting = cue.offers(cmd.Tag) or cue.offers(cmd.Shootout)
    scene = cue.scene if is_sighting else "Practice: time waits for you."
    return Banner(scene, (leave,), is_sighting, tuple(each for each in buttons if each[0]))


def _label(view: View, command: cmd.Command) -> str:
    """A button's words. They are empty for a report that comes to the same as waiting."""
    match command:
        case cmd.At([stop]) if view.secrets:
            return f"Rob {view.board.stop(stop)}"
        case cmd.At([stop]) if stop == view.stop_of(view.me.name):
            return ""
        case cmd.At([stop]) | cmd.Go(stop):
            return f"Try {view.board.stop(stop)}"
        case cmd.Shootout():
            return "Show the orange card"
    return command.form.label


def _real_news(conversation: Conversation, since: float) -> str:
    """The real game's latest message, or its latest SOS, which later chat must not hide."""
    lines = (line for line in conversation.unanswered if line.at > since)
    news: list[Message] = [line.message for line in lines if line.message]
    alarms = [each for each in news if each.urgency is Urgency.SAFETY]
    return next(filter(None, map(words.on_a_page, reversed(alarms or news))), "")
