"""Webhooks a second, and what the processes weigh afterwards."""

from collections.abc import Iterator
from statistics import median

import requests

from benchmarks.load import post_together, webhook
from benchmarks.parties import MR_X, seated
from benchmarks.rig import Row, real_stack, resident_megabytes, start_baseline_web
from scotland_yard_sms.language.wording.terms import kit_path, map_path

CLIENTS = 16
GAMES = 5 * CLIENTS
ROUNDS = 5


def webhooks() -> Iterator[Row]:
    """With the default settings: the worker paces its texts, and Redis syncs every move."""
    with real_stack(send_rate=1) as stack:
        floor_port = start_baseline_web(stack, "floor")
        parties = seated(GAMES, stack.redis, turns=12)
        rounds = []
        for _ in range(1 + ROUNDS):  # the first warms both up
            lanes = [
                [webhook(stack, text) for party in parties[n::CLIENTS] for text in party.turn()]
                for n in range(CLIENTS)
            ]
            texts = sum(map(len, lanes))
            rounds.append([texts / post_together(p, lanes) for p in (stack.ports[0], floor_port)])
        views = [stack.queries.view(party.phones[MR_X]) for party in parties]
        assert {view.secrets.turn for view in views} == {2 + ROUNDS}, "some moves were refused"
        ours, floor = map(median, zip(*rounds[1:], strict=True))
        figures = f"{ours:,.0f}; floor {floor:,.0f}"
        yield Row("Webhooks a second", figures, ours / floor, "of the floor", at_least=0.2)

        for path in (map_path(views[0]), kit_path(views[0])):
            requests.get(stack.url + path, timeout=60).raise_for_status()
        web, worker = resident_megabytes(stack.web[0]), resident_megabytes(stack.worker[0])
        figures = f"web {web:.0f} MB, worker {worker:.0f} MB"
        yield Row("Resident memory of a process", figures, max(web, worker), "MB", at_most=120)
