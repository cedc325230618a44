"""Scores the reader on labelled texts. README.md, beside this file, describes the labels."""

import json
import re
from enum import StrEnum
from pathlib import Path

from msgspec.structs import replace

from benchmarks.corpus.views import ROSTER, TORONTO, route_to, seen_by
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.language.reading.noise import Quotation
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.chase.clues import Declaration
from scotland_yard_sms.rules.seen.views import Standoff
from scotland_yard_sms.rules.state import Claim, Out, Phase, Position, Role

CORPUS = Path(__file__).with_name("tuned_on.jsonl")

SENDERS = {
    "mrx": "Xavier",
    "x_dispatcher": "Wanda",
    "detective": "Dee",
    "dispatcher": "Priya",
    "organizer": "Olive",
}
STOPS = {name: stop.id for stop in TORONTO.stops for name in (stop.id, stop.name, *stop.aliases)}
PLAIN_ACTS = {
    "undo": cmd.Undo(),
    "pause": cmd.Pause(),
    "resume": cmd.Resume(),
    "leave": cmd.Leave(),
    "finish": cmd.Finish(),
    "begin": cmd.Begin(),
} | {topic.value: cmd.Ask(topic) for topic in cmd.Topic}
CARRIER_WORDS = {
    None: [()],
    "opt_out": [(cmd.OptOut(),), (cmd.OptOut(in_doubt=True),)],
    "opt_in": [(cmd.OptIn(),)],
    "help": [(cmd.Ask(cmd.Topic.COMMANDS),)],
}


class Outcome(StrEnum):
    AT_ONCE = "command understood at once"
    OFFERED = "command understood, and offered"
    MISSED = "command missed, asked about or wrongly guessed"
    LEFT_ALONE = "other text left alone"
    RELAYED = "automatic reply relayed as chat"
    KEPT_BACK = "chat that did not reach the partner"
    MISREAD = "MISREAD"


def load(path):
    lines = Path(path).read_text("utf-8-sig").split("\n")
    return [json.loads(line) for line in lines if line.strip()]


def score(sample):
    """A misreading is anything done at once that the label does not ask for."""
    means, view = sample["means"], situation(sample)
    commands = read(sample["text"], view, is_ours=lambda _: means["act"] == "ignore")
    if means["act"] == "ignore":
        return ignored(sample, commands), commands
    talk = cmd.Say | cmd.Unclear | cmd.Guess
    done = [each for each in commands if not isinstance(each, talk)]
    guessed = [order for each in commands if isinstance(each, cmd.Guess) for order in each.orders]
    wanted = [by_name(each, view) for each in expected(means, view)]
    done, guessed = (comparable(each, wanted, means, view) for each in (done, guessed))
    changes = [each for each in done if not isinstance(each, cmd.Ask)]
    done = done if any(isinstance(each, cmd.Ask) for each in wanted) else changes
    if not commands or (changes and done != wanted[: len(done)]):
        return Outcome.MISREAD, commands
    if wanted and done + guessed == wanted:
        return (Outcome.OFFERED if guessed else Outcome.AT_ONCE), commands
    if wanted:
        return Outcome.MISSED, commands
    relayed = any(isinstance(each, cmd.Say) for each in commands)
    return (
        Outcome.KEPT_BACK if means["act"] == "chat" and not relayed else Outcome.LEFT_ALONE
    ), commands


def ignored(sample, commands):
    text, carrier = sample["text"], sample["means"].get("carrier")
    if commands in CARRIER_WORDS[carrier]:
        return Outcome.LEFT_ALONE
    automatic = not carrier and not Quotation.all_within(text)
    relayed = commands == (cmd.Say(text.strip()),)
    return Outcome.RELAYED if automatic and relayed else Outcome.MISREAD


def drew_a_reply(commands):
    """Whether chat cost a text: an offer, a question, an answer or a notice."""
    return any(not isinstance(each, cmd.Say) or each.resembles or each.urgent for each in commands)


