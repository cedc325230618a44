"""How long a clue takes: from Mr. X's webhook until Twilio has it for the last dispatcher."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.load import post, webhook
from benchmarks.parties import DETECTIVES, PAIRS, hand_in, seated
from benchmarks.rig import Row, real_stack, settle
from scotland_yard_sms.channels.sms.segments import segments
from scotland_yard_sms.channels.twilio import make_client

IDLE_ROUNDS = 9
PACED_ROUNDS = 3
WAITING_CHAT = 30
SEND_RATE = 1
# Too long to share a segment with another.
REMARK = "is how many pigeons I have counted here, and none of them is wearing yellow"


def unpaced() -> Iterator[Row]:
    with real_stack() as stack:
        robbery(stack)  # so that nothing is timed while it opens its connections
        rounds = [(_api_call(stack), robbery(stack)) for _ in range(IDLE_ROUNDS)]
    call, idle = map(median, zip(*rounds, strict=True))
    figures = f"{ms(idle)}; one API call {ms(call)}"
    yield Row("A clue, idle and unpaced", figures, idle / call, "API calls", at_most=1.5)


def paced() -> Iterator[Row]:
    for behind, setup, target in (
        (f"behind {WAITING_CHAT} chat texts", _own_chat, 1.1),
        ("while another game floods", _another_games_flood, 1.5),
    ):
        rounds = (_paced_clue(setup) for _ in range(PACED_ROUNDS))
        seconds, slots = map(median, zip(*rounds, strict=True))
        figures = f"{ms(seconds)}; its own slots {ms(slots)}"
        yield Row(f"A clue, paced, {behind}", figures, seconds / slots, "times", at_most=target)
    seconds = median(_behind_team_chat() for _ in range(PACED_ROUNDS))
    measure = f"A partner's text, paced, behind {WAITING_CHAT} team texts"
    yield Row(measure, ms(seconds), seconds * SEND_RATE, "slots", at_most=3)


def robbery(stack) -> float:
    """The wait after the declaration that sends a text to all eight players."""
    [party] = seated(1, stack.redis)
    request = webhook(stack, party.turn()[0])
    began = time.time()
    post(stack.ports[0], request)
    wait = max(clue.at for clue in _clues(stack, party, turn=1)) - began
    settle(stack)
    return wait


def _paced_clue(setup) -> tuple[float, float]:
    """The worst moment: another text has only just taken the number's slot."""
    with real_stack(SEND_RATE) as stack:
        [party] = seated(1, stack.redis, played=1)
        request = webhook(stack, party.turn()[0])
        setup(stack, party)
        began = time.time()
        post(stack.ports[0], request)
        clues = _clues(stack, party, turn=2)
        slots = sum(segments(clue.body) for clue in clues) / SEND_RATE
        return max(clue.sent_at for clue in clues) - began, slots


def _own_chat(stack, party) -> None:
    names = [*PAIRS, *PAIRS.values()]
    chat = (party.text(names[n % 8], f"{n + 100} {REMARK}") for n in range(WAITING_CHAT + 1))
    hand_in(stack.services, chat)
    _next_send(stack)


def _another_games_flood(stack, _) -> None:
    """The longest texts that there are, after the alarms that go with the first of them."""
    [other] = seated(1, stack.redis, played=1)
    words = " ".join([REMARK] * 6)
    flood = (f"{keyword} {n} {words}" for keyword in ("SOS", "TEAM") for n in range(50))
    hand_in(stack.services, (other.text(DETECTIVES[0], body) for body in flood))
    stack.twilio.wait_for(other.desks[0], "SOS from")
    while segments(_next_send(stack).body) < 2:
        pass


def _behind_team_chat() -> float:
    with real_stack(SEND_RATE) as stack:
        [party] = seated(1, stack.redis, played=1)
        chat = (party.text(DETECTIVES[n % 3], f"TEAM {n} {REMARK}") for n in range(WAITING_CHAT))
        hand_in(stack.services, chat)
        request = webhook(stack, party.text(DETECTIVES[0], "HES HERE"))
        _next_send(stack)
        began = time.time()
        post(stack.ports[0], request)
        return stack.twilio.wait_for(party.desks[0], "HES HERE", timeout=120).sent_at - began


def _next_send(stack):
    so_far = len(stack.twilio.traffic())
    return stack.twilio.wait_until(lambda: stack.twilio.traffic(so_far))[0]


def _clues(stack, party, turn: int):
    return [stack.twilio.wait_for(desk, f"urn {turn}", timeout=120) for desk in party.desks]


def _api_call(stack) -> float:
    twilio = stack.twilio
    client = make_client(twilio.account.sid, twilio.account.auth_token, twilio.url)
    for _ in range(2):  # the first opens the connection
        began = time.perf_counter()
        client.messages.create(to="+14165550199", from_=twilio.numbers[0], body="Test")
    return time.perf_counter() - began


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
