import time

import pytest

from scotland_yard_sms.channels.sms import text_list
from scotland_yard_sms.simulator.twilio.stand_in import StandIn
from tests.outages.server import Server
from workers import catch_up


@pytest.fixture
def server(redis, monkeypatch):
    monkeypatch.setattr(text_list, "TRIES_A_PAGE", 1)
    monkeypatch.setattr(catch_up, "WEBHOOK_SECONDS", 0)
    with StandIn() as twilio, monkeypatch.context() as patches:
        server = Server(redis, twilio)
        patches.setattr(time, "time", lambda: server.now)
        server.start()
        yield server
