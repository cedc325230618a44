"""A feed's own spellings of names that it writes in another script, or in bare capitals."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

from anyascii import anyascii

from scotland_yard_sms.gtfs.feed.files import Feed

# The languages to take a spelling from, best first.
# Kana, unlike kanji, can be spelled out letter by letter.
_LANGUAGES = (r"en(-.*)?", r".*-latn(-.*)?", r"ja-(hrkt|hira|kana)")


class Translations:
    """The Latin spellings in translations.txt, and the accents in stops.txt."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        # The last two columns are those of the older layout, which many Japanese feeds keep.
        columns = "field_name translation record_id field_value language trans_id lang"
        found: dict[tuple[str, str], tuple[int, str]] = {}
        with feed.table("translations.txt", "", columns) as rows:
            for field, translation, record, value, language, old_value, old_language in rows:
                key = (field, record) if record else ("", value or old_value)
                for rank, pattern in enumerate(_LANGUAGES):
                    if translation and re.fullmatch(pattern, (language or old_language).lower()):
                        offer = rank, translation
                        found[key] = min(offer, found.get(key, offer))
        self._found = {key: translation for key, (_, translation) in found.items()}

    def of(self, field: str, record: str, name: str) -> str:
        """The best Latin spelling of a name. One in Latin letters stays as the locals write it."""
        if not _scripts(name) <= {"LATIN", "FULLWIDTH", "MASCULINE", "FEMININE"}:
            return self._found.get((field, record)) or self._found.get(("", name), name)
        if name.isupper():
            return re.sub(r"\w+", lambda word: self._accented.get(anyascii(word[0]), word[0]), name)
        return name

    @cached_property
    def _accented(self) -> dict[str, str]:
        """Words in capitals, with the accents that stops.txt gives them in small letters."""
        words = Counter[str]()
        with self._feed.table("stops.txt", "stop_id stop_name", "stop_desc", {}) as rows:
            for _, *texts in rows:
                words.update(
                    w.upper() for w in re.findall(r"\w{3,}", " ".join(texts)) if w.istitle()
                )
        usual = {anyascii(word): word for word in sorted(words, key=lambda w: (words[w], w))}
        return {bare: word for bare, word in usual.items() if bare != word and is_latin(word)}


def is_latin(text: str) -> bool:
    return _scripts(text) <= {"LATIN"}


def has_kanji(name: str, language: str) -> bool:
    """Whether a name has Han characters but is not Chinese, and so would be spelled wrongly."""
    return "CJK" in _scripts(name) and not language.lower().startswith("zh")


def _scripts(name: str) -> set[str]:
    return {unicodedata.name(letter, "?").split()[0] for letter in name if letter.isalpha()}
