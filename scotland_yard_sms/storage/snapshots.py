"""The stored form of a game: JSON, under a format number."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scotland_yard_sms.rules.limits import DAY, IDLE_LOBBY_SECONDS, LOBBY_WARNING_SECONDS
from scotland_yard_sms.rules.state import Contact, Game

# Raise this, and migrate in `load`, for any change that an older snapshot would not survive.
# Defaults are left out of a snapshot, so changing one is such a change.
FORMAT = 4


class Meter(Struct, omit_defaults=True):
    """What a phone has lately cost, and whether it keeps saying the same thing."""

    since: float = 0
    replies: int = 0
    chat: int = 0
    team: int = 0
    notices: int = 0
    alarms: int = 0
    total: int = 0  # in this game, and not just this hour
    warned: bool = False
    hushed: bool = False
    last_texts: tuple[int, ...] = ()  # checksums, latest first: chat is never stored
    last_at: float = 0


class Traffic(Struct, frozen=True, omit_defaults=True):
    """What a game will be billed for."""

    sent: int = 0  # segments
    received: int = 0
    call_inputs: int = 0


class Record(Struct, omit_defaults=True):
    """A game, and what is kept beside it that is no business of the rules."""

    game: Game
    number: str  # the one that its invitation gives
    numbers: dict[Contact, str] = {}  # the one that each phone last texted
    meters: dict[Contact, Meter] = {}
    traffic: Traffic = Traffic()
    last_input_at: float = 0
    alarm_at: float = 0  # when the last SOS was sent
    resumed_at: float = 0  # when the last RESUME that counted was
    settled_at: float = 0  # the organizer's word that nothing from before this is missing
    run_until: float = 0  # its clocks have stood still for every outage before this

    def with_game(self, game: Game) -> "Record":
        """A copy to change. A rematch starts with nothing spent."""
        if game.id != self.game.id:
            return Record(game, self.number, dict(self.numbers), run_until=self.run_until)
        meters = {contact: replace(meter) for contact, meter in self.meters.items()}
        return replace(self, game=game, numbers=dict(self.numbers), meters=meters)

    def meter(self, contact: Contact) -> Meter:
        return self.meters.setdefault(contact, Meter())

    def forget_outsiders(self) -> None:
        known = {each.contact for each in self.game.players}
        known |= {each.contact for each in self.game.seat_requests}
        self.numbers = {each: number for each, number in self.numbers.items() if each in known}
        self.meters = {each: meter for each, meter in self.meters.items() if each in known}


class UnknownFormat(Exception):
    pass


class _Envelope(Struct):
    format: int
    game: msgspec.Raw


def dump(record: Record) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "game": record})


def load(snapshot: bytes) -> Record:
    """The record in a snapshot of this format or any earlier one."""
    envelope = msgspec.json.decode(snapshot, type=_Envelope)
    if envelope.format > FORMAT:
        raise UnknownFormat(f"a game is stored in format {envelope.format}: upgrade this server")
    if envelope.format == FORMAT:
        return msgspec.json.decode(envelope.game, type=Record)
    stored = msgspec.json.decode(envelope.game)
    for migrate in (_from_format_1, _from_format_2, _from_format_3)[envelope.format - 1 :]:
        stored = migrate(stored)
    return msgspec.convert(stored, Record)


def _from_format_1(game: dict[str, Any]) -> dict[str, Any]:
    """Move each seat's number, meter and request out of it, and drop its question for OK."""
    players, numbers, meters = game.get("players", []), {}, {}
    everyone = [player["name"] for player in players]  # the rules still decide who may approve
    game["knocks"] = [
        {**player["knock"], "name": player["name"], "shown_to": everyone}
        for player in players
        if "knock" in player
    ]
    for each in (*game["knocks"], *players):
        each["contact"], number = each["address"]
        numbers[each["contact"]], meters[each["contact"]] = number, each.get("meter", {})
    return {
        "game": game,
        "number": game["number"],
        "numbers": numbers,
        "meters": meters,
        "traffic": {"sent": game.get("x_segments", 0) + game.get("other_segments", 0)},
    }


def _from_format_2(record: dict[str, Any]) -> dict[str, Any]:
    """Give an idle lobby its longer life and its warning. It used to expire after a week."""
    game = record["game"]
    for timer in game.get("timers", []) if game.get("phase", "lobby") == "lobby" else ():
        if timer[1] == "idle":
            timer[:2] = timer[0] - 7 * DAY + IDLE_LOBBY_SECONDS - LOBBY_WARNING_SECONDS, "warning"
    return record


def _from_format_3(record: dict[str, Any]) -> dict[str, Any]:
    """List the turns of his black tickets, where there was room for just one."""
    game = record["game"]
    for trail in (game.get("trail", {}), game.get("checkpoint", {}).get("trail", {})):
        if turn := trail.pop("ticket_turn", None):
            trail["ticket_turns"] = [turn]
    return record
