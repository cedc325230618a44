"""Check a built board: `python .ci/verify_built.py BOARD FEED [STOP:ROUTE ...]`.

Its map must meet every aim, each STOP must be on its ROUTE, and its lines must match the feed's
trips. That last check goes by distance alone and shares no code with the builder.
"""

import sys
from collections import Counter, defaultdict
from itertools import pairwise

from verify_board import metres, table

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.drawing.legibility import legibility

# Metres from a board stop: a pole that serves it is within the first, and within the second must.
WALK, AT = 250, 60
TROLLEYBUS = "800"
MODES = {"0": "streetcar", "900": "streetcar", "3": "bus", TROLLEYBUS: "bus"}


def patterns(feed):
    """By route, as its number, mode and whether it is a trolleybus: trips on each list of poles."""
    routes = {
        row["route_id"]: (row["route_short_name"], MODES.get(kind), kind == TROLLEYBUS)
        for row in table(feed, "routes")
        for kind in [row["route_type"]]
    }
    calls = defaultdict(list)
    for row in sorted(table(feed, "stop_times"), key=lambda row: int(row["stop_sequence"])):
        calls[row["trip_id"]].append(row["stop_id"])
    found = defaultdict(Counter)
    for row in table(feed, "trips"):
        found[routes[row["route_id"]]][tuple(calls[row["trip_id"]])] += 1
    return found


def rides(start, end, trips, poles):
    """The poles between two stops, on each trip that goes from one to the other."""
    for calls, count in trips.items():
        leaves, arrives = (
            [n for n, pole in enumerate(calls) if metres(stop, poles[pole]) <= WALK]
            for stop in (start, end)
        )
        if spans := [calls[i + 1 : j] for i in leaves for j in arrives if i < j]:
            yield from [min(spans, key=len)] * count


def line_faults(board, feed):
    poles = {row["stop_id"]: row for row in table(feed, "stops")}
    by_route = patterns(feed)
    for line in board.lines:
        trips = Counter()
        for (number, *kind), runs in by_route.items():
            named = any(f"{part} ".startswith(f"{number} ") for part in line.name.split("/"))
            if named and kind == [line.mode, line.vehicle == "trolleybus"]:
                trips += runs
        for one, other in pairwise(map(board.stop, line.stops)):
            ways = [set(rides(*ends, trips, poles)) for ends in ((one, other), (other, one))]
            if not all(ways):
                yield f"no {line.name} runs both ways between {one} and {other}"
                continue
            for stop in (stop for stop in board.stops if stop.id not in line.stops):
                between = (calls for way in ways for calls in way)
                if all(any(metres(stop, poles[p]) <= AT for p in calls) for calls in between):
                    yield f"{line.name} skips {stop}, where it calls both ways"


def main(name, feed, *expected):
    board = load_board(name)
    faults = list(line_faults(board, feed))
    for stop, route in (each.split(":") for each in expected):
        lines = (line for line in board.lines if line.name.split()[0] == route)
        if not any(board.stop(number).name == stop for line in lines for number in line.stops):
            faults.append(f"{stop} is not on the {route}")
    printed = legibility(board)
    if printed.crossings * 7 > len(board.stops) or printed.points < 7 or printed.unnumbered:
        faults.append(str(printed))
    if faults:
        sys.exit("\n".join(faults))
    print(f"Its lines match the feed. {printed}")


if __name__ == "__main__":
    main(*sys.argv[1:])
