"""The organizer's rulings as command-line options, for the commands that depend on them."""

from collections.abc import Callable
from typing import Any

import click

from scotland_yard_sms.rules.limits import MAX_HEADSTART, MAX_TURNS

_OPTIONS = (
    click.option("--turns", type=click.IntRange(1, MAX_TURNS), help="As SET TURNS."),
    click.option("--robbery-hidden/--robbery-shown", default=None, help="As SET ROBBERY."),
    click.option("--headstart", type=click.IntRange(0, MAX_HEADSTART), help="As SET HEADSTART."),
    click.option("--stay-aboard/--step-off", default=None, help="As SET ABOARD."),
)


def ruling_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def given(chosen: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in chosen.items() if value is not None}
