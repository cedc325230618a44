"""Writes small feeds. Positions are metres east and north of the town's centre."""

import csv
import math
import zipfile
from contextlib import ExitStack
from itertools import pairwise

from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.drawing.legibility import legibility
from scotland_yard_sms.gtfs.build import build_board
from scotland_yard_sms.gtfs.feed.files import open_feed
from scotland_yard_sms.gtfs.options import BuildOptions, LatLon
from scotland_yard_sms.gtfs.timetable.days import WEEKDAYS

LAT, LON = CENTRE = LatLon(-33.9, -70.6)
TRAM, METRO, BUS = 0, 1, 3


class Town:
    def __init__(self, folder):
        self.folder = folder / "feed"
        self.tables = {
            "agency": [{"agency_name": "Town Transit", "agency_timezone": "America/Toronto"}],
            **{name: [] for name in ("stops", "routes", "trips", "stop_times", "calendar")},
        }
        self.service("always", WEEKDAYS)

    def add(self, table, **row):
        self.tables.setdefault(table, []).append(row)

    def service(self, name, days, start="20200101", end="20201231"):
        flags = {day: int(day in days) for day in WEEKDAYS}
        self.add("calendar", service_id=name, start_date=start, end_date=end, **flags)

    def stop(self, stop_id, east, north=0, name=None, **more):
        lat, lon = LAT + north / 111_200, LON + east / 111_200 / math.cos(math.radians(LAT))
        position = {"stop_lat": f"{lat:.6f}", "stop_lon": f"{lon:.6f}"}
        self.add("stops", stop_id=stop_id, stop_name=name or stop_id, **position, **more)

    def street(self, stops, north=0):
        for number, stop_id in enumerate(stops.split()):
            self.stop(stop_id, 500 * number, north)

    def one_way(self, route, stops, kind=BUS, trips=16, hour=10, service="always", **more):
        if not any(row["route_id"] == route for row in self.tables["routes"]):
            self.add("routes", route_id=route, route_short_name=route, route_type=kind)
        for run in range(trips):
            trip = f"trip {len(self.tables['trips'])}"
            self.add("trips", route_id=route, service_id=service, trip_id=trip, **more)
            for step, stop_id in enumerate(stops.split()):
                minute = hour * 60 + run * 10 + step
                self.add(
                    "stop_times",
                    trip_id=trip,
                    departure_time=f"{minute // 60}:{minute % 60:02}:00",
                    stop_id=stop_id,
                    stop_sequence=5 * step,
                )

    def route(self, route, stops, kind=BUS, **more):
        self.one_way(route, stops, kind, **more)
        self.one_way(route, " ".join(reversed(stops.split())), kind, **more)

    def write(self):
        self.folder.mkdir(exist_ok=True)
        for name, rows in self.tables.items():
            with (self.folder / f"{name}.txt").open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list({key: 0 for row in rows for key in row}))
                writer.writeheader()
                writer.writerows(rows)
        return self.folder

    def zip(self, inside=""):
        path = self.folder.with_suffix(".zip")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in self.write().iterdir():
                archive.write(file, inside + file.name)
        return path

    def build(self, **options):
        return build(self.write(), **options)


def main_street(folder):
    town = Town(folder)
    town.street("Ash Birch Cedar Elm Fir")
    town.route("1", "Ash Birch Cedar Elm Fir")
    return town


def build(*paths, radius=10, around=CENTRE, encoding="utf-8", judge=legibility, **options):
    with ExitStack() as stack:
        feeds = [stack.enter_context(open_feed(path, encoding)) for path in paths]
        return build_board(feeds, BuildOptions(around, radius, **options), judge)


def names(board):
    return {stop.name for stop in board.stops}


def routes(board):
    return {line.name for line in board.lines}


def moves(board, mode=Mode.BUS):
    return {
        frozenset((stop.name, board.stop(end).name))
        for stop in board.stops
        for end in board.moves(stop.id, mode)
    }


def links(*paths):
    return {frozenset(link) for path in paths for link in pairwise(path.split())}
