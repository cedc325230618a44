"""Puts the parts together, the same way for every process."""

from collections.abc import Mapping
from math import inf
from operator import attrgetter
from random import Random

from redis import Redis

from config.settings import Settings
from scotland_yard_sms.board.file import load_boards
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.sms.inbound import Inbox
from scotland_yard_sms.channels.sms.list_progress import ListProgress
from scotland_yard_sms.channels.sms.outbox import Outbox
from scotland_yard_sms.channels.sms.segments import SMS
from scotland_yard_sms.channels.web.conversations import Conversations
from scotland_yard_sms.channels.web.seats import Seats
from scotland_yard_sms.channels.web.taps import Taps
from scotland_yard_sms.connections import WEB_CONNECTIONS, connect_redis
from scotland_yard_sms.games.backlog import work_through
from scotland_yard_sms.games.messages import Setup
from scotland_yard_sms.games.outages import Outages
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.games.timekeeper import Timekeeper
from scotland_yard_sms.storage.games import Store


class Services:
    def __init__(
        self,
        settings: Settings,
        redis: Redis,
        outbox: Outbox,
        boards: Mapping[str, Board],
        chance: Random | None = None,
    ) -> None:
        numbers, url = settings.twilio_numbers, settings.public_url
        setup = Setup(boards, settings.organizers, numbers or ("",), url, SMS)
        self.settings, self.redis, self.outbox, self.boards = settings, redis, outbox, boards
        self.store = Store(redis, boards.values())
        self.outages = Outages(redis)
        self.conversations = Conversations(redis, outbox)
        self.referee = Referee(self.store, self.conversations, setup, self.timekeeper, chance)
        self.notices = self.referee.notices
        self.queries = Queries(self.store, lambda: self.outages.read().now)
        self.inbox = Inbox(redis, self.referee, numbers)
        self.taps = Taps(redis, self.referee, self.conversations)
        self.seats = Seats(redis, self.queries, self.conversations, url)

    def timekeeper(self) -> Timekeeper:
        """Asks each channel how far it has been heard."""
        # In this order, since a missed text is queued before the list counts as read.
        texts, reach = ListProgress.load(self.redis), self.outages.read()
        waiting = sorted(self.inbox.waiting() + self.taps.waiting(), key=attrgetter("sent_at"))
        # Until some worker has asked for it, there is no list to wait for.
        heard = (texts.heard_until, texts.looked_at) if texts.asked_at else (inf, inf)
        return Timekeeper(reach.now, reach, self.seats.pages_of, *heard, waiting, texts.last_text)

    def move_on(self) -> None:
        """Judge the texts and taps that wait, and ring the timers."""
        self.referee.ring_timers(work_through(self.referee, self.timekeeper(), self._forget))

    def _forget(self, input_id: str) -> None:
        self.inbox.forget(input_id)
        self.taps.forget(input_id)


def assemble(settings: Settings, connections: int = WEB_CONNECTIONS) -> Services:
    """The services for these settings. No connection opens yet, so Redis may still be down."""
    redis = connect_redis(settings, connections)
    return Services(settings, redis, Outbox(redis), load_boards(settings.board))