def situation(sample):
    """The sender's view: mid-chase, with whatever the label's act or its `when` calls for."""
    means = sample["means"]
    when, act = means.get("when", "").lower(), means["act"]
    view = seen_by(sender(sample), clues=(Declaration(1, 0, (Mode.BUS, Mode.BUS, Mode.SUBWAY)),))
    detective = view.agents[0] if view.agents and not view.me.on_x_side else "Dee"
    disputes_death = means.get("dispute") and not view.me.on_x_side
    if act == "throw" or re.search(r"shoot-?out (is )?open", when):
        view = replace(view, standoffs=(Standoff(detective, None, True, False, False),))
    elif "claim" in when.replace("no claim", "") or act == "withdraw":
        view = replace(view, standoffs=(Standoff(detective, Claim.TAG, False, False, False),))
    if act == "hq" or disputes_death or re.search(r"is (dead|out)", when):
        fallen = {detective: Out.BY_HIS_WORD}
        seats = tuple(replace(seat, out=fallen.get(seat.name)) for seat in view.seats)
        view = replace(view, seats=seats, me=replace(view.me, out=fallen.get(view.me.name)))
    if last := re.search(r"just reported (\d+)", when):
        secrets = view.secrets and replace(view.secrets, route=route_to(int(last[1])))
        view = replace(view, secrets=secrets, positions=(Position(detective, int(last[1]), 0),))
    phase = Phase.LOBBY if act == "begin" or "lobby" in when else view.phase
    return replace(view, phase=phase, paused=act == "resume" or "paused" in when)


def sender(sample):
    means = sample["means"]
    if sample["role"] != "dispatcher":
        return SENDERS[sample["role"]]
    if means.get("for") == "mrx" or "x's dispatcher" in means.get("when", "").lower():
        return "Wanda"
    return ROSTER[means.get("for", "Dee")][1]


def expected(means, view):
    then = expected(means["then"], view) if "then" in means else []
    return [*commands_for(means, view), *then]


def commands_for(means, view):  # noqa: C901 - one case for each act
    stops = tuple(STOPS[stop] for stop in means.get("stops") or filter(None, [means.get("stop")]))
    name = means.get("detective") or means.get("for")
    name = name if name not in ("mrx", view.me.name) else None
    match means["act"]:
        case "chat" | "ambiguous":
            return []
        case "tag" | "shootout":
            return [showdown(means, name, view.me.on_x_side)]
        case "arrive":
            return [cmd.At(stops, name)]
        case "go":
            return [cmd.Go(*stops, name)]
        case "declare":
            return [cmd.Declare(tuple(map(Mode, means["modes"])))]
        case "black":
            return [cmd.Black(*stops)]
        case "stuck":
            return [cmd.Stuck(*stops)]
        case "withdraw":
            return [cmd.Withdraw(name)]
        case "throw":
            return [cmd.Throw(cmd.Hand(means["throw"]), name)]
        case "hq":
            return [cmd.Hq(name)]
    return [PLAIN_ACTS[means["act"]]]


def showdown(means, name, on_x_side):
    if means.get("dispute"):
        return cmd.Dispute(name)
    if means["act"] == "tag":
        return cmd.Caught() if on_x_side else cmd.Tag(name)
    if "winner" not in means:
        return cmd.Shootout(name)
    return cmd.Won(name) if (means["winner"] == "mrx") == on_x_side else cmd.Lost(name)


def by_name(command, view):
    """From a dispatcher with one detective, an order is for that one, named or not."""
    if view.me.role is Role.DISPATCHER and len(view.agents) == 1 and hasattr(command, "detective"):
        return replace(command, detective=command.detective or view.agents[0])
    return command


def comparable(commands, wanted, means, view):
    """A label need not name the detective, and where a tag happened may be reported or not."""
    named = any(getattr(each, "detective", None) for each in wanted)
    where = (STOPS.get(means.get("stop")),) if means["act"] in ("tag", "shootout") else None
    return [
        replace(each, detective=None) if hasattr(each, "detective") and not named else each
        for each in (by_name(command, view) for command in commands)
        if not (isinstance(each, cmd.At) and each.stops == where)
    ]
