"""Mends the capitals of signs that are all in upper case, or that a machine has title-cased."""

import re

_WORD = re.compile(r"[^\W_]+(?:'[Ss]\b)?")
_NUMERAL_OR_QUARTER = re.compile(r"I{2,3}|X?(IV|VI{1,3}|IX)|XI{2,3}|[NS][EW]")
_CONSONANTS = re.compile(r"[B-DF-HJ-NP-TV-XZ]{3,}")
_SHORT_FORMS = re.compile(r"BLVD|BLDG|CTR|CRT|HG?TS|JCT|MTN|SPGS|STN|STR|TRL|HBF|BHF")
# With l, r or w it may be a word (Smrk, Cwm), and with three letters a short form (Hbf).
_UNSAYABLE = re.compile(r"\b[B-DF-HJ-NP-TV-XZ][bcdfghjkmnpqstvxz]{3,}\b(?!\.)")
# Only the last part, because "Stratford-upon-Avon" is right as it is.
_AFTER_HYPHEN = re.compile(r"\b([^\W\da-z][\w-]*-)([^\W\dA-Z]{3,})\b(?![-'])")
_PARTICLE = re.compile(r"(?<=[^\W\d]{3} )(D[aeou]s?|Del|Di|Of|And)( L[aeo]s?| The)?(?= \w)")


def recased(sign: str, shouted: bool = False) -> str:
    """Mends a sign. A short one in capitals is initials, unless all signs are `shouted`."""
    if sign.isupper() and (shouted or len(sign) > 4):
        titled = _WORD.sub(lambda word: _title_cased(word[0]), sign)
        return _PARTICLE.sub(lambda particle: particle[0].lower(), titled)
    sign = _AFTER_HYPHEN.sub(lambda parts: parts[1] + parts[2].capitalize(), sign)
    sign = re.sub(r"\bIii?\b", lambda numeral: numeral[0].upper(), sign)
    return _UNSAYABLE.sub(lambda word: _title_cased(word[0].upper()), sign)


def _title_cased(word: str) -> str:
    """An upper-case word as it is usually written: "JFK" and "NW", but "Blvd" and "1st"."""
    # Initials that look like a word lose their capitals.
    initials = _CONSONANTS.fullmatch(word) and not _SHORT_FORMS.fullmatch(word)
    return word if initials or _NUMERAL_OR_QUARTER.fullmatch(word) else _capitalized(word)


def _capitalized(word: str) -> str:
    # Python lowers the Turkish İ to an i with a second dot.
    return word[0] + word[1:].replace("İ", "i").lower()
