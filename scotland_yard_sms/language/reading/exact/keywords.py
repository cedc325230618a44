"""Reads the carriers' keywords and those that a message follows, and lists the bare forms."""

import re
from itertools import islice

from scotland_yard_sms.language.reading.grammar import ALARMS, DISTRESS
from scotland_yard_sms.language.reading.terms.people import (
    called,
    longest_name,
    name_words,
    nearly_called,
)
from scotland_yard_sms.language.reading.words import Words, bare, mentions, plain_name, words_of
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands import Command, Doubt, Unclear
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import HUNTERS

# The catalogue's forms that need nothing after their keyword.
BARE_FORMS: dict[Words, Command] = {
    words_of(form.keyword): cmd.given_by(kind, form)
    for kind, form in cmd.catalogue()
    if (form.typed == form.keyword or kind in (cmd.Black, cmd.Shootout))
    and not issubclass(kind, cmd.Entrance | cmd.Sos)
}
# Twilio acts on these itself, and tells the sender so, but only if one is the whole text.
_TWILIOS = ("stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout")
_OPT_OUT = re.compile(
    "|".join(_TWILIOS) + r"|stop all|opt out|arret[te]?|(please )?stop (texting|messaging) me"
)
_NEARLY_OPT_OUT = re.compile(
    r"((please|pl[sz]|just|i want to) )*"
    r"(stop ?(all)?|unsubscribe( me)?|opt (me )?out|arret[te]?|no more(?= texts| messages))"
    r"( (please|pl[sz]|now|stop|thanks|thank you|thx|svp|(texting|messaging|sending)( me)?"
    r"|((all|the|these|your) )*(texts|messages)))*"
)
_OPT_IN = frozenset({"start", "unstop"})
_HELP = frozenset({"help", "info", "aide", "help ?", "info ?"})
_MEET = re.compile(r"\s*set\s+meet(ing)?\b[\s:]*(?P<words>.*)", re.IGNORECASE | re.DOTALL)
# "All the best!" is for everyone too, and makes no sense without its first word.
_ALL_AS_A_WORD = re.compile(
    r"[Aa]ll (the|of|my|your|our|these|those|aboard|clear|done|good|here|ok|okay|right|set)\b"
)
_MESSAGE = re.compile(
    r"[\s@\"“]*(?P<keyword>team|all|organi[sz]er|tell|rename|s\.?o\.?s|🆘)(?![\w'’?])(?P<colon>:(?![-()]))?"
    r"[\s:,.!\"”-]*(?P<words>.*)",
    re.IGNORECASE | re.DOTALL,
)


def read_keyword(body: str, words: Words, view: View | None) -> Command | None:
    """Reads STOP, START or HELP, or what is nearly one of them."""
    phrase = " ".join(bare(words))
    if _OPT_OUT.fullmatch(phrase):
        return cmd.OptOut(in_doubt=body.strip().lower() not in _TWILIOS)
    if _NEARLY_OPT_OUT.fullmatch(phrase):
        return Unclear(Doubt.HOW_TO_OPT_OUT)
    if phrase in _OPT_IN or (phrase == "yes" and (view is None or view.me.opted_out)):
        return cmd.OptIn()
    return cmd.Ask(cmd.Topic.COMMANDS) if view and phrase in _HELP else None


def read_message(text: str, view: View) -> Command | None:
    """Reads TEAM, ALL, TELL, ORGANIZER, SOS, RENAME or SET MEET, with the rest as typed.

    In small letters, "sos" acts only alone or with a word of trouble.
    """
    if meet := _MEET.match(text):
        # It goes into our own texts, where quotation marks mean an offer.
        words = " ".join(re.sub('["“”]', "", meet["words"]).split()).rstrip(".")
        if words.lower() in ("off", "none"):
            return cmd.Set(meet="")
        return cmd.Set(meet=words) if words else Unclear(Doubt.HOW_TO_SET)
    if not (found := _MESSAGE.match(text)):
        return None
    keyword, words = found["keyword"], found["words"]
    if keyword[0] in "sS🆘":
        # "sos im late" is an apology. As chat it is still urgent, so its sender is told what to do.
        meant = keyword.lower() != "sos" or keyword.isupper() or not words
        return cmd.Sos(words) if meant or mentions(words_of(words), ALARMS | DISTRESS) else None
    return _talk(found, view) if text[0] not in '"“' and _is_a_keyword(found, view) else None


def _talk(found: re.Match[str], view: View) -> Command:
    keyword, words, text = found["keyword"], found["words"], found.string
    if not words:
        return Unclear(Doubt.NO_MESSAGE, (keyword.upper(),))
    if _may_be_for_his_partner(found, view):
        return Unclear(Doubt.NEEDS_A_COLON)
    match keyword.lower():
        case "rename":
            return _rename(words, view)
        case "team":
            return cmd.Team(words)
        case "all":
            return cmd.Announce(text if _ALL_AS_A_WORD.match(text) else words)
        case "tell":
            return _tell(words, view)
    return cmd.ToOrganizer(words)


def _is_a_keyword(found: re.Match[str], view: View) -> bool:
    """Whether a first word such as "all" or "tell" is meant as a keyword.

    One that crosses sides needs capitals or a colon, unless the sender is on neither. "All aboard
    at Queen" and "tell Dee nothing", from Mr. X, must reach only his dispatcher.
    """
    keyword = found["keyword"].lower()
    if keyword in ("tell", "rename") and not view.organizing:
        return False
    if keyword == "team" or found["colon"] or (view.organizing and not view.me.playing):
        return True
    is_shouting = keyword == "all" and not view.organizing and found["words"].isupper()
    return found["keyword"].isupper() and not is_shouting


def _may_be_for_his_partner(found: re.Match[str], view: View) -> bool:
    """Whether a text may be a secret typed all in capitals: "TELL DEE I AM AT 5"."""
    to_a_hunter = {"TELL": True, "ORGANIZER": view.seat(view.organizer).role in HUNTERS}
    is_shouted = found.string.isupper() and ":" not in found.string
    return bool(view.secrets and is_shouted and to_a_hunter.get(found["keyword"]))


def _tell(words: str, view: View) -> Command:
    if not (named := _after_a_name(words, view)):
        near = nearly_called(words_of(words)[:1], view)
        return Unclear(Doubt.WHICH_PLAYER, tuple(seat.name for seat in near))
    name, rest = named
    return cmd.Tell(name, rest) if rest else Unclear(Doubt.NO_MESSAGE, (f"TELL {name}",))


def _rename(words: str, view: View) -> Command:
    name, rest = _after_a_name(words, view) or ("", "")
    new_name = plain_name(re.sub(r"(?i)^(to|as) ", "", rest))
    return cmd.Rename(name, new_name) if new_name else Unclear(Doubt.HOW_TO_RENAME)


def _after_a_name(text: str, view: View) -> tuple[str, str] | None:
    """The player with the longest name that starts the text, and the rest as it was typed."""
    ends = [each.end() for each in islice(re.finditer(r"[^\s:,]+", text), longest_name(view))]
    for end in reversed(ends):
        if len(seats := called(name_words(text[:end]), view)) == 1:
            return seats[0].name, text[end:].lstrip(" :,-\n")
    return None
