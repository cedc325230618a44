"""Notices gaps, fetches the texts that they hid, and moves each game on as far as is known."""

import time

from requests import RequestException

from scotland_yard_sms.channels.sms.gaps import LONG_GAP, LONGEST_LAG, SLACK, Gaps, Hearing
from scotland_yard_sms.channels.sms.inbound import IncomingText
from scotland_yard_sms.channels.sms.text_list import TextList
from scotland_yard_sms.language.wording import service
from scotland_yard_sms.rules.limits import DAY, MINUTE
from scotland_yard_sms.wiring import Services

# Seconds between looks. Nothing here can see a dead tunnel, so they never stop.
WHILE_WAITING = 1
IN_PLAY = 3
IDLE = MINUTE

WEBHOOK_SECONDS = 0.5  # for one that is merely on its way
# Most looks are short, and so quick. A long one finds a text that was listed out of its order.
SHORT_LOOK, LONG_LOOK, LONG_LOOK_EVERY = 5, LONGEST_LAG + MINUTE, 20
FURTHEST_BACK = DAY  # well within the life of the marks that make a repeat harmless
# Moves wait no longer than this for a list that Twilio will not give. Results do.
PATIENCE = 2 * MINUTE


class CatchUp:
    def __init__(self, services: Services, texts: TextList) -> None:
        self._inbox, self._referee, self._store = services.inbox, services.referee, services.store
        self._gaps = Gaps(services.redis)
        self._texts, self._move_on = texts, services.move_on
        self._long_look_at = time.time()
        self._is_waiting = False
        self._is_cut_off = False

    def beat(self) -> None:
        """While Twilio cannot be reached it probably cannot reach us, so that is a gap too."""
        hearing, now = self._gaps.read(), time.time()
        if self._is_cut_off:
            return
        if hearing.was_away(now):
            self._gaps.note_gap()
        if hearing.alive_at and (away := now - hearing.alive_at) > LONG_GAP:
            self._gaps.write(back_at=now)
            for game_id in self._store.playing():
                topic = f"gap:{hearing.alive_at:.0f}"
                self._referee.notices.to_everyone(game_id, topic, service.back_after(away))
        self._gaps.write(alive_at=now)

    def tick(self) -> None:
        self._is_waiting = self._move_on()

    def poll(self) -> None:
        hearing, now = self._gaps.read(), time.time()
        if abs(now - hearing.asked_at) < self._interval(hearing):
            return
        self._gaps.write(asked_at=now)
        try:
            self._look(hearing, now)
        except RequestException:
            self._is_cut_off = True
            self._gaps.note_gap()
            raise
        except Exception:
            self._is_cut_off = False
            self._give_up_on_gap(hearing, now)
            raise

    def _interval(self, hearing: Hearing) -> float:
        if self._is_waiting or hearing.looked_at < hearing.gap_end + hearing.ahead:
            return WHILE_WAITING
        return IN_PLAY if self._store.has_game_in_play() else IDLE

    def _look(self, hearing: Hearing, began: float) -> None:
        is_overdue = abs(began - self._long_look_at) > LONG_LOOK_EVERY * (1 + self._is_waiting)
        back = LONG_LOOK if is_overdue else SHORT_LOOK
        since = max(hearing.heard_until - back, began + hearing.ahead - FURTHEST_BACK)
        # Our own first: it can vouch only for a list that is read after it.
        sent = 0 if hearing.is_vouched_for(hearing.newest) else self._texts.newest_sent()
        listed = self._texts.received(since)
        self._is_cut_off = False
        self.beat()  # a gap must be known of before this look is trusted
        ahead = self._texts.clock_ahead
        if ahead is not None and abs(ahead - hearing.ahead) >= SLACK:
            self._gaps.write(ahead=ahead)
        self._queue_unseen(listed)
        if is_overdue:
            self._long_look_at = began

        hearing = self._gaps.read()
        newest = max([sent, *(text.sent_at or 0 for text in listed)])
        self._gaps.note_look(hearing, began + hearing.ahead, newest)

    def _unseen(self, texts: list[IncomingText]) -> list[IncomingText]:
        unseen = self._store.unseen([text.sid for text in texts])
        return [text for text in texts if text.sid in unseen and self._inbox.is_for_us(text)]

    def _queue_unseen(self, texts: list[IncomingText]) -> None:
        if not all(map(self._inbox.is_waiting, texts := self._unseen(texts))):
            time.sleep(WEBHOOK_SECONDS)
            texts = self._unseen(texts)
        missed_at = {text.to for text in texts if not self._inbox.is_waiting(text)}
        elsewhere = {number for number in missed_at if not self._texts.is_ours(number)}
        if missed_at - elsewhere:
            self._gaps.note_gap()
        self._inbox.queue((text for text in texts if text.to not in elsewhere), dated=True)

    def _give_up_on_gap(self, hearing: Hearing, now: float) -> None:
        last_look = hearing.looked_at - hearing.ahead
        if last_look < hearing.gap_end < now - PATIENCE and hearing.gap_end:
            for game_id in self._store.playing():
                self._referee.notices.to_organizer(game_id, "list", service.LIST_IS_DOWN)
            self._gaps.write(gap_end=0, in_doubt=0)
