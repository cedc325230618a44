"""What a check reports: a fact, how good or bad it is, and what to do about it."""

from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    GOOD = "ok"
    DOUBT = "note"
    FAULT = "FAIL"


@dataclass(frozen=True)
class Finding:
    grade: Grade
    fact: str
    fix: str = ""


def good(fact: str) -> Finding:
    return Finding(Grade.GOOD, fact)


def doubt(fact: str, fix: str) -> Finding:
    """A finding that does not stop a game, but is worth knowing first."""
    return Finding(Grade.DOUBT, fact, fix)


def fault(fact: str, fix: str) -> Finding:
    return Finding(Grade.FAULT, fact, fix)
