"""The links that lead to a seat. Their keys are drawn from the game's seed, so none is stored."""

import re
from hmac import compare_digest

from scotland_yard_sms.rules.limits import HOUR
from scotland_yard_sms.rules.state import Game, Player

SEAT_LINK_SECONDS = HOUR


def invitation_path(game: Game) -> str:
    return f"/j/{game.id}/{game.draw_key('invitation')}"


def seat_path(game: Game, player: Player, issued: int) -> str:
    return f"/w/{game.id}/{_seat_key(game, player, issued)}"


def seat_opened_by(game: Game, key: str, now: float) -> Player | None:
    stamp = re.match(r"[0-9a-f]{1,12}(?=-)", key)
    if not stamp or (issued := int(stamp[0], 16)) < now - SEAT_LINK_SECONDS:
        return None
    return next((p for p in game.players if unlocks(key, _seat_key(game, p, issued))), None)


def unlocks(given: str, key: str) -> bool:
    return compare_digest(given.encode(errors="replace"), key.encode())


def _seat_key(game: Game, player: Player, issued: int) -> str:
    """The key of a WEB link. It dies with the seat's MAP link, which cannot be used to guess it."""
    return f"{issued:x}-{game.draw_key(f'seat/{player.map_key}/{issued}')}"
