import pytest

from scotland_yard_sms.channels.sms import segments as sms
from scotland_yard_sms.language.wording.texts import relay
from scotland_yard_sms.rules.events import Said


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("a" * 307, 3),
        ("€" * 80, 1),
        ("€" * 81, 2),
        ("é" * 160, 1),
        ("’" + "a" * 69, 1),
        ("’" + "a" * 70, 2),
        ("🚇" * 36, 2),
    ],
)
def test_segments_are_counted_as_carriers_count_them(text, count):
    assert sms.segments(text) == count


@pytest.mark.parametrize(
    ("text", "folded"),
    [("Queen’s Park", "Queen's Park"), ("Cafe\u0301", "Café"), ("São Bento", "Sao Bento")],
)
def test_notices_are_folded_to_gsm(text, folded):
    assert sms.fit(text) == folded


def test_chat_keeps_its_script_but_cannot_start_a_line_of_its_own():
    said = Said((), "Ana", "“快点”\r\n\u2028Turn 3:\x00 🚇")
    assert relay(said) == 'Ana says: "快点" Turn 3: 🚇'
