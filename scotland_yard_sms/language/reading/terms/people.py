"""Works out whom a name or a pronoun means, from where the sender sits."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import OSA

from scotland_yard_sms.language.reading.grammar import KNOWN
from scotland_yard_sms.language.reading.words import Words, bare, words_of
from scotland_yard_sms.rules.seen.views import Seat, View
from scotland_yard_sms.rules.state import Role

# To his own dispatcher, "he" is probably Mr. X. To any other player, "he" is the other side.
_PRONOUNS: dict[Role | None, dict[str, str]] = {
    Role.MR_X: {"MRX": "US", "SLEUTHS": "THEM", "AGENT": "OTHER"},
    Role.X_DISPATCHER: {"MRX": "US", "SLEUTHS": "THEM", "AGENT": "US", "HE": "US?"},
    Role.DETECTIVE: {"SLEUTHS": "OTHER", "AGENT": "OTHER"},
    Role.DISPATCHER: {"SLEUTHS": "OTHER", "AGENT": "US", "SHE": "US?"},
}
_ANYONES = {"I": "US", "WE": "US"} | dict.fromkeys(
    ("HE", "SHE", "THEY", "MRX", "AGENT", "SLEUTHS"), "THEM"
)
_SPOKEN_OF = frozenset(
    {"is", "was", "has", "had", "says", "said", "saw", "sees", "thinks", "needs", "wants", "will"}
    | {"got", "lost", "won", "just", "went", "found", "spotted", "tagged", "cant", "isnt", "at"}
    | {"rang", "called", "phoned", "texted", "told", "reports"}
)


def pronoun(symbol: str, view: View) -> tuple[str, bool] | None:
    """The side that a pronoun means (US, THEM or OTHER), and whether that is certain."""
    side = _PRONOUNS.get(view.me.role, {}).get(symbol) or _ANYONES.get(symbol)
    return (side.removesuffix("?"), not side.endswith("?")) if side else None


def side_of(seat: Seat, view: View) -> str:
    """US for the sender or their agent, THEM for an opponent in the field, and otherwise OTHER."""
    if seat.name == view.me.name or seat.name in view.agents:
        return "US"
    opponent = Role.DETECTIVE if view.me.on_x_side else Role.MR_X
    return "THEM" if seat.role is opponent else "OTHER"


def called(words: Words, view: View) -> list[Seat]:
    """The players whom these words name."""
    names = among(words, tuple(seat.name for seat in view.seats))
    return [seat for seat in view.seats if seat.name in names] if names else []


def among(words: Words, names: tuple[str, ...]) -> list[str]:
    """The names that are just these words, or else have them as a first name."""
    return _directory(names).get(words, [])


@lru_cache(maxsize=256)
def _directory(names: tuple[str, ...]) -> dict[Words, list[str]]:
    whole, first = defaultdict(list), defaultdict(list)
    for name in names:
        if words := name_words(name):
            whole[words].append(name)
            first[words[:1]].append(name)
    return dict(first | whole)


def nearly_called(words: Words, view: View) -> list[Seat]:
    """The players whose name is one slip from these words, or begins with them."""
    typed = "".join(words)
    if len(typed) < 3 or typed in KNOWN:
        return []
    slips = int(len(typed) > 3)
    names = (("".join(name_words(seat.name)), seat) for seat in view.seats)
    return [
        seat
        for name, seat in names
        if name.startswith(typed) or OSA.distance(typed, name, score_cutoff=1) <= slips
    ]


def splits(words: Words, view: View) -> Iterator[tuple[Seat, Words]]:
    """Each player whom `words` start by naming, longest name first, and the words left over."""
    for length in range(min(longest_name(view), len(words)), 0, -1):
        if len(seats := called(words[:length], view)) == 1:
            yield seats[0], words[length:]


def addressee(words: Words, view: View) -> str | None:
    """The one listener whom chat is for, if it starts with their name: "Dee go to 47".

    Chat that names two, or is about one, as "Dee is at 47" is, goes to both.
    """
    words = words[1:] if words[:1] == ("at",) else words  # as "@" is read
    seat, rest = next(splits(words, view), (None, ())) if view.addressable else (None, ())
    if not seat or seat.name not in view.addressable:
        return None
    others = [name_words(name)[0] for name in view.addressable if name_words(name)]
    if any(word in others for word in rest[:2]):  # "Dee, Marco: go"
        return None
    if rest[:1] in ((",",), (":",)):
        return seat.name
    return None if words[0] in KNOWN or _SPOKEN_OF.intersection(rest[:1]) else seat.name


def longest_name(view: View) -> int:
    return max(len(name_words(seat.name)) for seat in view.seats)


@lru_cache(maxsize=4096)
def name_words(name: str) -> Words:
    return bare(words_of(name))
