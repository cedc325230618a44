"""Which seat a browser holds: that of its own contact, or one that a phone has lent it by WEB.

web:loan:<browser>  the lent seat's contact, and its key, with which the loan ends
web:used:<key>      the browser that has used a link from WEB
web:organizer       the key of the link that starts games
web:came:<address>  when each seat's page first came to this address, while any is still coming
"""

import secrets
from collections.abc import Collection
from hashlib import sha256
from math import inf
from typing import cast

from msgspec import Struct, json
from msgspec.structs import asdict
from redis import Redis

from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.games.links import SEAT_LINK_SECONDS, unlocks
from scotland_yard_sms.games.messages import BROWSER, is_browser
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.rules.limits import HOUR, KEEP_SECONDS
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Contact

ORGANIZER_KEY = "web:organizer"
IN_USE_SECONDS = HOUR


class Holder(Struct, frozen=True):
    """The contact that a browser acts as, and its view. With no seat it has no view."""

    contact: Contact
    view: View | None

    def version(self, lines: int) -> str:
        """A hash of what the seat may see, which changes with news but not with the clock."""
        view = self.view
        ticking = {"now": 0, "headstart_left": view and view.released}
        seen = asdict(view) | ticking | {"board": None} if view else None
        return sha256(json.encode([seen, lines], order="deterministic")).hexdigest()[:20]


def contact_of(cookie: str) -> Contact:
    """The contact of the browser with this cookie: a hash, so Redis never has the cookie.

    It is in digits, since whoever lets a browser in is shown the last four.
    """
    return f"{BROWSER}{int.from_bytes(sha256(cookie.encode()).digest()[:16])}"


class Seats:
    def __init__(
        self, redis: Redis, queries: Queries, conversations: Conversations, url: str
    ) -> None:
        self._redis = redis
        self._queries = queries
        self._conversations = conversations
        self._came = f"web:came:{url}"

    def held_by(self, browser: Contact) -> Holder:
        if loan := cast(bytes | None, self._redis.get(f"web:loan:{browser}")):
            contact, link = loan.decode().split()
            if (view := self._queries.view(contact)) and view.key == link:
                return Holder(contact, view)
        return Holder(browser, self._queries.view(browser))

    def note_visit(self, browser: Contact, seat: Holder) -> None:
        """Records that a seat's page has reached this address, and keeps any loan alive."""
        if seat.view:
            pipeline = self._redis.pipeline()
            pipeline.hsetnx(self._came, seat.contact, str(seat.view.now))
            pipeline.expire(self._came, IN_USE_SECONDS)
            pipeline.expire(f"web:loan:{browser}", KEEP_SECONDS)
            pipeline.execute()

    def are_in_use(self) -> bool:
        """Whether any seat's page has come to this address in the last hour."""
        return bool(self._redis.exists(self._came))

    def pages_of(self, game_id: str, contacts: Collection[Contact]) -> list[float]:
        """When each of these contacts' pages first came to this address, or `inf` if not yet.

        A contact that has no page is left out.
        """
        games = self._conversations.games_on_pages(contacts)
        on_pages = [each for each in contacts if is_browser(each) or games[each] == game_id]
        came = self._redis.hmget(self._came, on_pages) if on_pages else []
        return [float(at or inf) for at in cast(list[bytes | None], came)]

    def on_offer(self, game_id: str, key: str, browser: Contact) -> Holder | None:
        """The seat behind a link from WEB, unless another browser has used the link."""
        contact = self._queries.seat_at(game_id, key)
        if not contact or self._redis.get(f"web:used:{key}") not in (None, browser.encode()):
            return None
        view = self._queries.view(contact)
        return Holder(contact, view) if view and view.game == game_id else None

    def borrow(self, game_id: str, key: str, browser: Contact) -> bool:
        """Uses a link from WEB to lend a phone's seat to this browser. Says whether it did."""
        if not self._queries.seat_at(game_id, key):
            return False
        self._redis.set(f"web:used:{key}", browser, ex=2 * SEAT_LINK_SECONDS, nx=True)
        if not (seat := self.on_offer(game_id, key, browser)) or not seat.view:
            return False
        self._conversations.open(seat.contact, game_id)
        self._redis.set(f"web:loan:{browser}", f"{seat.contact} {seat.view.key}", ex=KEEP_SECONDS)
        return True

    def give_back(self, browser: Contact) -> None:
        self._redis.delete(f"web:loan:{browser}")

    def organizer_path(self) -> str:
        """The path of the link that starts games. Its key is made on the first call."""
        self._redis.set(ORGANIZER_KEY, secrets.token_hex(12), nx=True)
        return f"/o/{cast(bytes, self._redis.get(ORGANIZER_KEY)).decode()}"

    def is_organizer_key(self, key: str) -> bool:
        stored = cast(bytes | None, self._redis.get(ORGANIZER_KEY))
        return stored is not None and unlocks(key, stored.decode())
