"""How long a clue takes: from Mr. X's webhook until Twilio has it for the last dispatcher."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.load import post, post_together, webhook
from benchmarks.parties import PAIRS, hand_in, seated
from benchmarks.rig import Row, real_stack, settle, start_baseline, start_baseline_web
from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.channels.twilio import make_client

IDLE_ROUNDS = 9
GAMES_AT_ONCE = 50
CROWD_ROUNDS = 3
WORKERS = 2  # on both sides
PACED_ROUNDS = 3
WAITING_CHAT = 30
SEND_RATE = 1


def unpaced() -> Iterator[Row]:
    with real_stack(workers=WORKERS) as stack:
        ours, tutorial = stack.ports[0], start_baseline_web(stack, "tutorial", "web")
        for _ in range(WORKERS):
            start_baseline(stack, "tutorial", "worker")
        for port in (ours, tutorial):
            _robberies(stack, port, WORKERS)  # so that neither is timed while it starts up

        rounds = [
            (_api_call(stack), _robberies(stack, ours, 1), _robberies(stack, tutorial, 1))
            for _ in range(IDLE_ROUNDS)
        ]
        call, idle, theirs = map(median, zip(*rounds, strict=True))
        figures = f"{_ms(idle)}; one API call {_ms(call)}; tutorial {_ms(theirs)}"
        yield Row("A clue, idle", figures, idle / call, "API calls", at_most=1.25)

        crowded = median(_robberies(stack, ours, GAMES_AT_ONCE) for _ in range(CROWD_ROUNDS))
        theirs = _robberies(stack, tutorial, GAMES_AT_ONCE)
        measure = f"A clue, {GAMES_AT_ONCE} games at once"
        figures = f"{_ms(crowded)}; tutorial {_ms(theirs)}"
        yield Row(measure, figures, theirs / crowded, "times faster", at_least=20)


def paced() -> Iterator[Row]:
    seconds, slots = map(median, zip(*(_behind_chat() for _ in range(PACED_ROUNDS)), strict=True))
    measure = f"A clue, paced, behind {WAITING_CHAT} chat texts"
    figures = f"{_ms(seconds)}; its own slots {_ms(slots)}"
    yield Row(measure, figures, seconds / slots, "times", at_most=1.5)


def _robberies(stack, port: int, games: int) -> float:
    """The median wait, after the declaration that sends a text to all eight players."""
    parties = seated(games, stack.redis)
    lanes = [[webhook(stack, party.turn()[0])] for party in parties]
    began = time.time()
    post_together(port, lanes)
    waits = [max(clue.at for clue in _clues(stack, party, turn=1)) - began for party in parties]
    settle(stack)
    return median(waits)


def _behind_chat() -> tuple[float, float]:
    """The worst moment: a chat text has only just taken the number's slot."""
    with real_stack(SEND_RATE) as stack:
        [party] = seated(1, stack.redis, played=1)
        names = [*PAIRS, *PAIRS.values()]
        remark = "is how many pigeons I have counted here, and none of them is wearing yellow"
        chat = (party.text(names[n % 8], f"{n + 100} {remark}") for n in range(WAITING_CHAT + 1))
        hand_in(stack.services, chat)  # each too long to share a segment with another
        request = webhook(stack, party.turn()[0])
        first = stack.twilio.wait_until(stack.twilio.traffic)[0]
        assert remark in first.body, first.body
        began = time.time()
        post(stack.ports[0], request)
        clues = _clues(stack, party, turn=2)
        slots = sum(segments(clue.body) for clue in clues) / SEND_RATE
        return max(clue.sent_at for clue in clues) - began, slots


def _clues(stack, party, turn: int):
    return [stack.twilio.wait_for(desk, f"urn {turn}", timeout=120) for desk in party.desks]


def _api_call(stack) -> float:
    twilio = stack.twilio
    client = make_client(twilio.account.sid, twilio.account.auth_token, twilio.url)
    for _ in range(2):  # the first opens the connection
        began = time.perf_counter()
        client.messages.create(to="+14165550199", from_=twilio.numbers[0], body="Test")
    return time.perf_counter() - began


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
