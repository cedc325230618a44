"""All that follows from one input or tick, worked out without touching anything."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.games import quotas
from scotland_yard_sms.games.addressing import address_of, messages_for
from scotland_yard_sms.games.messages import Answer, Channel, Input, Message, Setup, Urgency
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.audience import audience
from scotland_yard_sms.rules.commands import Ask, Command
from scotland_yard_sms.rules.refusals import Refused
from scotland_yard_sms.rules.replay import Entry
from scotland_yard_sms.rules.state import Contact, Game
from scotland_yard_sms.rules.table import World
from scotland_yard_sms.rules.views import view_of
from scotland_yard_sms.storage.snapshots import Record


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
    texted = input.channel is Channel.TEXT
    world = replace(world, sent_at=input.sent_at, in_touch=texted)
    ruling = engine.play(before.game, input.sender, commands, world)
    record = before.with_game(ruling.game)
    if texted:
        record.numbers[input.sender] = input.number
    messages = messages_for(record, ruling.events, world, setup, input)
    if texted and (sender := ruling.game.by_contact(input.sender)):
        if not any(isinstance(command, Ask) for command in commands):
            messages = quotas.hush_echoes(record, sender, input.words, messages, world.now)
        messages = quotas.ration(record, sender, messages, world.now, setup.medium)
    return _outcome(before.game, record, ruling, messages, setup)


def judge_time(before: Record, world: World, setup: Setup) -> Outcome:
    ruling = engine.tick(before.game, world)
    record = before.with_game(ruling.game)
    messages = messages_for(record, ruling.events, world, setup, None)
    return _outcome(before.game, record, ruling, messages, setup)


def _outcome(
    before: Game, record: Record, ruling: engine.Ruling, messages: list[Message], setup: Setup
) -> Outcome:
    game = record.game
    quotas.charge(record, messages, setup.medium)
    organizer = game.named(game.organizer)
    if game.result and game.clues and not before.result and organizer and not organizer.opted_out:
        bill = setup.medium.bill(record.x_cost + record.other_cost + 1)
        to = address_of(record, organizer.contact)
        messages.append(Message(to, bill, Urgency.NOTICE, game.id))
    record.forget_outsiders()
    # The phones of a finished game may by now be waiting for another game's clues.
    cut_off = set() if before.result else _listening(before) - _listening(game)
    return Outcome(record, ruling.events, ruling.log, messages, cut_off)


def _listening(game: Game) -> set[Contact]:
    return {player.contact for player in game.players if not player.opted_out}
