"""Time and memory of `board build` on a generated feed, at a quarter size and at 400 MB.

    python benchmarks/big_feed.py

It is the hard case: every trip runs on Saturday, every stop is in the area, and stop_times.txt is
ordered by stop rather than by trip. Exits 1 past 60 s of processor time or 500 MB, or if the time
grows faster than the feed.
"""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import product
from pathlib import Path

STREETS = 60  # each way, 250 m apart, with a route along each
FULL_MB = 400
ROW_BYTES = 49
LIMIT_SECONDS, LIMIT_MB = 60, 500

ROUTES = list(product("EN", range(STREETS)))


def corner(axis, street, step):
    return (street, step) if axis == "E" else (step, street)


def route_type(street):
    return 1 if street == STREETS // 2 else 0 if street % 6 == 0 else 3


def stops():
    yield "stop_id,stop_name,stop_lat,stop_lon\n"
    for row, column, side in product(range(STREETS), range(STREETS), range(2)):
        lat, lon = 45 + row * 0.00225 + side * 0.0002, 7 + column * 0.0032
        yield f"{row:02}{column:02}{side},Row{row} St at Col{column} Ave,{lat:.5f},{lon:.5f}\n"


def trips(runs):
    yield "route_id,service_id,trip_id\n"
    for (axis, street), side, run in product(ROUTES, range(2), range(runs)):
        yield f"{axis}{street},SAT,trip-{axis}{street:02}-{side}-{run:05}\n"


def stop_times(runs):
    yield "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type\n"
    for sequence, (axis, street), side in product(range(STREETS), ROUTES, range(2)):
        row, column = corner(axis, street, STREETS - 1 - sequence if side else sequence)
        seconds = (5 * 3600 + run * 20 * 3600 // runs + sequence * 60 for run in range(runs))
        clocks = (f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" for s in seconds)
        yield "".join(
            f"trip-{axis}{street:02}-{side}-{run:05},{clock},{clock},"
            f"{row:02}{column:02}{side},{sequence + 1},0,0\n"
            for run, clock in enumerate(clocks)
        )


def write_feed(path, megabytes):
    """Returns the unzipped size in MB."""
    runs = round(megabytes * 1e6 / ROW_BYTES / (len(ROUTES) * 2 * STREETS))
    tables = {
        "agency": ["agency_name,agency_timezone\nGrid Transit,Europe/Rome\n"],
        "calendar_dates": ["service_id,date,exception_type\nSAT,20260509,1\n"],
        "routes": ["route_id,route_short_name,route_type\n"]
        + [f"{axis}{street},{axis}{street},{route_type(street)}\n" for axis, street in ROUTES],
        "stops": stops(),
        "trips": trips(runs),
        "stop_times": stop_times(runs),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in tables.items():
            with archive.open(f"{name}.txt", "w") as table:
                table.writelines(chunk.encode() for chunk in chunks)
        return sum(member.file_size for member in archive.infolist()) / 1e6


def measure(folder, megabytes):
    size = write_feed(folder / "feed.zip", megabytes)
    command = [sys.executable, "-m", "scotland_yard_sms", "board", "build", folder / "feed.zip"]
    command += [
        "--around",
        "45.066,7.094",
        "--radius",
        "11",
        "--no-search",
        "-o",
        folder / "board.toml",
    ]
    started = time.perf_counter()
    build = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(build.pid, 0)
    if status:
        sys.exit("The build failed.")
    elapsed, processor = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{size:.0f} MB: {elapsed:.1f} s, {processor:.1f} s of processor, peak {peak:.0f} MB")
    return size, processor, peak


def main():
    with tempfile.TemporaryDirectory() as folder:
        small_size, small_time, _ = measure(Path(folder), FULL_MB / 4)
        size, seconds, peak = measure(Path(folder), FULL_MB)
    print(f"{size / small_size:.1f} times the feed took {seconds / small_time:.1f} times as long")
    linear = seconds / small_time <= 1.25 * size / small_size
    sys.exit(not (linear and seconds < LIMIT_SECONDS and peak < LIMIT_MB))


if __name__ == "__main__":
    main()
