"""Turns what an agency writes on a pole into what a rider would say."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from anyascii import anyascii

from scotland_yard_sms.board.faults import name_key
from scotland_yard_sms.gtfs.feed.translations import is_latin
from scotland_yard_sms.gtfs.naming.capitals import recased

# The longest name for a stop. With it, two stops, a turn and its modes fit in one text.
ROOM = 24

# The bus's direction, or its side of the crossing: "Main St NB @ 1st Ave FS".
_MARK = r"(?:[nsew]/?b|[nf]/?s|mb|(?:north|south|east|west|in|out)bound|(?:near|far)[\s-]?side)"
_MARKS = re.compile(
    rf"(?:[\s,/-]{{1,3}}(?:(?:at|@)\s)?{_MARK}){{1,2}}(?=\s?[@&/]|\s(?:at|and)\s|\s?\(|$)"
    rf"|^{_MARK}\s(?=.*(?:[@&]|\sat\s))",
    re.IGNORECASE,
)
_PLATFORM = re.compile(
    r"""[\s,:/-]+(at\s|@\s)?(
        (north|south|east|west|in|out)bound\b
      | (north|south|east|west|near|far)\s?side\b
      | (arah|richtung|richting|direction|direzione|sentido|towards?)\s\w
      | ((streetcar|subway|bus|lower|upper)\s)*platform\b
      | (?<=,\s)[^,]+\splatform$
      | (bus\s)?(bay|stand|stop|plat|track|gleis|steig|perr?on|quai|voie|spoor|binario|and[eé]n)
        \.?\s(\d+[a-z]?|[a-z]\d*)([&/]\d+)?$
    ).*""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETS = re.compile(r"\s*[(\[][^)\]]*[)\]]?")
_STATION = re.compile(r"(\s(underground|subway|metro|rail))?\s(station|stn|sta)\.?$", re.IGNORECASE)
# "Westlake Tunnel Station & Pine St", but not "Station Rd", "Fire Station" or "Main St & Station".
_STATION_FIRST = re.compile(
    r"((?:(?!\s(?:at|and|[&@-])\s).)+?)(?<!bus)(?<!fire)(?<!power)(?<!police)(?<!coach)"
    r"(?:\s(?:underground|subway|metro|(?:light\s)?rail|tunnel))?\s(?:station|stn|sta)\b\.?"
    r"(?!\s(?:st|street|ave?|avenue|rd|road|dr|drive|way|lane|square)\b)",
    re.IGNORECASE,
)
_CORNER = re.compile(r"\s(?:at|and|[&+/])\s|\s?@\s?", re.IGNORECASE)
_COMPASS = "[nsew]|[ns][ew]|north|south|east|west"
_STREET = re.compile(
    rf"(?:(?:[nsew]|[ns][ew])\.?\s)?(.+?)\s(?:st|street|ave?|avenue|rd|road|bl|blvd|boulevard|dr|drive"
    rf"|cres|crescent)\.?(?:\s(?:{_COMPASS}))?",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"\W+|[a-zà-ÿ]{1,3}|D[aeou][sr]?|Of|The|And|L[ae]|\w{1,3}\.")
# Where the word for a street comes first, cutting from the end would leave only that word.
_FILLER = re.compile(
    r"(^|(?<=[&-] ))(The|Lower|Upper|Terminal|Parada"
    r"|(Intercambiador|Estaci[oó]n??|Esta[cç][aã]o|Gare|Stazione)( d[aeiou][ls]?)?"
    r"|(Avenida|Avenue|Avda|Av|Boulevard|Calle|Calzada|Carrer|Rua|Rue|Viale|Via|Jalan|Jln|Ulica|Ul)"
    r"\.?(?i: d[aeou][ls]?( l[aeo]s?)?)?) (?=[^&-]{3})"
)
# A pole's number, its side of the street or its code: "Market 02", "Market E", "KL54 Market".
_POLE_MARKS = (r"(?<=\D) \d\d$", r" [A-Z]$", r"^[A-Za-z]{1,3}\d+ (?=\S)")


def latin(text: str) -> str:
    """The text in Latin letters, with their accents, and plain punctuation."""
    letters = unicodedata.normalize("NFC", text)
    return "".join(
        each if each.isalpha() and is_latin(each) else anyascii(each) for each in letters
    )


