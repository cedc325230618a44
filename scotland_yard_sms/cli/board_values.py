"""Reads the values of `board build`'s options. Each raises `ValueError` with what to give."""

import re
from datetime import date

from scotland_yard_sms.board.faults import MAX_NAME, name_key
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.gtfs.options import HOUR, Hours, LatLon, Location
from scotland_yard_sms.gtfs.timetable.days import WEEKDAYS

MAX_RADIUS_KM = 100

_NUMBER = r"(\d+(?:\.\d*)?)"
_ANGLE = rf"([+-]?){_NUMBER}(?:\s*[°º](?:\s*{_NUMBER}['′’](?:\s*{_NUMBER}[\"″”])?)?)?\s*"
_POSITION = re.compile(rf"\(?{_ANGLE}([NS]?)\s*[,; ]\s*{_ANGLE}([EW]?)\)?", re.IGNORECASE)
_CLOCK = r"([01]?\d|2[0-4])(?::([0-5]\d))?"


def location(text: str) -> Location:
    """A position as maps show it, in degrees or in degrees, minutes and seconds; else a name."""
    if parts := _POSITION.fullmatch(text.replace("−", "-").strip()):
        position = LatLon(_degrees(*parts.groups("")[:5]), _degrees(*parts.groups("")[5:]))
        if abs(position.lat) <= 90 and abs(position.lon) <= 180:
            return position
    elif any(map(str.isalpha, text)):
        return text
    raise ValueError(
        f"{text!r} is not a latitude and a longitude, such as 43.655,-79.385, or a stop's name."
    )


def _degrees(sign: str, degrees: str, minutes: str, seconds: str, side: str) -> float:
    size = round(float(degrees) + float(minutes or 0) / 60 + float(seconds or 0) / 3600, 6)
    return -size if sign == "-" or side.upper() in ("S", "W") else size


def title(text: str) -> str:
    if not (name_key(text) and text.isprintable() and len(text) <= MAX_NAME):
        raise ValueError(f"give a name of up to {MAX_NAME} letters.")
    return text.strip()


def kilometres(text: str) -> float:
    number = re.fullmatch(r"(\d*\.?\d+)\s*(km)?", text.strip().lower())
    if not number or not 0 < float(number[1]) <= MAX_RADIUS_KM:
        raise ValueError(f"give kilometres, such as 2.5, above 0 and up to {MAX_RADIUS_KM}.")
    return float(number[1])


def day(text: str) -> str | date:
    for weekday in WEEKDAYS:
        if len(text) >= 3 and weekday.startswith(text.lower()):
            return weekday
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a weekday, or a date such as 2026-05-09.") from None


def hours(text: str) -> Hours:
    if clocks := re.fullmatch(rf"{_CLOCK}\s*(?:[-–]|to)\s*{_CLOCK}", text.strip()):
        opens, closes = (int(clocks[n]) * HOUR + int(clocks[n + 1] or 0) * 60 for n in (1, 3))
        if (length := (closes - opens) % (24 * HOUR) or abs(closes - opens)) >= HOUR:
            return Hours(opens, opens + length)
    raise ValueError("give an hour or more on the 24-hour clock, such as 13:00-17:30.")


def encoding(text: str) -> str:
    try:
        "a".encode(text)
    except LookupError:
        raise ValueError(f"{text!r} is not an encoding, such as cp1252 or shift_jis.") from None
    return text


def mode_of_type(text: str) -> tuple[int, Mode | None]:
    kind, _, mode = (part.strip() for part in text.lower().partition("="))
    if not kind.isdecimal() or mode not in (*Mode, "none"):
        raise ValueError(
            f"give a route type and {', '.join(Mode)} or none, such as 2=streetcar. "
            "For one route, use --route-mode."
        )
    return int(kind), None if mode == "none" else Mode(mode)


def mode_of_route(text: str) -> tuple[str, Mode]:
    route, _, mode = (part.strip() for part in text.rpartition("="))
    if not route or mode.lower() not in tuple(Mode):
        raise ValueError(f"give a route and one of {', '.join(Mode)}, such as T1=subway.")
    return route, Mode(mode.lower())


def name_of_mode(text: str) -> tuple[Mode, str]:
    mode, _, name = (part.strip() for part in text.partition("="))
    if mode.lower() not in tuple(Mode) or not name:
        raise ValueError(f"give one of {', '.join(Mode)} and its name, such as streetcar=tram.")
    return Mode(mode.lower()), name
