"""The stored form of a game: JSON, under a format number."""

from typing import Any

import msgspec
from msgspec import Struct

from scotland_yard_sms.rules.state import Game

# Raise this, and migrate in `load`, for any change that an older snapshot would not survive.
# Defaults are left out of a snapshot, so changing one is such a change.
FORMAT = 2


class _Envelope(Struct):
    format: int
    game: msgspec.Raw


class UnknownFormat(Exception):
    pass


_open_envelope = msgspec.json.Decoder(_Envelope).decode
_read_game = msgspec.json.Decoder(Game).decode


def dump(game: Game) -> bytes:
    return msgspec.json.encode({"format": FORMAT, "game": game})


def load(snapshot: bytes) -> Game:
    envelope = _open_envelope(snapshot)
    if envelope.format > FORMAT:
        raise UnknownFormat(f"a game is stored in format {envelope.format}: upgrade this server")
    if envelope.format == 1:
        return msgspec.convert(_from_format_1(msgspec.json.decode(envelope.game)), Game)
    return _read_game(envelope.game)


def _from_format_1(game: dict[str, Any]) -> dict[str, Any]:
    """Each seat held its own knock, and a question for OK to answer, which nothing does now."""
    players = game.get("players", [])
    everyone = [player["name"] for player in players]  # the rules still decide who may approve
    game["knocks"] = [
        {**player["knock"], "name": player["name"], "shown_to": everyone}
        for player in players
        if "knock" in player
    ]
    return game