def tidy(sign: str) -> str:
    """The sign in Latin letters, without its platform."""
    text = re.sub(r"</?[a-z]+ ?/?>|(_\d\d?)+$|_", " ", latin(html.unescape(sign)))
    plain = " ".join(re.sub(r"[^\w&@+/,.'()\[\]-]", " ", text.replace("`", "'")).split())
    plain = re.sub(r" (?=[,.)])|(?<=\() ", "", plain)
    return _PLATFORM.sub("", _MARKS.sub("", recased(plain))).strip(" ,-/")


def spoken(sign: str, station: bool = False) -> str:
    """A sign as a rider says it: "King & Spadina" for "King St West at Spadina Ave East Side"."""
    name = tidy(_BRACKETS.sub("", sign)) or tidy(sign)
    if station:
        return station_name(name) or _STATION.sub("", name)
    streets = _CORNER.split(name.split(" - ")[0])
    if len(streets) != 2:
        return name
    short = [_bare(street) for street in streets]
    return " & ".join(streets if short[0] == short[1] else short)


def station_name(sign: str) -> str:
    """The station that a sign begins by naming, if it does."""
    found = _STATION_FIRST.match(tidy(sign))
    return found[1] if found else ""


def corner_key(name: str) -> frozenset[str]:
    """A key for a name that ignores the order of a corner's streets, as players do."""
    return frozenset(name_key(name).split(" and "))


def has_letters(name: str) -> bool:
    return any(map(str.isalpha, name))


def _bare(street: str) -> str:
    """A street without its kind or compass point: "King" for "King St West"."""
    found = _STREET.fullmatch(street)
    return found[1] if found and not re.fullmatch(_COMPASS, found[1].lower()) else street


def main_words(sign: str) -> frozenset[str]:
    """A sign's main words, which the poles of one corner share whichever street comes first."""
    name = spoken(_STATION.sub("", tidy(sign)))
    return frozenset(re.findall(r"\w+", anyascii(name).casefold()))


class Boilerplate:
    """Words on so many signs that they say nothing: a pole's code or side, the town, the brand."""

    def __init__(self, signs: Collection[str], stations: Collection[str]) -> None:
        self._shouted = sum(map(str.isupper, signs)) > len(signs) / 2
        # Where few stations are called one, as in "North Station", the word is part of the name.
        plain = sum(not station_name(sign) for sign in stations)
        self.says_station = plain <= max(4, len(stations) * 0.8)
        distinct = sorted({tidy(_BRACKETS.sub("", sign)) for sign in signs})

        def usual(pattern: str, share: float) -> list[str]:
            found = Counter(match[0] for sign in distinct if (match := re.search(pattern, sign)))
            return [
                re.escape(text) for text, n in found.items() if n > max(4, share * len(distinct))
            ]

        def on_most(pattern: str) -> bool:
            return sum(bool(re.search(pattern, s)) for s in distinct) > max(4, len(distinct) / 2)

        self._noise = re.compile(
            "|".join(
                [r",\s*\d+$", *filter(on_most, _POLE_MARKS)]
                + [f"^{town}" for town in usual(r"^[^,]+, (?=\D)", share=0.3)]
                + [f"{word}$" for word in usual(r" [^\W\d]{7,}$", share=0.8)]
            )
        )

    def without(self, sign: str) -> str:
        """The sign without those words, and without its platform or anything in brackets."""
        name = tidy(_BRACKETS.sub("", sign)) or tidy(sign)
        name = recased(self._noise.sub("", name), self._shouted)
        # "Some Suburb, Station Road" would otherwise be cut down to its suburb.
        return name if len(name) <= ROOM else name.partition(", ")[2] or name


def shorten(name: str, room: int) -> str:
    """Drops last words, from the longer street if it is a corner, until the name fits."""
    if len(name) > room:
        name = _FILLER.sub("", name)
    # Half of a second part, as in "Brooklyn Bridge - City", would only mislead.
    while len(name) > room and " - " in name:
        name = name.rpartition(" - ")[0]
    streets = [street.split() for street in name.split(" & ")]
    while len(name) > room and any(len(words) > 1 for words in streets):
        longest = max((w for w in streets if len(w) > 1), key=lambda words: len("".join(words)))
        longest.pop()
        while len(longest) > 1 and _DANGLING.fullmatch(longest[-1]):
            longest.pop()
        name = " & ".join(map(" ".join, streets))
    if len(name) > room and len(streets[0][0]) <= room:
        name = streets[0][0]
    return name[:room].strip(" ,-/&(")
