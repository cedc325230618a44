"""All that follows from one text, call or tick, worked out without touching anything."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms import allowance
from scotland_yard_sms.language.wording.results import bill
from scotland_yard_sms.letters import write_letters
from scotland_yard_sms.post import Letter, Text, Urgency
from scotland_yard_sms.rules import engine
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.audience import audience
from scotland_yard_sms.rules.commands import Ask, Command
from scotland_yard_sms.rules.refusals import Refused
from scotland_yard_sms.rules.replay import Entry
from scotland_yard_sms.rules.state import Game, Player
from scotland_yard_sms.rules.table import World
from scotland_yard_sms.rules.views import View, view_of


class Outcome(Struct, frozen=True):
    game: Game
    log: list[Entry]
    letters: list[Letter]
    cut_off: set[str]  # phones that must not get what is still waiting for them
    refusal: Refused | None


class Answer(Struct, frozen=True):
    """What a caller is told, in place of a reply by text."""

    view: View
    events: tuple[ev.Event, ...]
    refusal: Refused | None
    repeated: bool = False  # it was done before, and its events are gone


def judge_text(
    game: Game, text: Text, commands: Sequence[Command], world: World, url: str
) -> Outcome:
    world = replace(world, sent_at=text.sent_at)
    ruling = engine.play(game, text.sender, commands, world, by_text=True)
    letters = write_letters(ruling.game, ruling.events, world, url, text.sender)
    if sender := ruling.game.by_phone(text.sender.phone):
        if not any(isinstance(command, Ask) for command in commands):
            letters = allowance.hush_echoes(sender, text.body, letters, world.now)
        letters = allowance.ration(ruling.game, sender, letters, world.now)
    return _outcome(game, ruling, letters)


def judge_call(
    game: Game, caller: Player, commands: Sequence[Command], world: World, url: str
) -> tuple[Outcome, Answer]:
    ruling = engine.play(game, caller.address, commands, world, by_text=False)
    after = ruling.game
    letters = write_letters(after, ruling.events, world, url, caller.address, on_a_call=True)
    seated = after.by_phone(caller.address.phone)
    events = tuple(each for each in ruling.events if seated in audience(each, after, seated))
    answer = Answer(
        view=view_of(after if seated else game, world.board, seated or caller, world.now),
        events=events,
        refusal=next((event for event in events if isinstance(event, Refused)), None),
    )
    return _outcome(game, ruling, letters), answer


def judge_time(game: Game, world: World, url: str) -> Outcome:
    ruling = engine.tick(game, world)
    return _outcome(game, ruling, write_letters(ruling.game, ruling.events, world, url))


def _outcome(before: Game, ruling: engine.Ruling, letters: list[Letter]) -> Outcome:
    game = ruling.game
    allowance.charge(game, letters)
    organizer = game.named(game.organizer)
    if game.result and game.clues and not before.result and organizer and not organizer.opted_out:
        total = game.x_segments + game.other_segments + 1
        letters.append(Letter(organizer.address, bill(total), Urgency.NOTICE, game.id))
    # The phones of a finished game may by now be waiting for another game's clues.
    cut_off = set() if before.result else _listening(before) - _listening(game)
    refusal = next((event for event in ruling.events if isinstance(event, Refused)), None)
    return Outcome(game, ruling.log, letters, cut_off, refusal)


def _listening(game: Game) -> set[str]:
    return {player.address.phone for player in game.players if not player.opted_out}
