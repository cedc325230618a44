"""What a feed's timezone tells of its city."""

import re
from functools import cache
from importlib.resources import files

from scotland_yard_sms.board.plane import km_from

CITY_KM = 10


def city_at(timezone: str, centre: tuple[float, float]) -> str:
    """The city that a timezone is named for, if the centre lies in it. Feeds name no city."""
    position = _zones().get(timezone, ("", ""))[1]
    degrees = [
        float(f"{sign}1") * (int(whole) + int(minutes) / 60)
        for sign, whole, minutes in re.findall(r"([+-])(\d{2,3}?)(\d\d)(?:\d\d)?\b", position)
    ]
    near = degrees and abs(km_from(centre, *degrees)) <= CITY_KM
    return timezone.rpartition("/")[2].replace("_", " ") if near else ""


def in_us_or_canada(timezone: str) -> bool:
    country = _zones().get(timezone, ("", ""))[0]
    return country in ("US", "CA") or timezone.startswith(("US/", "Canada/", "America/Montreal"))


@cache  # every trial map asks
def _zones() -> dict[str, tuple[str, str]]:
    """Each timezone's country, and its city's position as in +4339-07923."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    rows = re.findall(r"^(\w\w)\t(\S+)\t(\S+)", table, re.MULTILINE)
    return {zone: (country, position) for country, position, zone in rows}
