"""A seat's keys: the PIN that proves a caller or a new phone, and the link to its page."""

from hmac import compare_digest

from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import GivePin
from scotland_yard_sms.rules.refusals import Refusal, Refused, Why
from scotland_yard_sms.rules.state import Contact, Player
from scotland_yard_sms.rules.table import Table


def admit(table: Table, name: str, contact: Contact) -> Player:
    player = Player(name, contact, pin="", link="")
    change_locks(table, player)
    table.game.players.append(player)
    return player


def change_locks(table: Table, player: Player) -> None:
    """Whoever holds the old phone can read the old PIN and link."""
    occasion = f"{player.contact}/{table.now}/{player.link}"
    player.pin = str(int.from_bytes(table.game.draw(f"pin/{occasion}")))[-limits.PIN_DIGITS :]
    player.link = table.game.draw_key(f"link/{occasion}")
    player.wrong_pins = player.guessed_by = ()


def give_pin(table: Table, sender: Player, command: GivePin) -> None:
    """On a call, where anyone may pose as the seat's own phone."""
    misses = tuple(at for at in sender.wrong_pins if at > table.now - limits.PIN_SECONDS)
    if len(misses) >= limits.PIN_TRIES:
        raise Refusal(Why.PIN_LOCKED)
    if not _is_right(table, sender, command.pin):
        sender.wrong_pins = (*misses, table.now)
        locked = len(sender.wrong_pins) == limits.PIN_TRIES
        if locked or not misses:
            table.tell(ev.PinMissed((sender.name,), locked))


def opens(table: Table, seat: Player, contact: Contact, pin: str) -> bool:
    """For a new phone. Its misses count against it alone, so it cannot lock the player out."""
    misses = seat.guessed_by.count(contact)
    if misses >= limits.PIN_TRIES or len({*seat.guessed_by, contact}) > limits.PIN_GUESSERS:
        raise Refusal(Why.PIN_LOCKED)
    if _is_right(table, seat, pin):
        return True
    seat.guessed_by += (contact,)
    if not misses:
        table.tell(ev.PinMissed((seat.name,), locked=False))
    return False


def _is_right(table: Table, seat: Player, pin: str) -> bool:
    if not (right := compare_digest(pin.encode(), seat.pin.encode())):
        table.tell(Refused(Why.WRONG_PIN))  # told and not raised, so that the miss is kept
    return right
