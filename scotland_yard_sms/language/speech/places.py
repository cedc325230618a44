"""Spells a stop's name as it is said, since Twilio's basic voices take no pronunciation markup."""

import re

from anyascii import anyascii

_ROADS = {
    "av": "Avenue",
    "ave": "Avenue",
    "blvd": "Boulevard",
    "cres": "Crescent",
    "ct": "Court",
    "dr": "Drive",
    "hwy": "Highway",
    "ln": "Lane",
    "pkwy": "Parkway",
    "pl": "Place",
    "rd": "Road",
    "sq": "Square",
    "st": "Street",
    "terr": "Terrace",
}
ABBREVIATIONS = _ROADS | {
    "bhf": "Bahnhof",
    "ctr": "Centre",
    "ft": "Fort",
    "gdns": "Gardens",
    "hbf": "Hauptbahnhof",
    "hosp": "Hospital",
    "hts": "Heights",
    "intl": "International",
    "jct": "Junction",
    "mt": "Mount",
    "pk": "Park",
    "ste": "Sainte",
    "stn": "Station",
    "str": "Strasse",
    "univ": "University",
}
TITLES = {"st": "Saint", "dr": "Doctor"}
# After another word "St" is a street, unless one of these follows: King's Cross St Pancras.
_SAINTS = re.compile(
    r"(andrew|anne?|antoine|charles|clair|denis|george|germain|james|john|joseph|laurent|lawrence"
    r"|lazare|louis|martin|mary|michael|michel|pancras|patrick|paul|peter|stephen)('?s)?'?"
)
COMPASS = {"N": "North", "S": "South", "E": "East", "W": "West"}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (value // 10) + _UNITS[value % 10]: str(value) for value in range(40)}
# A lone letter is as likely to be just that: Avenue V, Malcolm X.
NUMERALS = {numeral: value for numeral, value in _ROMAN.items() if len(numeral) > 1}
_LETTERED = {"Avenue", "Gate", "Platform", "Stop", "Terminal"}
_JOINS = {"&": "and", "+": "and", "@": "at", "at": "at", "and": "and", "-": ""}
_BETWEEN_PARTS = re.compile(r"( - |[&+@/,()]|\bat\b|\band\b|(?<!\bst)-(?=st\b))", re.IGNORECASE)
_INITIALS = re.compile(r"(?![^AEIOU][AEIOU].)[A-Z]{2,3}|[^AEIOUYa-z\W\d]{4,}")


def place(name: str) -> str:
    """A name as it is said: St Clair Ave W & Yonge is Saint Clair Avenue West and Yonge."""
    pieces = _BETWEEN_PARTS.split(anyascii(name))
    said = " ".join(
        _JOINS.get(piece.lower(), ",") if position % 2 else _part(piece)
        for position, piece in enumerate(pieces)
    )
    return re.sub(r"( ?,)+", ",", " ".join(said.split())).strip(", ")


def _part(text: str) -> str:
    """Spells out one part of a name, such as a street. "St" depends on its place in that part."""
    words = re.findall(r"[A-Za-z0-9']+", text)
    return " ".join(
        _title(words, at) or _compass(words, at) or _word(word) for at, word in enumerate(words)
    )


def _title(words: list[str], at: int) -> str | None:
    following = words[at + 1 :]
    if following and (at == 0 or _SAINTS.fullmatch(following[0].lower())):
        return TITLES.get(words[at].lower())
    return None


def _compass(words: list[str], at: int) -> str | None:
    """The direction that a letter stands for. In Avenue N, E Street or S Ostkreuz there is none."""
    if not re.fullmatch("[NS][EW]?|[EW]", words[at]):
        return None
    if at == 0:
        points = any(_word(word) in _ROADS.values() for word in words[2:])
    else:
        points = at > 1 or _word(words[0]) not in _LETTERED
    return " ".join(COMPASS[letter] for letter in words[at]) if points else None


def _word(word: str) -> str:
    if word.lower() in ABBREVIATIONS:
        return ABBREVIATIONS[word.lower()]
    if word in NUMERALS:
        return NUMERALS[word]
    if _INITIALS.fullmatch(word):
        return " ".join(word)
    return word.capitalize() if word.isupper() else word
