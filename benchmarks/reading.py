"""How well and how fast texts are read.

python -m benchmarks.reading [LABELLED.jsonl]

Exits 1 if any text is misread, if under 95% of commands are understood, or past 20 ms for a text.
"""

import sys
from collections import Counter
from itertools import product
from time import process_time
from timeit import repeat

from benchmarks.corpus.scoring import CORPUS, Outcome, drew_a_reply, load, score
from benchmarks.corpus.views import seen_by
from scotland_yard_sms.language.reading.reader import read
from scotland_yard_sms.language.reading.terms.analysis import LONGEST_COMMAND
from scotland_yard_sms.language.reading.words import words_of
from scotland_yard_sms.rules.commands import Order
from scotland_yard_sms.rules.limits import MAX_TEXT

# Each is repeated to fill a text, so as to load one stage as heavily as it can be.
AWKWARD = (
    *("at 4 ", "4 ", "4,", "stop 4 ", "im at 4 ", "black ticket to 4 ", "9", "forty seven "),
    *("bus ", "bus x2 ", "1 bus 2 "),
    *("king spadina ", "quens spadna colege ", "zxqvw ", "a", "Mary ", "he won "),
    *("🚇", "👍🏽", "漢", "ﷺ", "é"),
    *("'a ", '"', "\n.", " ", "(", ":-", "a.", "sent from ", "join ", "ok ", "and now "),
    *("zx 4 ", "bus zx ", "zx bus 2 x ", "would you ", "where ", "stuck zx ", "ar "),
    *("stop ", ", AT 4", ", quens spadna"),
)
OPENINGS = ("", "at ", "declare ", "pair ", "close ", "join x ", "AT 4", 'Edited to "at ')


def report_scores(path):
    outcomes, chat, acted = Counter(), [], 0
    for sample in load(path):
        outcome, commands = score(sample)
        outcomes[outcome] += 1
        if sample["means"]["act"] == "chat":
            chat.append(drew_a_reply(commands))
        acted += outcome is Outcome.MISREAD and any(isinstance(each, Order) for each in commands)
        if outcome in (Outcome.MISREAD, Outcome.MISSED, Outcome.KEPT_BACK):
            print(f"{outcome.name:8}{sample['role']}: {sample['text']!r}\n{'':10}{commands}")
    print(f"\n{outcomes.total()} texts")
    for outcome in Outcome:
        print(f"{outcomes[outcome]:6} {outcome}")
    print(f"{acted:6} of those acted on the game")
    understood = outcomes[Outcome.AT_ONCE] + outcomes[Outcome.OFFERED]
    commands = understood + outcomes[Outcome.MISSED]
    print(f"{understood / max(commands, 1):6.1%} of commands understood, at once or by an offer")
    print(f"{sum(chat) / max(len(chat), 1):6.1%} of {len(chat)} chat texts drew a reply")
    return not outcomes[Outcome.MISREAD] and understood >= 0.95 * commands


def report_times():
    usual = milliseconds("at 47", seen_by("Xavier"))
    views = [seen_by(name) for name in ("Xavier", "Sam")]
    worst, text = max(
        (milliseconds(text, view), text)
        for opening, piece, view in product(OPENINGS, AWKWARD, views)
        for text in fillings(opening, piece)
    )
    print(f"\n'at 47' reads in {usual:.2f} ms")
    print(
        f"The slowest text reads in {worst:.1f} ms, {worst / usual:.0f} times that: {text[:30]!r}"
    )
    return worst < 20


def fillings(opening, piece):
    """A full text, and shorter ones that are still few enough words to be a command."""
    yield (opening + piece * MAX_TEXT)[:MAX_TEXT]
    for length in (LONGEST_COMMAND - 2, LONGEST_COMMAND // 2, LONGEST_COMMAND // 4):
        yield opening + piece * (length // max(len(words_of(piece * 2)) // 2, 1))


def milliseconds(text, view):
    return 1000 * min(repeat(lambda: read(text, view), timer=process_time, number=1, repeat=2))


if __name__ == "__main__":
    accurate, quick = report_scores(sys.argv[1] if sys.argv[1:] else CORPUS), report_times()
    sys.exit(not (accurate and quick))
