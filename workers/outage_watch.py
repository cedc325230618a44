"""Tells the players of an outage, and sees that none holds their game for ever."""

from collections import Counter

from scotland_yard_sms.games.outages import NOTICEABLE_SECONDS, Reach
from scotland_yard_sms.games.timekeeper import LONGEST_HOLD, Timekeeper, last_held
from scotland_yard_sms.language.wording import service
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.wiring import Services

BEHIND_SECONDS = 10
OLD_NEWS = 10 * MINUTE  # sooner than it is forgotten who has been told


class OutageWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        # Counted and not timed, since time that this worker slept through was not spent waiting.
        self._seconds_failing: Counter[str] = Counter()
        self._seconds_behind = 0
        self._swept_at = 0.0

    def each_second(self) -> None:
        """Give up on checks that stay silent, and tell the games of the latest outage."""
        timekeeper, seconds = self._services.timekeeper(), self._seconds_failing
        self._seconds_failing = Counter(
            {each: seconds[each] + 1 for each in timekeeper.reach.failing}
        )
        for check in (each for each in seconds if seconds[each] >= LONGEST_HOLD):
            self._services.outages.change(Reach.forget, check)
        self._test_the_list(timekeeper)
        has_just_woken = 0 < max(self._seconds_failing.values(), default=0) < NOTICEABLE_SECONDS
        for outage in () if has_just_woken else timekeeper.reach.outages[-1:]:
            if last_held(outage) > self._swept_at or timekeeper.now < self._swept_at:
                for game_id in self._services.store.playing():
                    self._services.referee.move_on(game_id, timekeeper)
                    if outage.ended > timekeeper.now - OLD_NEWS - MINUTE:
                        self._services.notices.of_outage(game_id, outage, timekeeper)
            self._swept_at = timekeeper.now

    def _test_the_list(self, timekeeper: Timekeeper) -> None:
        """Send a text if Twilio's list stays behind an outage. It may only have nothing new."""
        lately = timekeeper.now - BEHIND_SECONDS
        is_behind = timekeeper.texts_until < min(timekeeper.gap_end, lately)
        is_read = timekeeper.looked_at > lately
        self._seconds_behind = self._seconds_behind + 1 if is_behind and is_read else 0
        if self._seconds_behind == BEHIND_SECONDS:
            topic = f"checking:{0 if timekeeper.reach.failing else timekeeper.reach.back_at():.0f}"
            for game_id in self._services.store.playing():
                self._services.notices.by_text(game_id, topic, service.CHECKING)
