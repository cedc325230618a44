"""The stand-in's webhooks and keywords, as a server behind them finds them."""

from itertools import repeat
from queue import SimpleQueue
from threading import Thread
from types import SimpleNamespace

import pytest
from twilio.request_validator import RequestValidator
from werkzeug import Request, Response
from werkzeug.serving import make_server

from scotland_yard_sms.simulator.twilio.faults import Fault
from scotland_yard_sms.simulator.twilio.webhooks import sign
from tests.simulator.sdk import ANN, BOB, refusal, send

PUBLIC_URL = "https://game.example"


@pytest.fixture
def server(twilio):
    """Answers with each of `statuses` and then with 200, and keeps the forms that were signed."""
    server = SimpleNamespace(forms=SimpleQueue(), statuses=[])

    @Request.application
    def answer(request):
        url = PUBLIC_URL + request.environ["RAW_URI"]
        signature = request.headers["X-Twilio-Signature"]
        if RequestValidator(twilio.account.auth_token).validate(url, request.form, signature):
            server.forms.put(request.form)
        status = server.statuses.pop(0) if server.statuses else 200
        return Response("<Response/>", status, mimetype="text/xml")

    listener = make_server("127.0.0.1", 0, answer)
    Thread(target=listener.serve_forever, args=(0.01,)).start()
    twilio.tunnels[PUBLIC_URL] = repeat(f"http://127.0.0.1:{listener.port}")
    twilio.point_at(PUBLIC_URL)
    yield server
    listener.shutdown()


def test_signatures_match_the_example_in_twilios_documentation():
    phone = "+14158675310"
    form = {"CallSid": "CA1234567890ABCDE", "Caller": phone, "Digits": "1234", "From": phone}
    url = "https://example.com/myapp.php?foo=1&bar=2"
    assert sign("12345", url, form | {"To": "+18005551212"}) == "L/OH5YylLD5NRKLltdqwSvS0BnU="


def test_a_text_arrives_as_typed_and_passes_the_sdks_signature_check(twilio, server):
    twilio.point_at(PUBLIC_URL, "?m=bus%2Csubway#rc=2")
    text = twilio.text(ANN, " café 🚇\n")
    form = server.forms.get_nowait()
    assert (form["MessageSid"], form["From"], form["Body"]) == (text.sid, ANN, " café 🚇\n")
    assert text.webhook_statuses == (200,)


@pytest.mark.parametrize(
    ("overrides", "tries", "status"),
    [("", 1, 503), ("#rc=1&rp=5xx", 2, 503), ("#rc=5&rp=ct,5xx", 3, 200), ("#rc=5&rp=4xx", 1, 503)],
)
def test_an_error_is_retried_only_as_the_fragment_asks(twilio, server, overrides, tries, status):
    twilio.point_at(PUBLIC_URL, overrides)
    server.statuses = [503, 503]
    assert twilio.text(ANN, "AT 5").webhook_statuses == (status,)
    assert server.forms.qsize() == tries


def test_no_webhook_goes_to_a_host_that_is_not_named_as_loopback(twilio, server, monkeypatch):
    monkeypatch.setattr("scotland_yard_sms.simulator.twilio.webhooks.LOOPBACK", ("localhost",))
    assert twilio.text(ANN, "AT 5").webhook_statuses == (None,)
    assert server.forms.empty()


def test_a_webhook_can_be_doubled_or_lost(twilio, server):
    twilio.faults.script(Fault.DOUBLED_WEBHOOK, Fault.LOST_WEBHOOK)
    doubled, lost = twilio.text(ANN, "AT 5"), twilio.text(ANN, "AT 6")
    assert [server.forms.get_nowait()["MessageSid"] for _ in range(2)] == [doubled.sid] * 2
    assert server.forms.empty()
    assert twilio.account.messages[lost.sid].error_code == 11200


def test_callbacks_tell_of_delivery_or_of_its_failure(twilio, server):
    twilio.faults.undeliverable[BOB] = 30003
    for phone in (ANN, BOB):
        send(twilio, to=phone, status_callback=f"{PUBLIC_URL}/status/1")
    forms = [server.forms.get(timeout=5) for _ in range(4)]
    assert {(form["To"], form["MessageStatus"], form.get("ErrorCode")) for form in forms} == {
        (ANN, "sent", None),
        (ANN, "delivered", None),
        (BOB, "sent", None),
        (BOB, "undelivered", "30003"),
    }
    assert twilio.inbox(BOB) == []


def test_opting_out_blocks_sends_until_the_phone_opts_in_and_both_are_forwarded(twilio, server):
    twilio.text(ANN, "Cancel")
    assert refusal(twilio) == (400, 21610)
    twilio.text(ANN, "start")
    send(twilio)
    assert ["unsubscribed" in text for text in twilio.inbox(ANN)] == [True, False, False]
    assert [server.forms.get_nowait()["Body"] for _ in range(2)] == ["Cancel", "start"]


def test_only_a_whole_message_is_a_keyword_and_help_is_not_forwarded(twilio, server):
    twilio.text(ANN, "help")
    twilio.text(ANN, "Stop 47")
    assert server.forms.get_nowait()["Body"] == "Stop 47"
    assert len(twilio.inbox(ANN)) == 1
    assert send(twilio).status == "queued"
