"""What a message is made of: facts, and what the reader can do about them.

A fact is a plain string of whole sentences, and is the same in every channel. Each channel renders
the other parts in its own way: a text says what to type, and a page has a button.
"""

from msgspec import Struct

from scotland_yard_sms.rules.commands import Choice


class Offer(Struct, frozen=True):
    """Commands to choose among. A text quotes each, between `before` and `after`."""

    choices: tuple[tuple[Choice, ...], ...]
    typed: tuple[str, ...]
    after: str
    before: str = "Text"
    on_page: str = ""  # what its buttons leave unsaid


class HowTo(Struct, frozen=True):
    """How to do something that the reader must fill in, or that a page has a button for anyway."""

    by_text: str
    on_page: str = ""
    # For a text to try in turn: each with the longest that the whole text may then be.
    versions: tuple[tuple[str, int], ...] = ()


class Link(Struct, frozen=True):
    url: str


class Greeting(Struct, frozen=True):
    """The start of what may be the first message to a phone, which carriers want signed."""

    words: str = ""  # a clause that runs on from the sender's name


class TextOnly(Struct, frozen=True):
    """What a page always has in view, such as the next step, and so need not be told."""

    words: "Words"


Part = str | Offer | HowTo | Link | Greeting
Words = Part | TextOnly | tuple["Words", ...]


def parts_of(words: Words, *, for_page: bool = False) -> list[Part]:
    if isinstance(words, TextOnly):
        return [] if for_page else parts_of(words.words)
    if isinstance(words, tuple):
        return [part for each in words for part in parts_of(each, for_page=for_page)]
    return [words] if words else []


def on_page(words: Words) -> tuple[str | Link, ...]:
    """What a page shows. The offers themselves become its buttons."""
    return tuple(filter(None, map(_on_page, parts_of(words, for_page=True))))


def _on_page(part: Part) -> str | Link:
    match part:
        case Offer() | HowTo():
            return part.on_page
        case Greeting(words):
            return words[:1].upper() + words[1:]
    return part
