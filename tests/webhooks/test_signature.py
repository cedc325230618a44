import re

import pytest
from flask import Request
from werkzeug.datastructures import MultiDict

from scotland_yard_sms.wiring import assemble
from tests.settings import NUMBER, ORGANIZER, settings_for
from tests.webhooks.signing import signature, signed_post
from webhooks.app import LARGEST_REQUEST, create_app
from webhooks.guards import is_signed

NEW_GAME = {"MessageSid": "SM1", "From": ORGANIZER, "To": NUMBER, "Body": "NEW GAME"}
SMS = "https://game.example/sms"
CALL = {
    "CallSid": "CA1234567890ABCDE",
    "Caller": "+14158675309",
    "Digits": "1234",
    "From": "+14158675309",
    "To": "+18005551212",
}
REPEATS = MultiDict(
    [("Sid", "CA123"), ("SidAccount", "AC123")] + [("Digits", n) for n in ("5678", "1234", "1234")]
)


@pytest.fixture
def client(redis, redis_url):
    return create_app(assemble(settings_for(redis_url))).test_client()


@pytest.mark.parametrize(
    ("origin", "form", "expected"),
    [  # from the SDK's own tests
        ("https://mycompany.com", CALL, "RSOYDt4T1cUTdK1PDd93/VVr8B8="),
        ("https://mycompany.com", CALL, "kvajT1Ptam85bY51eRf/AJRuM3w="),  # signed with :443
        ("https://mycompany.com:8443", CALL, "RSOYDt4T1cUTdK1PDd93/VVr8B8="),  # calls drop it
        ("http://mycompany.com:1234", CALL, "Zmvh+3yNM1Phv2jhDCwEM3q5ebU="),
        ("https://mycompany.com", REPEATS, "IK+Dwps556ElfBT0I3Rgjkr1wJU="),
    ],
)
def test_twilios_published_signatures_pass_with_their_token_alone(origin, form, expected):
    request = Request.from_values(
        "/myapp.php?foo=1&bar=2", method="POST", data=form, headers={"X-Twilio-Signature": expected}
    )
    assert is_signed(request, origin, "12345")
    assert not is_signed(request, origin, "12346")


def test_every_route_is_guarded_unless_it_only_reads(client, redis):
    guarded = set()
    for rule in client.application.url_map.iter_rules():
        methods = rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint.partition(".")[0] in ("pages", "assets", "health", "ping"):
            assert methods == {"GET"}, rule
            continue
        path = re.sub(r"<.*?>", "1", rule.rule)
        if rule.endpoint.startswith("play."):
            elsewhere = {"Origin": "https://other.example"}
            assert methods == {"GET"} or client.post(path, headers=elsewhere).status_code == 403
            continue
        for method in methods:
            assert client.open(path, method=method, data=NEW_GAME).status_code == 403, rule
        guarded.add(path.split("/")[1])
    assert guarded == {"sms", "status", "voice"}
    assert redis.keys() == []


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"X-Twilio-Signature": ""},
        {"X-Twilio-Signature": "é" * 28},
        signature(SMS, NEW_GAME, token=""),
        signature(SMS, NEW_GAME, token="another"),
        signature(SMS, NEW_GAME | {"Body": "STATUS"}),
        signature(SMS + "/", NEW_GAME),
        signature("http://game.example/sms", NEW_GAME),
        signature("http://localhost/sms", NEW_GAME),
        signature("https://other.example/sms", NEW_GAME)
        | {"Host": "other.example", "X-Forwarded-Proto": "https"},
        {"Host": "game.example:port"},
    ],
)
def test_a_forged_request_is_refused_and_changes_nothing(client, redis, headers):
    assert client.post("/sms", data=NEW_GAME, headers=headers).status_code == 403
    assert redis.keys() == []


def test_a_request_is_judged_by_the_public_url_and_not_by_how_it_arrived(client, redis):
    arriving = "http://127.0.0.1:8000/sms"
    assert client.post(arriving, data=NEW_GAME, headers=signature(SMS, NEW_GAME)).status_code == 200
    assert redis.keys() != []


@pytest.mark.parametrize("query", ["m=bus%2Csubway", "a=caf%C3%A9", "a=%3A%7E", "a=%2B%20+"])
def test_escapes_spaces_and_empty_fields_are_checked_as_they_were_sent(client, query):
    form = NEW_GAME | {"Body": " café 🚇\n", "FromCity": ""}
    assert signed_post(client, f"/sms?{query}", form).status_code == 200


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (b'{"Body": "AT 47"}', "application/json"),
        (b"Body=\xff\xfe%ff", "application/x-www-form-urlencoded"),
        (b"--x\r\nnonsense", "multipart/form-data; boundary=x"),
    ],
)
def test_a_body_that_twilio_would_not_send_is_refused(client, body, kind):
    answer = client.post("/sms?bodySHA256=0", data=body, content_type=kind)
    assert answer.status_code == 403


def test_the_longest_text_fits_and_a_larger_request_does_not(client):
    assert signed_post(client, "/sms", NEW_GAME | {"Body": "🚇" * 1600}).status_code == 200
    assert signed_post(client, "/sms", {"Body": "x" * LARGEST_REQUEST}).status_code == 413
