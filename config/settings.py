"""The server's settings, from the environment or a `.env` file.

No complaint quotes a value, which may be a secret.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated
from urllib.parse import SplitResult, urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from config.phones import read_phones, region_of

DOTENV = Path(".env")
BROWSERS_ONLY = "SCOTLAND_YARD_BROWSERS_ONLY"  # how `play` tells its children


class BadSettings(Exception):
    """One line for each setting that is missing or wrong."""


def _url(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    _ = url.port  # raises if it is malformed
    if not text.lower().startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ValueError
    return url


def _origin(text: str) -> str:
    """A scheme and host with no trailing slash, since signatures cover every byte of a URL."""
    url = _url(text, "http", "https")
    if not url.hostname or url.path.strip("/") or re.search(r"[@?#\s]", text):
        raise ValueError
    return f"{url.scheme}://{url.netloc.lower()}"


def _redis_url(text: str) -> str:
    _url(text, "redis", "rediss", "unix")
    return text


def _tls(text: str) -> str:
    if text.lower() in ("verify", "trust"):
        return text.lower()
    if not Path(text).is_file():
        raise ValueError
    return text


def _folder(path: Path) -> Path:
    try:
        return path.expanduser().resolve()
    except RuntimeError:
        raise ValueError from None


Origin = Annotated[str, AfterValidator(_origin)]
_PHONES = "phones with commas between them, such as +14165550100"


class Settings(BaseModel):
    """Every setting. Each description follows the words "It must be"."""

    twilio_account_sid: str = Field(
        pattern=r"^AC[A-Za-z0-9_]+$",
        description="the Account SID from the Twilio console, which starts with AC",
    )
    twilio_auth_token: str = Field(
        pattern=r"^[!-~]+$",
        repr=False,
        description="the primary one from the Twilio console, with no space or curly quote",
    )
    twilio_numbers: Annotated[tuple[str, ...], BeforeValidator(lambda text: read_phones(text))] = (
        Field(repr=False, description=f"the game's Twilio numbers: {_PHONES}")
    )
    public_url: Origin = Field(
        description="the scheme and host that Twilio calls, such as https://game.example"
    )
    organizers: frozenset[str] = Field(
        repr=False, description=f"those who may create games: {_PHONES}"
    )
    host: str = "0.0.0.0"
    port: int = Field(8000, ge=1, le=65535, description="a whole number from 1 to 65535")
    redis_url: Annotated[str, AfterValidator(_redis_url)] | None = Field(
        None, repr=False, description="a URL that starts with redis://, rediss:// or unix://"
    )
    redis_tls: Annotated[str, AfterValidator(_tls)] = Field(
        "verify", description="verify, trust, or the path of a certificate to verify by"
    )
    data_dir: Annotated[Path, AfterValidator(_folder)] = Field(
        user_data_path("scotland-yard-sms"), description="a folder's full path"
    )
    board: str = "toronto"
    send_rate: float = Field(
        1,
        ge=0,
        allow_inf_nan=False,
        description="segments a second, such as 0.5, or 0 for no pacing",
    )
    workers: int = Field(4, ge=1, le=64, description="a whole number from 1 to 64")
    twilio_api_url: Origin | None = Field(None, description="a scheme and a host, with no path")

    @property
    def own_host(self) -> str:
        """The host by which this machine reaches the server."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)

    @property
    def own_url(self) -> str:
        host = self.own_host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def has_twilio(self) -> bool:
        return bool(self.twilio_numbers)

    @field_validator("organizers", mode="before")
    @classmethod
    def _in_the_games_region(cls, text: str, info: ValidationInfo) -> tuple[str, ...]:
        numbers = info.data.get("twilio_numbers")
        # Without a good game number there is no region to judge these in.
        return read_phones(text, region_of(numbers[0])) if numbers else ()


class _BrowsersOnly(Settings):
    """The settings of `play`. Twilio's are not read, so it never answers for `serve`'s number."""

    twilio_account_sid: str = ""
    twilio_auth_token: str = ""
    twilio_numbers: tuple[str, ...] = ()
    organizers: frozenset[str] = frozenset()
    public_url: Origin = ""
    host: str = "127.0.0.1"


def load_settings(*, browsers_only: bool = False) -> Settings:
    variables = read_variables()
    if not (browsers_only or BROWSERS_ONLY in variables):
        return parse_settings(variables)
    ours = (name for name in variables if not name.startswith(("TWILIO_", "ORGANIZERS")))
    return parse_settings({name: variables[name] for name in ours}, _BrowsersOnly)


def parse_settings(variables: Mapping[str, str], kind: type[Settings] = Settings) -> Settings:
    """The settings in these variables alone. A blank one counts as unset."""
    given = {name.lower(): text.strip() for name, text in variables.items() if text.strip()}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        faults = {str(fault["loc"][0]): fault["type"] for fault in error.errors()}
        lines = (
            f"{name.upper()} is {'not set' if fault == 'missing' else 'wrong'}. "
            f"It must be {Settings.model_fields[name].description}."
            for name, fault in faults.items()
        )
        raise BadSettings("\n".join(lines)) from None


def read_variables() -> dict[str, str]:
    """The environment, over whatever `.env` in the current folder says, by names in capitals."""
    return {name.upper(): text for name, text in (*_read_dotenv(), *os.environ.items())}


def _read_dotenv() -> list[tuple[str, str]]:
    """The lines of `.env`. The stock reader expands ${…} in passwords, and skips bad lines."""
    if not DOTENV.is_file():
        return []
    try:
        with DOTENV.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except UnicodeDecodeError:
        raise BadSettings(".env is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise BadSettings(f".env cannot be read: {error.strerror}.") from None
    for line in (each.original for each in bindings if each.error):
        number = line.line + line.string.partition(line.string.strip())[0].count("\n")
        raise BadSettings(f".env line {number} is not NAME=value. Check its quotes.")
    return [(each.key, each.value or "") for each in bindings if each.key]
