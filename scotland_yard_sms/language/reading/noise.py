"""Recognizes what a sender did not type: quotations, reactions, links, signatures and so on."""

import re
from itertools import islice
from string import punctuation, whitespace
from typing import Self

from msgspec import Struct

from scotland_yard_sms.language.reading.grammar import KNOWN, REACTIONS
from scotland_yard_sms.language.reading.words import Words

LINK = re.compile(
    r"(https?://|geo:|www\.)\S+|(?<![\w.-])[\w.-]{1,60}\.([a-z]{2,4}/[\w?#@]|com\b|org\b)\S*",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(
    r"\b(sent (from|via|with) (my|an?|the) ?\w* ?(i?phone|android|samsung|galaxy|pixel|ipad"
    r"|blackberry|smartphone|mobile|device|watch)( \w+)?|sent with siri|envoy[eé] de mon \w+"
    r"|get outlook for \w+)\W{0,3}$",
    re.IGNORECASE,
)
# Some carriers number the parts of a long text.
_PART = re.compile(r"^[(\[]\d ?(/|of) ?\d[)\]]:?|^\d/\d:? (?=[A-Z]{2})|[(\[]\d ?(/|of) ?\d[)\]]$")
# Only what no person would write. A stock reply that a person taps is chat.
_AUTOMATIC = re.compile(
    r"\W*(i.?m driving with (focus|do not disturb)|i.?m not receiving notifications\. if this"
    r"|auto(matic|mated)?[- ]?(reply|response|message) ?[:\])-]|free ?msg ?:)",
    re.IGNORECASE,
)
_EMOJI = r"[^\x00-\u203b\w][^\w\s]*"
# What a phone puts before the thing that its owner reacted to.
_REACTED = (
    r"((dis)?liked|loved|laughed at|emphasi[sz]ed|questioned"
    rf"|(reacted( with)? |added )?({_EMOJI}|an? (sticker|emoji|genmoji)) to"
    rf"|removed ({_EMOJI}|an? \w+( mark| point| reaction)?) from)"
)
_REACTION_TO_A_THING = re.compile(
    rf"{_REACTED} (an?|\d+) ((audio|voice|video|digital touch|handwritten|shared|live|current) )?"
    r"(image|photo|picture|movie|video|gif|sticker|attachment|file|document|link|contact( card)?"
    r"|location|map|message|recording|memo|note|poll|pass|event)s?\.?",
    re.IGNORECASE,
)
_REACTION_LABEL = re.compile(
    rf"^({_REACTED}|{_EMOJI}( (a|à|zu|auf|su|op|på|till?|do|na|на|к))?)$"
    rf"|^[^,!?]*(?<![a-z])({'|'.join(sorted(REACTIONS))})(?![a-z])[^,!?]*$",
    re.IGNORECASE,
)

_CLOSING = {'"': '"', "“": "”“", "”": "”", "„": "“”", "«": "»", "»": "«»", "「": "」", "『": "』"}
_CLOSING |= {"‘": "’", "‚": "‘’", "'": "'", "״": "״"}
_OPENING = re.compile(r"[\"“”„«»「『]|(?<!\w)[‘‚'״]")
_LEFT_OPEN = re.compile(r' "\w[^"]*$')
_LONGEST_LABEL = 45  # characters
_MOST_OPENINGS = 3


class Quotation(Struct, frozen=True):
    """The quoted part of a text, and what stands around it."""

    text: str
    around: str

    @classmethod
    def all_within(cls, text: str) -> list[Self]:
        """A text's quotations, outermost first. Some phones quote the reaction's own name too."""
        openings = islice(_OPENING.finditer(text), _MOST_OPENINGS)
        return [found for opening in openings if (found := cls._from(text, opening))]

    @classmethod
    def _from(cls, text: str, opening: re.Match[str]) -> Self | None:
        """The quotation up to the last closing mark, since ours have inner ones, or the end."""
        before, rest = text[: opening.start()], text[opening.end() :]
        end = max(map(rest.rfind, _CLOSING[opening[0]]))
        is_inner = rest.count('"') % 2 == 0 or _LEFT_OPEN.search(rest)
        if end < 0 or (opening[0] == '"' and is_inner):  # it was cut off
            end = len(rest)
        quoted = rest[:end].strip().removesuffix("…").removesuffix("...")
        around = f"{before} {rest[end + 1 :]}".strip()
        return cls(quoted, around) if quoted else None

    @property
    def is_whole(self) -> bool:
        return not self.around.strip(".!")

    @property
    def has_a_label(self) -> bool:
        """Whether only a few words or an emoji stand beside it, as with a reaction or an edit."""
        label = self.around.strip(punctuation + whitespace)
        return 0 < len(label) <= _LONGEST_LABEL and not re.search(r"\d|(?i:^(re)?join\b)", label)

    @property
    def is_a_reaction(self) -> bool:
        """Whether the label is a phone's own: an emoji, or in a language of lexicon.toml's.

        Any other may be a remark, and must not be lost.
        """
        return self.has_a_label and bool(_REACTION_LABEL.search(self.around))


def is_everyday(words: Words) -> bool:
    """Whether most of the words are known, as in a sentence and not in a signature."""
    whole = [word for word in words if len(word) > 1 or word.isalpha()]
    return 2 * sum(word in KNOWN for word in whole) > len(whole)


def as_typed(text: str) -> str:
    """The text without a phone's signature or a carrier's part number."""
    return _PART.sub("", _SIGNATURE.sub("", text).strip()).strip() or text


def reacts_to_an_attachment(text: str) -> bool:
    """Whether the text is an English reaction with nothing to quote, such as "Liked a location"."""
    return bool(_REACTION_TO_A_THING.fullmatch(text))


def is_automatic(text: str) -> bool:
    """Whether a phone or a carrier wrote the text, as they do a "driving" reply."""
    return bool(_AUTOMATIC.match(text))
