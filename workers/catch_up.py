"""Fetches from Twilio's list the texts that no webhook brought."""

import time
from collections.abc import Iterable

from requests import RequestException

from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.channels.sms.list_progress import LONGEST_LAG, SLACK, ListProgress, note
from scotland_yard_sms.channels.sms.text_list import TextList
from scotland_yard_sms.games.outages import Reach
from scotland_yard_sms.games.timekeeper import Timekeeper
from scotland_yard_sms.language.wording import service
from scotland_yard_sms.rules.limits import DAY, MINUTE
from scotland_yard_sms.wiring import Services

# Seconds between looks. A webhook can be lost with no other sign, so they never stop.
WHILE_WAITING = 1
IN_PLAY = 3
IDLE = MINUTE

WEBHOOK_SECONDS = 0.5  # for one that is merely on its way
# Most looks are short, and so quick. A long one finds a text that was listed out of its order.
SHORT_LOOK, LONG_LOOK, LONG_LOOK_EVERY = 5, LONGEST_LAG + MINUTE, 20
FURTHEST_BACK = DAY  # well within the life of the marks that make a repeat harmless


class CatchUp:
    def __init__(self, services: Services, texts: TextList) -> None:
        self._services, self._texts = services, texts
        self._inbox, self._outages, self._store = services.inbox, services.outages, services.store
        self._long_look_at = time.time()
        self._is_cut_off = False

    def poll(self) -> None:
        """Look at the list if a look is due, and note it if Twilio is out of reach."""
        progress, timekeeper = ListProgress.load(self._services.redis), self._services.timekeeper()
        if abs(timekeeper.now - progress.asked_at) < self._interval(timekeeper):
            return
        note(self._services.redis, asked_at=timekeeper.now)
        try:
            self._look(progress, timekeeper.reach)
        except Exception as error:
            # If we cannot reach Twilio it probably cannot reach us, until a webhook says it can.
            was_cut_off, self._is_cut_off = self._is_cut_off, isinstance(error, RequestException)
            if self._is_cut_off and (not was_cut_off or progress.last_text < timekeeper.gap_end):
                self._outages.change(Reach.note_missed, timekeeper.now)
            if progress.looked_at < timekeeper.gap_end and timekeeper.is_list_down(WHILE_WAITING):
                for game_id in self._store.playing():
                    self._services.notices.to_organizer(game_id, "list", service.LIST_IS_DOWN)
            raise
        self._is_cut_off = False

    def _interval(self, timekeeper: Timekeeper) -> float:
        is_late = timekeeper.looked_at < timekeeper.gap_end or self._store.due(timekeeper.now, 1)
        if timekeeper.waiting or is_late:
            return WHILE_WAITING
        return IN_PLAY if self._store.has_game_in_play() else IDLE

    def _look(self, progress: ListProgress, reach: Reach) -> None:
        began = time.time()
        is_long = abs(began - self._long_look_at) > LONG_LOOK_EVERY
        back = LONG_LOOK if is_long else SHORT_LOOK
        since = max(progress.heard_until - back, min(reach.now, progress.looked_at) - FURTHEST_BACK)
        # Our own first: it can vouch only for a list that is read after it.
        is_behind = progress.heard_until < reach.back_at()
        is_sure = progress.is_vouched_for(progress.newest, reach) and not is_behind
        sent = 0 if is_sure else self._texts.newest_sent()
        listed = self._texts.received(since)
        ahead = self._texts.clock_ahead
        if ahead is not None and abs(ahead - reach.ahead) >= SLACK:
            self._outages.change(Reach.set_clock, ahead)
        reach = self._outages.read()
        self._queue_unseen(t for t in listed if (t.sent_at or 0) > reach.now - FURTHEST_BACK)
        if is_long:
            self._long_look_at = began
        newest = max([sent, *(text.sent_at or 0 for text in listed)])
        progress = ListProgress.load(self._services.redis)
        note(self._services.redis, **progress.after_look(began + reach.ahead, newest, reach))

    def _unseen(self, texts: list[IncomingText]) -> list[IncomingText]:
        unseen = self._store.unseen([text.sid for text in texts])
        return [text for text in texts if text.sid in unseen and self._inbox.is_for_us(text)]

    def _queue_unseen(self, listed: Iterable[IncomingText]) -> None:
        if not all(map(self._inbox.is_waiting, texts := self._unseen(list(listed)))):
            time.sleep(WEBHOOK_SECONDS)
            texts = self._unseen(texts)
        missed_at = {text.to for text in texts if not self._inbox.is_waiting(text)}
        elsewhere = {number for number in missed_at if not self._texts.is_ours(number)}
        if missed_at - elsewhere:
            self._outages.change(Reach.note_missed, self._outages.read().now)
        self._inbox.queue((text for text in texts if text.to not in elsewhere), dated=True)
