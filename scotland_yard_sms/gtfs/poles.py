"""The poles and platforms that lie in the area."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from scotland_yard_sms.board.distance import km_from
from scotland_yard_sms.gtfs.feed import BadFeed, Feed

# A station on the edge may have a platform just outside.
MARGIN_KM = 0.3
MAX_POLES = 50_000
NO_TRANSFER = "3"


class Area(NamedTuple):
    lat: float
    lon: float
    radius: float

    def spot(self, lat: float, lon: float) -> complex:
        return km_from((self.lat, self.lon), lat, lon)

    def __str__(self) -> str:
        return f"{self.radius:g} km of {self.lat},{self.lon}"


class Pole(NamedTuple):
    id: str
    name: str
    lat: float
    lon: float
    spot: complex
    parent: str
    local_name: str


def read_poles(feed: Feed, area: Area) -> dict[str, Pole | None]:
    """Every stop of the feed by id, with `None` for those outside the area."""
    english = _english_names(feed)
    poles: dict[str, Pole | None] = {}
    nearest = (math.inf, "")
    with feed.table("stops.txt", "stop_id stop_name stop_lat stop_lon", "parent_station") as rows:
        for stop_id, name, lat, lon, parent in rows:
            poles.setdefault(stop_id, None)
            # Stairs, corridors and boarding areas need no position.
            if not lat and not lon:
                continue
            position = _degrees(lat, "stop_lat", 90), _degrees(lon, "stop_lon", 180)
            spot = area.spot(*position)
            nearest = min(nearest, (abs(spot), f"{name} at {lat},{lon}"))
            if abs(spot) <= area.radius + MARGIN_KM:
                readable = name.isascii() or not english
                shown = name if readable else english.get(stop_id) or english.get(name, name)
                poles[stop_id] = Pole(stop_id, shown, *position, spot, parent, name)
    if not nearest[1]:
        raise BadFeed("stops.txt lists no stop with a position.")
    if nearest[0] > area.radius:
        raise BadFeed(
            f"There are no stops within {area}. The nearest is {nearest[1]}, "
            f"about {nearest[0]:,.1f} km away. Check --around (latitude first) and --radius."
        )
    if sum(map(bool, poles.values())) > MAX_POLES:
        raise BadFeed(f"There are over {MAX_POLES:,} stops within {area}. Use a smaller --radius.")
    return poles


def read_transfers(feed: Feed, poles: Mapping[str, Pole | None]) -> set[frozenset[str]]:
    """Pairs of stops or stations in the area that the agency says riders can change between."""
    with feed.table("transfers.txt", "", "from_stop_id to_stop_id transfer_type") as rows:
        return {
            frozenset((one, other))
            for one, other, kind in rows
            if one != other and kind != NO_TRANSFER and poles.get(one) and poles.get(other)
        }


def _degrees(text: str, column: str, limit: int) -> float:
    try:
        if abs(degrees := float(text)) <= limit:
            return degrees
    except ValueError:
        pass
    raise ValueError(f"{column} must be a number from -{limit} to {limit}, not {text!r}")


def _english_names(feed: Feed) -> dict[str, str]:
    """By stop id or by local name: translations.txt may use either."""
    columns = "table_name field_name language translation record_id field_value"
    with feed.table("translations.txt", "", columns) as rows:
        return {
            record or value: translation
            for table, field, language, translation, record, value in rows
            if (table, field, language.lower().split("-")[0]) == ("stops", "stop_name", "en")
        }
