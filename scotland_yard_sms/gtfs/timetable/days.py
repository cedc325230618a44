"""Chooses the day whose service is used. Today's date plays no part, so a feed may have expired."""

from collections import Counter, defaultdict
from datetime import date
from sys import intern
from typing import NamedTuple

from scotland_yard_sms.gtfs.feed.files import BadFeed, Feed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKS_SAMPLED = 26
FULL_SERVICE = 0.8  # of the trips on a busy day


class Weekly(NamedTuple):
    service: str
    start: date
    end: date
    weekdays: frozenset[int]


class Calendar(NamedTuple):
    weekly: list[Weekly]
    added: dict[date, set[str]]
    removed: dict[date, set[str]]

    def services(self, day: date) -> set[str]:
        usual = {
            each.service
            for each in self.weekly
            if each.start <= day <= each.end and day.weekday() in each.weekdays
        }
        return usual.difference(self.removed.get(day, ())).union(self.added.get(day, ()))

    def sample(self, weekday: int) -> set[date]:
        """Dates on a weekday, from only the first weeks of each timetable, since some never end."""
        days = {day for day in self.added if day.weekday() == weekday}
        for start, end in {(each.start, each.end) for each in self.weekly}:
            first = start.toordinal() + (weekday - start.weekday()) % 7
            days.update(map(date.fromordinal, range(first, end.toordinal() + 1, 7)[:WEEKS_SAMPLED]))
        return days


def service_on(feed: Feed, wanted: str | date) -> tuple[date, set[str]]:
    """The date, or a typical one on the weekday, and the services that run then."""
    calendar = _read_calendar(feed)
    with feed.table("trips.txt", "service_id", "trip_id") as rows:
        trips = Counter(service for service, _ in rows)

    def running(days: set[date]) -> list[tuple[int, date]]:
        counts = ((sum(trips[service] for service in calendar.services(d)), d) for d in days)
        return sorted((count, day) for count, day in counts if count)

    days = {wanted} if isinstance(wanted, date) else calendar.sample(WEEKDAYS.index(wanted))
    if candidates := running(days):
        day = _typical(candidates)
        return day, calendar.services(day)
    others = [name for number, name in enumerate(WEEKDAYS) if running(calendar.sample(number))]
    if not others:
        raise BadFeed("No service_id in trips.txt runs on any day of the feed's calendar.")
    when = wanted if isinstance(wanted, date) else f"any {wanted.title()}"
    raise BadFeed(f"The feed has no service on {when}. Try --day with {' or '.join(others)}.")


def _typical(days: list[tuple[int, date]]) -> date:
    """The median of the days with full service, which passes over holidays and festivals."""
    busy, _ = days[-min(3, (len(days) + 1) // 2)]
    full = [day for trips, day in days if trips >= FULL_SERVICE * busy]
    return full[(len(full) - 1) // 2]


def _read_calendar(feed: Feed) -> Calendar:
    calendar = Calendar([], defaultdict(set), defaultdict(set))
    with feed.table("calendar.txt", f"service_id start_date end_date {' '.join(WEEKDAYS)}") as rows:
        for service, start, end, *flags in rows:
            if not set(flags) <= {"0", "1", ""}:
                raise ValueError(f"each weekday must be 0 or 1, not {','.join(flags)}")
            weekdays = frozenset(number for number, flag in enumerate(flags) if flag == "1")
            calendar.weekly.append(Weekly(service, _date(start), _date(end), weekdays))
    changes = {"1": calendar.added, "2": calendar.removed}
    with feed.table("calendar_dates.txt", "service_id date exception_type") as rows:
        for service, day, change in rows:
            if change not in changes:
                raise ValueError(f"exception_type must be 1 or 2, not {change!r}")
            changes[change][_date(day)].add(intern(service))
    return calendar


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a date such as 20260509") from None
