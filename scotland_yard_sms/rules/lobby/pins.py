"""A seat's keys: the PIN that proves a caller or a new phone, and the link to its page."""

from hmac import compare_digest

from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import GivePin, Unlock
from scotland_yard_sms.rules.context import Context
from scotland_yard_sms.rules.events import Refused
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Contact, Player

GUESSERS_KEPT = 60


def admit(context: Context, name: str, contact: Contact) -> Player:
    player = Player(name, contact, pin="", link="")
    change_locks(context, player)
    context.game.players.append(player)
    return player


def change_locks(context: Context, player: Player) -> None:
    """Give a seat a new PIN and link, since whoever holds the old phone can read the old ones."""
    player.link = context.game.draw_key(f"link/{player.contact}/{context.now}/{player.link}")
    player.secret_link = ""
    _change_pin(context, player)


def ready_for_play(context: Context, player: Player) -> None:
    """Replace any link or PIN that others may have come by in the lobby, and opens a secret."""
    if player.on_x_side:
        player.secret_link = context.game.draw_key(f"secret link/{player.link}")
    if is_worn(player):
        _change_pin(context, player)


def is_worn(player: Player) -> bool:
    return player.guesses >= limits.WORN_PIN_GUESSES


def unlock(context: Context, sender: Player, command: Unlock) -> None:
    sender.wrong_pins = ()
    if is_worn(sender):
        _change_pin(context, sender)
    context.tell(ev.Unlocked())


def give_pin(context: Context, sender: Player, command: GivePin) -> None:
    """Check a caller's PIN. Misses lock the seat's calls, since anyone can pose as its phone."""
    misses = tuple(at for at in sender.wrong_pins if at > context.now - limits.PIN_SECONDS)
    if len(misses) >= limits.PIN_TRIES:
        raise Refusal(Why.PIN_LOCKED)
    if not _is_right(context, sender, command.pin):
        sender.wrong_pins = (*misses, context.now)
        locked = len(sender.wrong_pins) == limits.PIN_TRIES
        if locked or not misses:
            context.tell(ev.PinMissed((sender.name,), locked))


def opens(context: Context, seat: Player, contact: Contact, pin: str) -> bool:
    """Whether a new phone's PIN is right. Misses count against that phone, and not the seat."""
    if seat.guessed_by.count(contact) >= limits.PIN_TRIES:
        raise Refusal(Why.PIN_LOCKED)
    if _is_right(context, seat, pin):
        return True
    seat.guesses += 1
    seat.guessed_by = (*seat.guessed_by[1 - GUESSERS_KEPT :], contact)
    if seat.guesses == 1:
        context.tell(ev.PinMissed((seat.name,), locked=False))
    elif seat.guesses == limits.WORN_PIN_GUESSES:
        context.tell(ev.PinWorn((seat.name,)))
    return False


def _change_pin(context: Context, player: Player) -> None:
    drawn = context.game.draw(f"pin/{player.link}/{context.now}/{player.pin}")
    player.pin = str(int.from_bytes(drawn))[-limits.PIN_DIGITS :]
    player.guesses, player.guessed_by, player.wrong_pins = 0, (), ()


def _is_right(context: Context, seat: Player, pin: str) -> bool:
    if not (right := compare_digest(pin.encode(), seat.pin.encode())):
        context.tell(Refused(Why.WRONG_PIN))  # told and not raised, so that the miss is kept
    return right
