"""Reads a feed's poles, and the transfers between them.

A pole is any row of stops.txt: a sign at the kerb, a platform or a station's building.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scotland_yard_sms.board.plane import km_from
from scotland_yard_sms.gtfs.feed.files import Feed
from scotland_yard_sms.gtfs.feed.translations import Translations
from scotland_yard_sms.gtfs.options import LatLon

RECOMMENDED, NO_TRANSFER = ("0", ""), "3"
# Stairs, corridors and boarding areas need no position.
_UNPLACED_TYPES = ("3", "4")


class Area(NamedTuple):
    centre: LatLon
    radius: float  # kilometres

    def spot(self, position: LatLon) -> complex:
        return km_from(self.centre, *position)

    def __str__(self) -> str:
        return f"{self.radius:g} km of {self.centre}"


# Pairs of stops or stations that riders can change between, and whether the agency recommends it.
Transfers = dict[frozenset[str], bool]


class Pole(NamedTuple):
    """A row of stops.txt. One in the area has all its fields, and ids unique across feeds."""

    id: str
    name: str  # in Latin letters, if the feed has such a spelling
    local_name: str  # as stops.txt writes it
    position: LatLon
    parent: str
    parent_name: str = ""
    spot: complex = 0  # kilometres from the centre

    @property
    def feed(self) -> str:
        return self.id.partition(":")[0]


class Stops(NamedTuple):
    """What stops.txt says, by the feed's own ids."""

    poles: dict[str, Pole]  # those in the area
    names: dict[str, str]  # of every row that can be read
    unreadable: dict[str, str]  # the fault of each other row


def read_stops(
    feed: Feed, translations: Translations, unreadable: dict[str, str]
) -> Iterator[Pole]:
    """The rows of stops.txt. The fault of one that cannot be read goes into `unreadable`, by id."""
    columns, optional = "stop_id stop_name stop_lat stop_lon", "parent_station location_type"
    with feed.table("stops.txt", columns, optional, unreadable) as rows:
        for stop_id, name, lat, lon, parent, kind in rows:
            if kind in _UNPLACED_TYPES:
                continue
            try:
                position = LatLon(_degrees(lat, "stop_lat", 90), _degrees(lon, "stop_lon", 180))
            except ValueError as error:
                unreadable[stop_id] = rows.blame(error)
            else:
                latin = translations.of("stop_name", stop_id, name)
                yield Pole(stop_id, latin, name, position, parent)


def read_transfers(feed: Feed, poles: Mapping[str, Pole]) -> Transfers:
    transfers: Transfers = {}
    with feed.table("transfers.txt", "", "from_stop_id to_stop_id transfer_type") as rows:
        for start, end, kind in rows:
            one, other = poles.get(start), poles.get(end)
            if one and other and one != other and kind != NO_TRANSFER:
                pair = frozenset((one.id, other.id))
                transfers[pair] = kind in RECOMMENDED or transfers.get(pair, False)
    return transfers


def _degrees(text: str, column: str, limit: int) -> float:
    try:
        if abs(degrees := float(text)) <= limit:
            return degrees
    except ValueError:
        pass
    raise ValueError(f"{column} must be a number from -{limit} to {limit}, not {text!r}")
