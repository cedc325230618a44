import pytest

from scotland_yard_sms.games.messages import Channel
from scotland_yard_sms.wiring import assemble
from tests.settings import NUMBER, settings_for
from tests.voice.smalltown import chase_in
from tests.webhooks.signing import signed_post
from webhooks.app import create_app

PHONE = "+15551234567"


@pytest.fixture
def taken():
    """The inputs that the referee was handed."""
    return []


@pytest.fixture
def post(redis, redis_url, taken):
    services = assemble(settings_for(redis_url))
    services.referee.take = lambda input, _: taken.append(input)
    client = create_app(services).test_client()

    def post(**fields):
        form = {"MessageSid": "SM1", "From": PHONE, "To": NUMBER, "Body": "AT 47"} | fields
        return signed_post(client, "/sms", {k: v for k, v in form.items() if v is not None})

    return post


def says_nothing(answer):
    return (answer.status_code, answer.mimetype, answer.text) == (200, "text/xml", "<Response/>")


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ({}, "AT 47"),
        ({"Body": " café 🚇\n"}, " café 🚇\n"),
        ({"From": f"rcs:{PHONE}", "To": f"rcs:{NUMBER}"}, "AT 47"),
        ({"Body": "", "NumMedia": "0"}, ""),
        ({"Body": None}, ""),
        ({"Body": "x" * 5000}, "x" * 1600),
    ],
)
def test_a_text_reaches_the_referee(post, taken, fields, body):
    assert says_nothing(post(**fields))
    [text] = taken
    assert (text.id, text.sender, text.number, text.words) == ("SM1", PHONE, NUMBER, body)
    assert text.channel is Channel.TEXT


@pytest.mark.parametrize(
    "fields",
    [
        {"From": "54321"},
        {"From": "anonymous"},
        {"From": None},
        {"From": f"whatsapp:{PHONE}"},
        {"From": NUMBER},
        {"To": "+14165550199"},
        {"To": None},
        {"Body": "HELP", "OptOutType": "HELP"},
    ],
)
def test_what_is_not_for_the_game_is_accepted_and_dropped(post, taken, fields):
    assert says_nothing(post(**fields))
    assert taken == []


@pytest.mark.parametrize("sid", [None, "", "S" * 65])
def test_a_text_that_could_not_be_told_from_its_repeat_is_refused(post, taken, sid):
    assert post(MessageSid=sid).status_code == 400
    assert taken == []


@pytest.fixture
def chase(redis):
    return chase_in(redis)


def test_yes_that_twilio_took_for_an_opt_in_is_chat_from_a_player_who_never_stopped(chase):
    chase.sms("Dee", Body="yes", OptOutType="START")
    assert chase.messages() == {"Ana": ["Dee says: yes"]}


def test_twilios_keywords_count_in_whatever_language_the_account_has_them(chase):
    chase.sms("Dee", Body="Basta", OptOutType="STOP")
    assert chase.view("Dee").me.opted_out
    assert "Dee" not in chase.messages()
    chase.sms("Dee", Body="Oui", OptOutType="START")
    assert not chase.view("Dee").me.opted_out


@pytest.mark.parametrize("caption", ["", "this is the door I mean"])
def test_the_sender_of_a_picture_or_location_card_is_told_that_it_was_not_passed_on(chase, caption):
    chase.sms("Dee", Body=caption, NumMedia="1", MediaContentType0="text/vcard")
    messages = chase.messages()
    assert "cannot be passed on" in messages.pop("Dee")[0]
    assert messages == ({"Ana": [f"Dee says: {caption}"]} if caption else {})
