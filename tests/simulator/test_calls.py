import pytest

from scotland_yard_sms.simulator.calls import BadTwiml, Call, Dialled

CALLER, NUMBER = "+14165550111", "+14165550100"


def ring(**pages):
    """A call to /first, on a server that holds these TwiML pages."""

    def webhook(url, form):
        return f"<Response>{pages[url.removeprefix('https://game.example/')]}</Response>"

    return Call(webhook, "https://game.example/first", CALLER, NUMBER)


def sent(call, field):
    return [form.get(field) for _, form in call.requests[1:]]


def test_keys_run_on_from_one_gather_into_the_next_and_cut_its_prompt_short():
    call = ring(
        first='<Gather numDigits="2" action="/b"><Say>One</Say></Gather>',
        b='<Gather action="/c"><Say>Two</Say></Gather>',
        c="<Say>Bye</Say><Hangup/><Say>Never</Say>",
    )
    assert call.heard == "One"
    assert call.press("12 345#") == "Bye"
    assert sent(call, "Digits") == ["12", "345"]
    assert call.over


def test_keys_pressed_during_a_say_outside_a_gather_are_lost():
    call = ring(first='<Say>Listen</Say><Gather numDigits="1"/>')
    call.press("123")
    assert sent(call, "Digits") == ["1"]


def test_a_timeout_sends_the_keys_so_far_and_another_key_can_finish():
    call = ring(first='<Gather finishOnKey="*"/>')
    call.press("4")
    call.press("#*7")
    call.wait()
    assert sent(call, "Digits") == ["4#", "7"]


def test_silence_falls_through_unless_the_gather_asks_to_be_told():
    call = ring(
        first="<Gather/><Redirect>/b</Redirect>",
        b='<Gather actionOnEmptyResult="true" action="/c"><Say>Again</Say></Gather>',
        c="<Say>Told</Say>",
    )
    assert [call.wait(), call.wait()] == ["Again", "Told"]


def test_speech_is_sent_only_where_it_is_listened_for():
    call = ring(first='<Gather input="dtmf speech" action="/b"/>', b="<Gather/>")
    call.say("Union")
    call.say("Osgoode")
    assert (sent(call, "SpeechResult"), sent(call, "Confidence")) == (["Union"], [None])


def test_a_dial_shows_the_callers_number_by_default_and_reports_to_its_action():
    call = ring(first='<Dial action="/b">+14165550122</Dial><Say>Never</Say>', b="<Say>Busy</Say>")
    assert call.ringing == Dialled("+14165550122", shown=CALLER)
    assert call.finish_dial("busy") == "Busy"
    assert sent(call, "DialCallStatus") == ["busy"]


@pytest.mark.parametrize(
    "page",
    [
        "<Redirect>/first</Redirect>",
        "<Sing/>",
        "<Gather><Dial>1</Dial></Gather>",
        f"<Say>{'a' * 3001}</Say>",
        f'<Gather hints="{"a," * 501}"/>',
    ],
    ids=["loop", "verb", "nesting", "long", "hints"],
)
def test_twiml_that_twilio_would_not_follow_is_an_error(page):
    with pytest.raises(BadTwiml):
        ring(first=page)
