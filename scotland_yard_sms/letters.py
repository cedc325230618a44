"""From events to letters: who is told, in how many texts, and how urgently."""

from collections.abc import Iterator, Sequence

from scotland_yard_sms.language import sms
from scotland_yard_sms.language.wording.notices import to_outsider
from scotland_yard_sms.language.wording.texts import compose
from scotland_yard_sms.post import Letter, Urgency
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.audience import audience
from scotland_yard_sms.rules.refusals import Refused, Why
from scotland_yard_sms.rules.state import Address, Game, Player
from scotland_yard_sms.rules.table import World
from scotland_yard_sms.rules.views import view_of

# A player gets all of these from one command in a single text. A caller hears them instead.
CONVERSATION = (ev.Reply, ev.ForX, ev.ForShowdown)
SAFETY = (ev.Alarmed, ev.Located, ev.Exposed, ev.Paused, ev.Resumed)
# All else keeps its order, or an old prompt could arrive after the text that made it wrong.
CLUES = (ev.ForDesks, ev.Released)


def write_letters(
    game: Game,
    events: Sequence[ev.Event],
    world: World,
    url: str,
    sender: Address | None = None,
    *,
    on_a_call: bool = False,
) -> list[Letter]:
    speaker = game.by_phone(sender.phone) if sender else None
    letters = [
        _to_outsider(event.address, event) for event in events if isinstance(event, ev.ForOutsider)
    ]
    if sender and not speaker:
        letters += [_to_outsider(sender, e) for e in events if isinstance(e, ev.Reply)]
    for player, told in _by_player(game, events, speaker):
        view = view_of(game, world.board, player, world.now)
        for text in _into_texts(told):
            if not (on_a_call and player is speaker and isinstance(text[0], CONVERSATION)):
                urgency = min(map(_urgency, text))
                letters.append(
                    Letter(player.address, compose(view, text, url), urgency, game.id, _topic(text))
                )
    return [letter for letter in letters if letter.to.phone not in world.elsewhere]


def turn_away(
    sender: Address, command: cmd.Command, *, organizer: bool, may_guess: bool
) -> list[Letter]:
    """The answer to a text that belongs to no game."""
    match command:
        case cmd.OptOut():
            return []
        case cmd.Unclear(cmd.Doubt.HOW_TO_JOIN | cmd.Doubt.HOW_TO_OPT_OUT):
            return [_to_outsider(sender, ev.Puzzled(command))]
        case cmd.NewGame():
            why = Why.NOT_AN_ORGANIZER
        case cmd.Join() | cmd.Rejoin():
            why = Why.NO_SUCH_GAME if may_guess else Why.TOO_MANY_CODES
        case _:
            why = Why.NO_GAME_YET if organizer else Why.STRANGER
    return [_to_outsider(sender, Refused(why))]


def _to_outsider(address: Address, event: ev.Event) -> Letter:
    return Letter(address, sms.fold(to_outsider(event)), _urgency(event))


def _by_player(
    game: Game, events: Sequence[ev.Event], speaker: Player | None
) -> Iterator[tuple[Player, list[ev.Event]]]:
    told: dict[str, list[ev.Event]] = {}
    for event in events:
        for player in audience(event, game, speaker):
            if not player.opted_out:
                told.setdefault(player.name, []).append(event)
    return ((game.player(name), theirs) for name, theirs in told.items())


def _into_texts(events: list[ev.Event]) -> list[list[ev.Event]]:
    conversation: list[ev.Event] = [each for each in events if isinstance(each, CONVERSATION)]
    others = [[each] for each in events if not isinstance(each, CONVERSATION)]
    return [conversation, *others] if conversation else others


def _urgency(event: ev.Event) -> Urgency:
    if isinstance(event, ev.Said):
        return Urgency.SAFETY if event.sos else Urgency.CHAT
    if isinstance(event, SAFETY):
        return Urgency.SAFETY
    if isinstance(event, CLUES):
        return Urgency.CLUE
    return Urgency.REPLY if isinstance(event, ev.Reply | ev.KeptWaiting) else Urgency.NOTICE


def _topic(events: list[ev.Event]) -> str:
    match events:
        case [ev.Answered(cmd.Topic.STATUS)]:
            return "status"
        case [ev.Gathered()]:
            return "head count"
    return ""
