import re

import pytest

from benchmarks.corpus.views import TORONTO, seen_by
from scotland_yard_sms.kit import roles
from scotland_yard_sms.kit.occasion import Occasion
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.rules.commands import Guess, Say, Unclear
from scotland_yard_sms.rules.state import Options

OCCASION = Occasion(TORONTO, Options(TORONTO.hq), None, None)
FILLED_IN = {
    "stop": "47",
    "stops or line": "47",
    "3 modes": "bus bus bus",
    "agent": "Dee",
    "dispatcher": "Priya",
    "name": "Marco",
    "code": "MAPLE",
    "text": "lunch",
    "number": "6",
    "seconds": "60",
    "minutes": "10",
}


@pytest.mark.parametrize(
    ("card", "player"),
    [
        (roles.MR_X, "Xavier"),
        (roles.X_DISPATCHER, "Wanda"),
        (roles.DETECTIVE, "Dee"),
        (roles.DISPATCHER, "Priya"),
        (roles.ORGANIZER, "Olive"),
    ],
)
def test_every_text_on_a_card_is_read_at_once_as_a_command(card, player):
    for form in ", ".join(roles.texts(card.who, OCCASION)).split(", "):
        text = re.sub("<(.+?)>", lambda blank: FILLED_IN[blank[1]], form)
        (command,) = read(text, seen_by(player))
        assert not isinstance(command, Guess | Say | Unclear), text
