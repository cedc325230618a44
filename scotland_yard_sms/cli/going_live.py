"""The commands `connect` and `doctor`, which get a server ready for Twilio."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain

import click

from config.phones import normalise, region_of
from config.settings import Settings, load_settings
from scotland_yard_sms.board.file import load_boards
from scotland_yard_sms.cli.checks.account import (
    asking_twilio,
    check_account,
    check_balance_and_clock,
)
from scotland_yard_sms.cli.checks.findings import Finding, Grade, good
from scotland_yard_sms.cli.checks.numbers import check_numbers, connect_numbers
from scotland_yard_sms.cli.checks.real_text import check_real_text
from scotland_yard_sms.cli.checks.round_trip import check_public_url, check_round_trip
from scotland_yard_sms.cli.checks.storage import check_storage
from scotland_yard_sms.cli.processes import plain_errors
from scotland_yard_sms.connections import connect_redis, twilio_client
from scotland_yard_sms.language.wording.terms import listing

COLOURS = {Grade.GOOD: "green", Grade.DOUBT: "yellow", Grade.FAULT: "red"}


@click.command()
@plain_errors()
def connect() -> None:
    """Point the Twilio numbers at this server."""
    settings = load_settings()
    _report(check_public_url(settings))
    client = twilio_client(settings)
    _report(asking_twilio(chain(check_account(client), connect_numbers(client, settings))))
    click.echo("Connected. With the server running, check it all with `scotland-yard doctor`.")


@click.command()
@click.option("--send", metavar="PHONE", help="Also text this phone, and wait for its answer.")
@plain_errors()
def doctor(send: str | None) -> None:
    """Check that this set-up can hold a game, and say how to fix what cannot."""
    settings = load_settings()
    number = settings.twilio_numbers[0]
    phone = normalise(send, region_of(number)) if send else None
    if send is not None and not phone:
        raise click.BadParameter("give a full phone number.", param_hint="--send")
    _report(_examine(settings))
    if phone:
        with connect_redis(settings) as redis:
            _report(asking_twilio(check_real_text(twilio_client(settings), redis, number, phone)))
    click.echo("Ready. Text NEW GAME from an organizer's phone.")


def _examine(settings: Settings) -> Iterator[Finding]:
    boards = [board.name for board in load_boards(settings.board).values()]
    yield good(f"The settings are complete. Games are played on {listing(boards, 'or')}.")
    yield from check_public_url(settings)
    with connect_redis(settings) as redis:
        yield from check_storage(redis)
    client = twilio_client(settings)
    checks = check_account(client), check_balance_and_clock(client), check_numbers(client, settings)
    yield from asking_twilio(chain(*checks))
    yield from check_round_trip(settings)


def _report(findings: Iterable[Finding]) -> None:
    """Print each finding as it comes, and exit if any was a fault."""
    failed = False
    for finding in findings:
        click.secho(f"{finding.grade:<5}", fg=COLOURS[finding.grade], nl=False)
        click.echo(finding.fact)
        if finding.fix:
            click.echo(f"     {finding.fix}")
        failed |= finding.grade is Grade.FAULT
    if failed:
        sys.exit(1)
