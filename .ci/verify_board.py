"""Check a board against a GTFS zip: `python .ci/verify_board.py BOARD FEED`.

It shares no code with the board builder, so that one mistake cannot pass both.
"""

import csv
import io
import math
import re
import sys
import zipfile
from collections import Counter, defaultdict
from itertools import groupby, pairwise, product
from statistics import fmean

from scotland_yard_sms.board.file import load_board

# Metres from a board stop to a pole that serves it, by what the pole's sign says.
ANY_POLE = 110
SAME_STREET = 160
SAME_STATION = 260
REGULAR = 10  # trips a day
OPENS, CLOSES = 10 * 60, 18 * 60
MODES = {"0": "streetcar", "1": "subway", "3": "bus"}


def table(feed, name):
    with zipfile.ZipFile(feed) as archive:
        (member,) = (m for m in archive.namelist() if m.rpartition("/")[2] == f"{name}.txt")
        return list(csv.DictReader(io.StringIO(archive.read(member).decode("utf-8-sig"))))


def read_trips(feed):
    """Each trip's route (its number and mode), calls (a pole and a minute) and headsign."""
    routes = {
        row["route_id"]: (row["route_short_name"], MODES[row["route_type"]])
        for row in table(feed, "routes")
    }
    calls = defaultdict(list)
    for row in sorted(table(feed, "stop_times"), key=lambda row: int(row["stop_sequence"])):
        hours, minutes, seconds = map(int, row["departure_time"].split(":"))
        calls[row["trip_id"]].append((row["stop_id"], hours * 60 + minutes + seconds / 60))
    return [
        (routes[row["route_id"]], calls[row["trip_id"]], row["trip_headsign"])
        for row in table(feed, "trips")
    ]


def regular_patterns(trips):
    counts = Counter((route, tuple(pole for pole, _ in calls)) for route, calls, _ in trips)
    return [pattern for pattern, count in counts.items() if count >= REGULAR]


def link_times(line, trips, served):
    """For each link, the mean minutes between daytime departures, and the mean ride."""
    rides = defaultdict(list)
    for route, calls, _ in trips:
        if route == (line.name.split()[0], line.mode):
            stops = [(served[pole].id, minute) for pole, minute in calls if served[pole]]
            for (start, leaves), (end, arrives) in pairwise(stops):
                if OPENS <= leaves < CLOSES:
                    rides[start, end].append((leaves, arrives - leaves))
    for link in pairwise(line.stops):
        ways = sorted(rides[link]), sorted(rides[link[::-1]])
        gaps = [later - sooner for way in ways for (sooner, _), (later, _) in pairwise(way)]
        yield fmean(gaps), fmean(ride for way in ways for _, ride in way)


def timetable_faults(board, trips, served):
    for line in board.lines:
        for link, (every, ride) in enumerate(link_times(line, trips, served)):
            where = f"{line.name} from stop {line.stops[link]}"
            if not line.every or abs(line.every_on(link) - every) > max(0.5, 0.1 * every):
                yield f"{where} comes every {every:.1f} minutes, not {line.every_on(link)}"
            if not line.minutes or abs(line.minutes[link] - ride) > 0.5:
                yield f"{where} takes {ride:.1f} minutes, not as in {line.minutes}"


def sign_faults(board, trips, served):
    """Each sign must begin as the commonest headsign of the trips that ride its whole line."""
    for line, forwards in product(board.lines, (True, False)):
        stops = line.stops if forwards else line.stops[::-1]
        headsigns = Counter()
        for route, calls, headsign in trips:
            ridden = (served[pole].id for pole, _ in calls if served[pole])
            if route == (line.name.split()[0], line.mode) and all(n in ridden for n in stops):
                headsigns[re.sub("^[A-Z] ", "", headsign)] += 1
        usual, sign = max(headsigns, key=headsigns.get), line.sign(forwards)
        if sign.split()[:1] != usual.split()[:1]:
            yield f"{line.name} from stop {stops[0]} is signed {usual!r}, not {sign!r}"


def metres(stop, pole):
    north = stop.lat - float(pole["stop_lat"])
    east = (stop.lon - float(pole["stop_lon"])) * math.cos(math.radians(stop.lat))
    return math.hypot(north, east) * 111_200


def words(name):
    return set(re.findall(r"\w+", name.lower()))


def served_stop(board, pole):
    nearest = min(board.stops, key=lambda stop: metres(stop, pole))
    sign = pole["stop_name"].lower()
    if any(f"{name} sta" in sign for name in nearest.name.lower().split("-")):
        walk = SAME_STATION
    else:
        walk = SAME_STREET if words(sign) & words(nearest.name) else ANY_POLE
    return nearest if metres(nearest, pole) <= walk else None


def line_faults(board, patterns, served):
    for line in board.lines:
        rides = [
            [stop.id for stop, _ in groupby(served[pole] for pole in poles if served[pole])]
            for route, poles in patterns
            if route == (line.name.split()[0], line.mode)
        ]
        for stops in (list(line.stops), list(line.stops[::-1])):
            if not any(ride[i : i + len(stops)] == stops for ride in rides for i in range(99)):
                yield f"no regular {line.name} calls at exactly {stops}; they call at {rides}"


def stop_faults(board, patterns, poles, served):
    for stop in board.stops:
        signs = " ".join(poles[pole]["stop_name"] for pole in poles if served[pole] == stop)
        if not words(stop.name) <= words(signs):
            yield f"{stop} is not what the poles there say: {signs}"
    lats, lons = [stop.lat for stop in board.stops], [stop.lon for stop in board.stops]
    on_subway = {number for line in board.lines if line.mode == "subway" for number in line.stops}
    for pole in {pole for (_, mode), calls in patterns if mode == "subway" for pole in calls}:
        lat, lon = float(poles[pole]["stop_lat"]), float(poles[pole]["stop_lon"])
        inside = min(lats) <= lat <= max(lats) and min(lons) <= lon <= max(lons)
        if inside and not (served[pole] and served[pole].id in on_subway):
            yield f"{poles[pole]['stop_name']} is in the area but on no subway line"


def main(name, feed):
    board = load_board(name)
    trips = read_trips(feed)
    patterns = regular_patterns(trips)
    poles = {row["stop_id"]: row for row in table(feed, "stops")}
    served = {pole: served_stop(board, row) for pole, row in poles.items()}
    faults = [*line_faults(board, patterns, served), *stop_faults(board, patterns, poles, served)]
    faults = faults or [*timetable_faults(board, trips, served), *sign_faults(board, trips, served)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{name}: {len(board.stops)} stops and {len(board.lines)} lines match the feed")


if __name__ == "__main__":
    main(*sys.argv[1:])
