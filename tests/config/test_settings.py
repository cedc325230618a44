import re
from pathlib import Path

import pytest

from config.settings import BadSettings, Settings, load_settings, parse_settings
from tests.settings import VARIABLES

ROOT = Path(__file__).parents[2]
NAMES = [name.upper() for name in Settings.model_fields]
REQUIRED = [name for name in NAMES if Settings.model_fields[name.lower()].is_required()]


def faults(**changes):
    with pytest.raises(BadSettings) as raised:
        parse_settings(VARIABLES | changes)
    return str(raised.value).splitlines()


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_only_five_settings_are_needed():
    settings = parse_settings({name: VARIABLES[name] for name in REQUIRED})
    assert len(REQUIRED) == 5
    assert (settings.port, settings.board, settings.send_rate) == (8000, "toronto", 1)
    assert settings.redis_url is settings.twilio_api_url is None


def test_every_missing_or_blank_setting_is_named_at_once():
    lines = faults(**dict.fromkeys(REQUIRED, " "))
    assert [line.partition(" is not set.")[0] for line in lines] == list(REQUIRED)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TWILIO_ACCOUNT_SID", "SK0123456789"),
        ("TWILIO_AUTH_TOKEN", "“hunter2”"),
        ("TWILIO_NUMBERS", "416 555 0199"),
        ("TWILIO_NUMBERS", ",,,"),
        ("ORGANIZERS", "+14165550198 +14165550199"),
        ("ORGANIZERS", "+14165550198, 555-0199"),
        ("PUBLIC_URL", "chase.example"),
        ("PUBLIC_URL", "https://chase.example/sms"),
        ("PUBLIC_URL", "https://chase.example?x=1"),
        ("PUBLIC_URL", "https://chase.example:port"),
        ("PUBLIC_URL", "https://me:hunter2@chase.example"),
        ("PUBLIC_URL", "https://[chase"),
        ("PORT", "eighty"),
        ("PORT", "70000"),
        ("REDIS_URL", "http://:hunter2@localhost"),
        ("REDIS_URL", "redis://:hunter2/x@localhost"),
        ("SEND_RATE", "-1"),
        ("SEND_RATE", "nan"),
        ("SEND_RATE", "1,5"),
        ("DATA_DIR", "~no-such-user/games"),
        ("TWILIO_API_URL", "localhost:4010"),
    ],
)
def test_a_bad_setting_is_named_but_never_quoted(name, value):
    [line] = faults(**{name: value})
    assert line.startswith(f"{name} ")
    assert value not in line
    assert "hunter2" not in line


def test_organizers_are_read_in_the_region_of_the_games_number():
    settings = parse_settings(
        VARIABLES
        | {
            "TWILIO_NUMBERS": "+44 7700 900000, +447700900000,+44 7700 900001,",
            "ORGANIZERS": "07700 900123; +1 (416) 555-0101",
        }
    )
    assert settings.twilio_numbers == ("+447700900000", "+447700900001")
    assert settings.organizers == {"+447700900123", "+14165550101"}


def test_the_public_url_loses_its_trailing_slash_and_keeps_its_port():
    settings = parse_settings(VARIABLES | {"PUBLIC_URL": "HTTPS://Game.Example:8443/"})
    assert settings.public_url == "https://game.example:8443"


def test_printing_the_settings_shows_no_secret_and_no_phone():
    printed = repr(parse_settings(VARIABLES | {"REDIS_URL": "redis://:hunter2@localhost"}))
    assert not re.search("hunter2|token-for-tests|416555", printed)


def test_a_dotenv_from_notepad_is_read_and_the_environment_outranks_it(dotenv, monkeypatch):
    saved = VARIABLES | {"PORT": "1111", "TWILIO_AUTH_TOKEN": '"a${HOME}b"  # the primary one'}
    text = "".join(f"{name} = {value}\r\n" for name, value in saved.items())
    dotenv.write_bytes(text.encode("utf-8-sig"))
    monkeypatch.setenv("PORT", "2222")
    settings = load_settings()
    assert settings.twilio_account_sid == VARIABLES["TWILIO_ACCOUNT_SID"]
    assert (settings.port, settings.twilio_auth_token) == (2222, "a${HOME}b")


def test_a_dotenv_in_another_encoding_is_named_as_the_cause(dotenv):
    dotenv.write_text("PORT=1", encoding="utf-16")
    with pytest.raises(BadSettings, match="Save it as UTF-8"):
        load_settings()


def test_a_dotenv_line_that_cannot_be_read_is_not_skipped(dotenv):
    dotenv.write_text('PORT=1\n\n\nREDIS_URL="redis://:hunter2@localhost\n')
    with pytest.raises(BadSettings, match=r"^.env line 4 is not NAME=value. Check its quotes.$"):
        load_settings()


def test_the_example_file_once_filled_in_is_enough(dotenv):
    example = (ROOT / ".env.example").read_text()
    dotenv.write_text(re.sub(r"(?m)^(\w+)=$", lambda line: line[0] + VARIABLES[line[1]], example))
    assert load_settings().public_url == VARIABLES["PUBLIC_URL"]


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/deployment.md").read_text()
    assert [name for name in NAMES if f"`{name}`" not in manual] == []
