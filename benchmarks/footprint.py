"""What the processes of `serve` weigh once they have worked. It reads /proc, so it needs Linux."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.parties import MR_X, ORGANIZER, Party
from benchmarks.rig import API_SECONDS, Row
from config.settings import parse_settings
from scotland_yard_sms.language.wording.terms import kit_path, map_path
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from scotland_yard_sms.wiring import assemble
from tests.processes import Command, eventually, free_port, process_tree, variables_for

GAMES = 5


def of_serve() -> Iterator[Row]:
    parties, port = [Party() for _ in range(GAMES)], free_port()
    given = {
        "PORT": str(port),
        "PUBLIC_URL": f"http://127.0.0.1:{port}",
        "ORGANIZERS": ",".join(party.phones[ORGANIZER] for party in parties),
        "WORKERS": "",  # the default
    }
    with (
        TemporaryDirectory() as folder,
        StandIn(latency=API_SECONDS) as twilio,
        Command("serve", Path(folder), **given, **variables_for(twilio)) as serve,
    ):
        twilio.point_at(serve.url)
        eventually(lambda: serve.health() == 200)
        _play(assemble(parse_settings(serve.variables)), twilio, parties)
        sizes = [megabytes(pid) for pid in process_tree(serve.pid)]
    largest, total = max(size["Rss"] for size in sizes), sum(size["Pss"] for size in sizes)
    yield Row("Resident memory of a process", "the largest", largest, "MB", at_most=120)
    parts = sorted((size["Pss"] for size in sizes if size["Pss"] >= 1), reverse=True)
    figures = " + ".join(f"{part:.0f}" for part in parts)
    yield Row("All of `serve`, as proportional set size", figures, total, "MB", at_most=500)


def _play(services, twilio, parties) -> None:
    """A turn of each game, then a map and a printable kit."""
    for party in parties:
        for texts in (party.lobby(services), party.turn()):
            for text in texts:
                twilio.text(text.sender, text.body)
                eventually(lambda: not services.timekeeper().waiting)
    eventually(services.outbox.is_empty, 120)
    view = services.queries.view(parties[0].phones[MR_X])
    for path in (map_path(view), kit_path(view)):
        requests.get(services.settings.public_url + path, timeout=60).raise_for_status()


def megabytes(pid: int) -> dict[str, float]:
    sizes = re.findall(r"^(\w+): +(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
    return {name: int(kilobytes) / 1000 for name, kilobytes in sizes}
