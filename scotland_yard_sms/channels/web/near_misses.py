"""When a detective came closest to Mr. X, going by what each of them reported.

Nobody reports leaving a stop, so a player counts as there until their next report, and a detective
for 10 minutes at most. A miss is one stop shared within `LONGEST_GAP` (or a tenth of a short game),
or neighbouring stops at the same time. Each stop of his route has one at most, and a capture none.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.web.words import span
from scotland_yard_sms.rules.limits import MINUTE, STALE_SECONDS
from scotland_yard_sms.rules.seen.replay import Deed, Entry, Replay

MOST_TOLD = 5
# A longer gap between two visits is no near miss, and neither is a tenth of a very short game.
LONGEST_GAP = 5 * MINUTE


class Stay(NamedTuple):
    """A player's time at a stop, from their report until their next or until it goes stale."""

    name: str
    stop: int
    since: float
    until: float


class NearMiss(Struct, frozen=True):
    mr_x: Stay
    detective: Stay

    @property
    def at(self) -> float:
        return max(self.mr_x.since, self.detective.since)

    @property
    def gap(self) -> float:
        """Seconds from one moving on to the other arriving; negative if they overlapped."""
        return self.at - min(self.mr_x.until, self.detective.until)

    @property
    def same_stop(self) -> bool:
        return self.mr_x.stop == self.detective.stop

    def told(self, board: Board) -> str:
        """The miss in a sentence."""
        name, stop = self.detective.name, board.stop(self.mr_x.stop)
        if not self.same_stop:
            return f"{name} was one stop from Mr. X at {stop}"
        if self.detective.since <= self.mr_x.since < self.detective.until:
            return f"Mr. X reached {stop} while {name} was there"
        # Nobody reports leaving a stop, so only the arrivals can be compared.
        first, second = sorted((self.mr_x, self.detective), key=lambda stay: stay.since)
        return f"{second.name} reached {stop} {span(second.since - first.since)} after {first.name}"


def near_misses(replay: Replay) -> list[NearMiss]:
    """The closest few, at most one for each stop on his route, in the order they happened."""
    longest_gap = min(LONGEST_GAP, (replay.result.at - replay.route[0].at) / 10)
    stays_at: defaultdict[int, list[Stay]] = defaultdict(list)
    for stay in _detectives_stays(replay):
        stays_at[stay.stop].append(stay)

    closest = []
    for his in _his_stays(replay):
        here = (NearMiss(his, stay) for stay in stays_at[his.stop])
        next_door = (
            NearMiss(his, stay)
            for stop in _neighbours(replay.board, his.stop)
            for stay in stays_at[stop]
        )
        misses = [miss for miss in here if miss.gap <= longest_gap]
        misses += [miss for miss in next_door if miss.gap < 0]
        if misses:
            closest.append(min(misses, key=_distance))
    return sorted(sorted(closest, key=_distance)[:MOST_TOLD], key=lambda miss: miss.at)


def _distance(miss: NearMiss) -> tuple[bool, float]:
    """A sort key that puts the closest miss first."""
    return not miss.same_stop, miss.gap


def _his_stays(replay: Replay) -> Iterator[Stay]:
    for step, following in pairwise(replay.route):
        yield Stay("Mr. X", step.stop, step.at, following.at)
    if not replay.result.detective:  # where he was caught was no miss
        last = replay.route[-1]
        yield Stay("Mr. X", last.stop, last.at, replay.result.at)


def _detectives_stays(replay: Replay) -> Iterator[Stay]:
    logs: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in replay.log:
        if entry.deed is not Deed.CLAIMED:
            logs[entry.detective].append(entry)
    for name, log in logs.items():
        ends = [entry.at for entry in log[1:]] + [replay.result.at]
        for entry, end in zip(log, ends, strict=True):
            if entry.stop is not None:
                yield Stay(name, entry.stop, entry.at, min(end, entry.at + STALE_SECONDS))


def _neighbours(board: Board, stop: int) -> list[int]:
    links = (link for line in board.lines for link in pairwise(line.stops) if stop in link)
    return sorted({end for link in links for end in link} - {stop})
