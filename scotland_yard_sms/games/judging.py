"""All that follows from one input or tick, worked out without touching anything."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import astuple, replace

from scotland_yard_sms.games import quotas
from scotland_yard_sms.games.addressing import address_of, messages_for
from scotland_yard_sms.games.messages import Answer, Channel, Input, Message, Setup, Urgency
from scotland_yard_sms.games.outages import Outage
from scotland_yard_sms.language.wording.service import KEEP_THE_GROUP
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.commands import Ask, Command, Resume, Settle
from scotland_yard_sms.rules.context import World
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Why
from scotland_yard_sms.rules.seen.audience import audience
from scotland_yard_sms.rules.seen.replay import Entry
from scotland_yard_sms.rules.seen.views import view_of
from scotland_yard_sms.rules.state import Contact, Game
from scotland_yard_sms.storage.snapshots import Record

ROUNDING = 2  # seconds by which Twilio's date can put a text ahead of the one before it


class Outcome(Struct, frozen=True):
    record: Record
    events: list[ev.Event]
    log: list[Entry]
    messages: list[Message]
    cut_off: set[Contact]  # those that must not get what is still waiting for them

    @property
    def refusal(self) -> Refused | None:
        return next((event for event in self.events if isinstance(event, Refused)), None)

    def answer_to(self, sender: Contact, world: World) -> Answer | None:
        game = self.record.game
        if not (seat := game.by_contact(sender)):
            return None
        events = tuple(each for each in self.events if seat in audience(each, game, seat))
        return Answer(view_of(game, world.board, seat, world.now), events, self.refusal)


def judge(
    before: Record, input: Input, commands: Sequence[Command], world: World, setup: Setup
) -> Outcome:
    """The outcome of an input. `world` is as it is now, and the rules see the time of sending."""
    written, medium = input.channel.is_written, setup.medium
    at = input.sent_at or world.now
    if at < before.last_input_at < at + ROUNDING:
        at = before.last_input_at
    then = replace(world, now=at, in_touch=written)
    record = replace(before.with_game(before.game), last_input_at=at)
    meter = record.meter(input.sender)
    quotas.renew(meter, then.now)
    refusals = [quotas.excess(meter, command, before.game) for command in commands]
    # An SOS by call, or from the other side, does not wait for a RESUME that was sent before it.
    if Resume() in commands and (input.sent_at or inf) < before.alarm_at <= world.now:
        start = commands.index(Resume())
        refusals[start:] = [Why.SOS_SINCE] * len(refusals[start:])
    allowed = [command for command, why in zip(commands, refusals, strict=True) if not why]
    ruling = engine.play(before.game, input.sender, allowed, then)
    ruling.events.extend(Refused(why) for why in dict.fromkeys(refusals) if why)

    record = record.with_game(ruling.game)
    _note_times(record, ruling.events, at)
    traffic, sender = record.traffic, ruling.game.by_contact(input.sender)
    if input.channel is Channel.TEXT:
        record.numbers[input.sender] = input.number
        record.traffic = replace(traffic, received=traffic.received + medium.cost(input.words))
    elif input.channel is Channel.TAP:
        record.numbers.setdefault(input.sender, record.number)
    elif input.channel is Channel.CALL:
        record.traffic = replace(traffic, call_inputs=traffic.call_inputs + 1)
    if sender and sender.name == ruling.game.organizer and Settle() in allowed:
        record.settled_at = world.now
    messages = messages_for(record, ruling.events, world, setup, input)
    if sender and written:
        if input.channel is Channel.TEXT and not any(isinstance(each, Ask) for each in commands):
            messages = quotas.hush_echoes(record, sender, input.words, messages, then.now)
        messages = quotas.ration_replies(record, sender, messages, medium)
    if input.channel is not Channel.RECEIPT:
        to_others = [message for message in messages if message.to.phone != input.sender]
        quotas.count(record.meter(input.sender), allowed, to_others, medium)
    return _outcome(before.game, record, ruling, messages, setup)


def judge_time(before: Record, due: float, world: World, setup: Setup) -> Outcome:
    """The outcome of the timers. They ring as at the moment `due`, however late that is noticed."""
    ruling = engine.tick(before.game, replace(world, now=due))
    record = before.with_game(ruling.game)
    messages = messages_for(record, ruling.events, world, setup, None)
    return _outcome(before.game, record, ruling, messages, setup)


def judge_hold(before: Record, hold: Outage) -> Outcome:
    """The outcome of an outage for which the game's clocks stand still."""
    record = before.with_game(engine.stand_still(before.game, hold.seconds))
    return Outcome(replace(record, run_until=hold.ended), [], [], [], set())


def _note_times(record: Record, events: Sequence[ev.Event], at: float) -> None:
    for event in events:
        if isinstance(event, ev.Alarmed):
            record.alarm_at = at
        elif isinstance(event, ev.Resumed):
            record.resumed_at = at


def _outcome(
    before: Game, record: Record, ruling: engine.Ruling, messages: list[Message], setup: Setup
) -> Outcome:
    game = record.game
    quotas.charge(record, messages, setup.medium)
    organizer = game.named(game.organizer)
    if game.result and not before.result and organizer and not organizer.opted_out:
        sent, received, call_inputs = astuple(record.traffic)
        bill = setup.medium.bill(sent + 1, received, call_inputs) if game.clues and sent else ""
        if bill or len(game.players) > 1:
            to = address_of(record, organizer.contact)
            messages.append(
                setup.medium.message(to, (bill, KEEP_THE_GROUP), Urgency.NOTICE, game=game.id)
            )
    record.forget_outsiders()
    # The phones of a finished game may by now be waiting for another game's clues.
    cut_off = set() if before.result else _listening(before) - _listening(game)
    return Outcome(record, ruling.events, ruling.log, messages, cut_off)


def _listening(game: Game) -> set[Contact]:
    return {player.contact for player in game.players if not player.opted_out}
