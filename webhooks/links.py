"""Reads a link as it may really arrive: retyped in capitals, or with punctuation stuck on."""

import re

# Our keys are plain letters, digits and hyphens, so whatever follows those is not part of a link.
_LINK = re.compile(r"/+[jkmorw](/+[a-z0-9-]+)+(\.pdf|\.svg)?", re.ASCII | re.IGNORECASE)


def tidied(path: str) -> str:
    """The path that was meant, given one whose percent signs have been decoded."""
    found = _LINK.match(path)
    return re.sub("/+", "/", found[0]).lower() if found else path
