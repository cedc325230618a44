"""Which seat a browser holds: that of its own contact, or one that a phone has lent it by WEB.

web:loan:<browser>  the lent seat's contact, and its MAP key, with which the loan ends
web:used:<key>      the browser that has used a link from WEB
web:organizer       the key of the link that starts games
"""

import secrets
from hashlib import sha256
from typing import cast

from msgspec import Struct, json
from msgspec.structs import asdict
from redis import Redis

from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.games.links import SEAT_LINK_SECONDS, unlocks
from scotland_yard_sms.games.messages import BROWSER
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.rules.limits import KEEP_SECONDS
from scotland_yard_sms.rules.state import Contact
from scotland_yard_sms.rules.views import View

ORGANIZER_KEY = "web:organizer"


class Holder(Struct, frozen=True):
    """Whom a browser acts as. It has no view if it has no seat."""

    contact: Contact
    view: View | None

    def version(self, lines: int) -> str:
        """It changes only with what this seat may see."""
        view = self.view
        ticking = {"now": 0, "headstart_left": view and view.released}
        seen = asdict(view) | ticking | {"board": None} if view else None
        return sha256(json.encode([seen, lines], order="deterministic")).hexdigest()[:20]


def contact_of(cookie: str) -> Contact:
    """In digits, since an approver is shown the last four. Redis never has the cookie itself."""
    return f"{BROWSER}{int.from_bytes(sha256(cookie.encode()).digest()[:16])}"


class Seats:
    def __init__(self, redis: Redis, queries: Queries, conversations: Conversations) -> None:
        self._redis = redis
        self._queries = queries
        self._conversations = conversations

    def held_by(self, browser: Contact) -> Holder:
        if loan := cast(bytes | None, self._redis.get(f"web:loan:{browser}")):
            contact, link = loan.decode().split()
            if (view := self._queries.view(contact)) and view.link == link:
                return Holder(contact, view)
        return Holder(browser, self._queries.view(browser))

    def on_offer(self, game_id: str, key: str, browser: Contact) -> Holder | None:
        """The seat behind a link from WEB, unless another browser has used the link."""
        contact = self._queries.seat_at(game_id, key)
        if not contact or self._redis.get(f"web:used:{key}") not in (None, browser.encode()):
            return None
        view = self._queries.view(contact)
        return Holder(contact, view) if view and view.game == game_id else None

    def borrow(self, game_id: str, key: str, browser: Contact) -> bool:
        if not self._queries.seat_at(game_id, key):
            return False
        self._redis.set(f"web:used:{key}", browser, ex=2 * SEAT_LINK_SECONDS, nx=True)
        if not (seat := self.on_offer(game_id, key, browser)) or not seat.view:
            return False
        self._conversations.open(seat.contact, game_id)
        self._redis.set(f"web:loan:{browser}", f"{seat.contact} {seat.view.link}", ex=KEEP_SECONDS)
        return True

    def give_back(self, browser: Contact) -> None:
        self._redis.delete(f"web:loan:{browser}")

    def organizer_path(self) -> str:
        """There is none until this is first asked for."""
        self._redis.set(ORGANIZER_KEY, secrets.token_hex(12), nx=True)
        return f"/o/{cast(bytes, self._redis.get(ORGANIZER_KEY)).decode()}"

    def is_organizer_key(self, key: str) -> bool:
        stored = cast(bytes | None, self._redis.get(ORGANIZER_KEY))
        return stored is not None and unlocks(key, stored.decode())
