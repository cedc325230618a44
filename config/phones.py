"""Phone numbers, in the one spelling that the rest of the server compares: E.164."""

import re
from functools import lru_cache

import phonenumbers
from phonenumbers import NumberParseException, PhoneNumberFormat, ValidationResult


@lru_cache(maxsize=4096)
def normalise(raw: str, region: str | None = None) -> str | None:
    """The number in E.164, or None for anything that cannot be texted back.

    That covers short codes, withheld numbers and other channels, such as `whatsapp:`.
    A number without its country code is read in `region`.
    """
    written = raw.strip().removeprefix("rcs:").removeprefix("tel:")
    if any(character.isalpha() for character in written):
        return None
    try:
        number = phonenumbers.parse(written, region)
    except NumberParseException:
        return None
    # Only the length is judged: new area codes come into use before the library hears of them.
    if phonenumbers.is_possible_number_with_reason(number) != ValidationResult.IS_POSSIBLE:
        return None
    return phonenumbers.format_number(number, PhoneNumberFormat.E164)


def read_phones(text: str, region: str | None = None) -> tuple[str, ...]:
    """A list as people write one. Raises `ValueError` unless every entry is a full number."""
    found = [normalise(entry, region) for entry in re.split(r"[,;\n]", text) if entry.strip()]
    if not found or None in found:
        raise ValueError
    return tuple(dict.fromkeys(filter(None, found)))


def region_of(phone: str) -> str:
    """The region whose way of dialling goes with an E.164 number."""
    return phonenumbers.region_code_for_country_code(phonenumbers.parse(phone).country_code or 0)
