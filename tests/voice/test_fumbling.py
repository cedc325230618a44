"""Whatever callers press or say, in whatever state of play, they get a sentence and a way on."""

import re
from random import Random

from tests.game import PLAYERS
from tests.seeds import seeds
from tests.voice.smalltown import STOPS

SPEECH = (
    *("yes", "no", "back", "status", "declare", "undo", "black", "rock"),
    *("I won", "dispute", "Marco"),
    *("at 47 then 48", "at 2 declare subway subway bus", "bus bus bus", "stuck at Union", "um"),
    *("Kim tag", "Dee HQ", "shootout won Kim", "SOS I fell", "caught", "call my partner"),
)


def fumble(call, random):
    if call.ringing:
        return call.finish_dial(random.choice(["busy", "completed"]))
    if call.takes_speech and random.random() < 0.25:
        return call.say(random.choice(SPEECH))
    if "To confirm" in call.heard:
        return call.press(random.choice("211" if "ends the game" not in call.heard else "2"))
    if "pound" in call.heard:
        return call.press(f"{random.choice(list(STOPS))}#")
    if "three modes" in call.heard:
        return call.press("".join(random.choices("1223", k=3)))
    return call.press(random.choice("1112234444567890*#"))


@seeds(3, quick=1)
def test_any_keys_or_words_get_a_whole_answer(robbery, seed):
    random = Random(seed)
    for _ in range(20):
        call = robbery.call(random.choice([*PLAYERS[:7], "Sam", "Sam", "Priya", "Olga"]))
        for _ in range(10):
            was_ringing, heard = call.ringing, fumble(call, random)
            if call.over:
                assert was_ringing or heard.endswith("Goodbye.")
                break
            assert heard.endswith(".")
            assert not re.search(r"\bNone\b| [.,:]|[.,:][.,]", heard)
