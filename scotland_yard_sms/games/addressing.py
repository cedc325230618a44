"""From events to messages: who is told, in how many, and how urgently."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap

from msgspec.structs import replace

from scotland_yard_sms.games import links
from scotland_yard_sms.games.messages import (
    Address,
    Input,
    Medium,
    Message,
    Setup,
    Urgency,
    is_browser,
)
from scotland_yard_sms.language.wording.notices import to_outsider
from scotland_yard_sms.language.wording.terms import Site
from scotland_yard_sms.language.wording.texts import compose, relay
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules.context import World
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.seen.audience import audience
from scotland_yard_sms.rules.seen.views import view_of
from scotland_yard_sms.rules.state import Game, Player
from scotland_yard_sms.storage.snapshots import Record

SAFETY = (ev.Alarmed, ev.Located, ev.Exposed, ev.Paused, ev.Resumed)
# All else keeps its order, or an old prompt could arrive after the message that made it wrong.
CLUES = (ev.ForDesks, ev.Released)
# What a hunter's lock screen may show. None of it holds a PIN, a seat's link or a secret.
LOCK_SCREEN = (
    ev.ForAll,
    ev.ForShowdown,
    ev.Said,
    ev.Shared,
    ev.Sent,
    ev.GoneStale,
    ev.Referred,
    ev.TimeUp,
    ev.Expiring,
    *CLUES,
)
REPORTS = (ev.Shared, ev.Moved)  # a remark that came with one is passed on in the same message
LONGEST_CHAT = 2  # segments


def messages_for(
    record: Record, events: Sequence[ev.Event], world: World, setup: Setup, input: Input | None
) -> list[Message]:
    """The messages that tell each player, and each outsider, of the events that they may know."""
    game = record.game
    sender = game.by_contact(input.sender) if input else None
    listener = sender if input and not input.channel.is_written else None
    outsiders: list[tuple[str, ev.Event]] = [
        (each.contact, each) for each in events if isinstance(each, ev.ForOutsider)
    ]
    if input and not sender:  # they may have left in this very text, and other replies need a seat
        outsiders += [(input.sender, e) for e in events if isinstance(e, Refused | ev.Puzzled)]
    messages = [to_stranger(address_of(record, to), event, setup) for to, event in outsiders]
    for name, told in _by_player(game, events, sender).items():
        player = game.player(name)
        view = view_of(game, world.board, player, world.now, world.elsewhere)
        to = address_of(record, player.contact)
        site = _site(record, player, world, setup)
        conversation: list[ev.Event] = [each for each in told if isinstance(each, ev.CONVERSATION)]
        parts = [conversation] if conversation and player is not listener else []
        parts += [[each] for each in told if not isinstance(each, ev.CONVERSATION)]
        for earlier, part in pairwise([[], *parts]):
            urgency, public = min(map(_urgency, part)), all(_is_public(e, player) for e in part)
            if not isinstance(said := part[0], ev.Said):
                words = compose(view, part, site, is_sender=player is sender)
                more = {"game": game.id, "public": public, "topic": _topic(part)}
                messages.append(setup.medium.message(to, words, urgency, **more))
            elif earlier and (both := _as_one(earlier[-1], messages[-1], said, setup.medium)):
                messages[-1] = both
            else:
                messages += [
                    Message(to, piece, urgency, game.id, author=said.by, public=public)
                    for piece in _in_pieces(said, setup.medium)
                ]
    return [message for message in messages if message.to.phone not in world.elsewhere]


def to_stranger(address: Address, event: ev.Event, setup: Setup) -> Message:
    return setup.medium.message(address, to_outsider(event), _urgency(event))


def address_of(record: Record, contact: str) -> Address:
    return Address(contact, record.numbers.get(contact, record.number))


def _site(record: Record, reader: Player, world: World, setup: Setup) -> Site:
    seat = links.seat_path(record.game, reader, int(world.now))
    invitation = links.invitation_path(record.game)
    return Site(setup.public_url, record.number, seat, invitation, is_browser(reader.contact))


def _by_player(
    game: Game, events: Sequence[ev.Event], sender: Player | None
) -> dict[str, list[ev.Event]]:
    told: dict[str, list[ev.Event]] = {}
    for event in events:
        for player in audience(event, game, sender):
            if not player.opted_out:
                told.setdefault(player.name, []).append(event)
    return told


def _as_one(event: ev.Event, report: Message, said: ev.Said, medium: Medium) -> Message | None:
    """A report and its remark as one message. The remark goes last, so it cannot pass for ours."""
    body = f"{report.body} {relay(said)}"
    if not isinstance(event, REPORTS) or medium.cost(body) > LONGEST_CHAT:
        return None
    return replace(report, body=body, shown=(*(report.shown or ()), relay(said)), author=said.by)


def _in_pieces(said: ev.Said, medium: Medium) -> list[str]:
    """Chat as texts of two segments at most, since nothing can overtake one that has begun."""
    bodies = [relay(said)]
    for width in (270, 100):  # about two segments of GSM-7, and then of anything else
        if max(map(medium.cost, bodies)) > LONGEST_CHAT:
            pieces = wrap(said.text, width, break_long_words=False, break_on_hyphens=False)
            bodies = [relay(replace(said, text=piece)) for piece in pieces]
    return bodies


def _urgency(event: ev.Event) -> Urgency:
    if isinstance(event, ev.Said):
        return Urgency.TEAM if event.circle is ev.Circle.TEAM else Urgency.CHAT
    if isinstance(event, SAFETY):
        return Urgency.SAFETY
    if isinstance(event, CLUES):
        return Urgency.CLUE
    return Urgency.REPLY if isinstance(event, ev.Reply | ev.KeptWaiting) else Urgency.NOTICE


def _is_public(event: ev.Event, reader: Player) -> bool:
    if reader.on_x_side:
        return isinstance(event, ev.Alarmed)
    return isinstance(event, LOCK_SCREEN)


def _topic(events: list[ev.Event]) -> str:
    match events:
        case [ev.Answered(cmd.Topic.STATUS)]:
            return "status"
        case [ev.Gathered(with_rules=False)]:
            return "head count"
    return ""
