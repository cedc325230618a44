"""Turns a mention into commands, by the name of its rule's act."""

from collections.abc import Callable

from msgspec.structs import replace

from scotland_yard_sms.language.reading.exact.keywords import BARE_FORMS
from scotland_yard_sms.language.reading.free import plans, reports
from scotland_yard_sms.language.reading.free.mention import Mention, Reading
from scotland_yard_sms.rules.commands import (
    AboutDetective,
    Ask,
    Command,
    Doubt,
    Throw,
    Topic,
    Unclear,
)


def act_on(mention: Mention) -> Reading:
    if reader := READERS.get(mention.rule.act):
        return reader(mention)
    command = COMMANDS[mention.rule.act]
    if isinstance(command, AboutDetective):
        command = replace(command, detective=mention.detective)
    return Reading((command,))


def _throw(mention: Mention) -> Reading:
    hands = {term.hand for term in mention.text if term.hand}
    if len(hands) > 1:
        return Reading((Unclear(Doubt.WHICH_HAND),))
    # A throw binds, and a dispatcher's may be only advice.
    return Reading((Throw(hands.pop(), mention.detective),), not mention.at_a_desk)


# The acts whose commands depend on the words of the phrase.
READERS: dict[str, Callable[[Mention], Reading]] = {
    "at": reports.arrival,
    "stops": reports.bare_stops,
    "hinted_stop": reports.hinted_stop,
    "disowned": reports.disowned,
    "correct": reports.correction,
    "amend": reports.amendment,
    "rather": reports.rather,
    "hq": reports.at_hq,
    "still_here": reports.still_here,
    "go": reports.destination,
    "black": plans.black,
    "stuck": plans.stuck,
    "astray": plans.astray,
    "declare": plans.declaration,
    "modes": plans.bare_modes,
    "hinted_modes": plans.hinted_modes,
    "same": plans.same_again,
    "throw": _throw,
}
# Any other act is named for its exact form, as `shootout_won` is, or for a question or a doubt.
COMMANDS: dict[str, Command] = {
    **{"_".join(keyword): command for keyword, command in BARE_FORMS.items()},
    **{topic: Ask(topic) for topic in Topic},
    **{doubt: Unclear(doubt) for doubt in Doubt},
}
