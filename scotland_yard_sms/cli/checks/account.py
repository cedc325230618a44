"""Whether the Twilio account will carry a game."""

from collections.abc import Iterable, Iterator

from twilio.base.exceptions import TwilioException
from twilio.rest import Client

from scotland_yard_sms.channels.twilio import TWILIO_ERRORS, clock_ahead
from scotland_yard_sms.cli.checks.findings import Finding, doubt, fault, good

A_GAMES_COST = 15  # with ordinary chat, in US dollars or the like
CLOCK_SECONDS = 5


def check_account(client: Client) -> Iterator[Finding]:
    account = client.api.v2010.accounts(client.account_sid).fetch()
    yield good("Twilio accepts the credentials.")
    if account.status != "active":
        yield fault(f"The account is {account.status}.", "Reactivate it in the Twilio console.")
    if account.type == "Trial":
        yield fault(
            "This is a trial account, which cannot send a game's texts.",
            "Upgrade it in the Twilio console, and complete its compliance profile.",
        )


def check_balance_and_clock(client: Client) -> Iterator[Finding]:
    held = client.balance.fetch()
    fact = f"The balance is {held.balance} {held.currency}."
    if float(held.balance) >= A_GAMES_COST:
        yield good(fact)
    else:
        finding = doubt if float(held.balance) > 0 else fault
        yield finding(fact, f"Top it up: a game with chat can cost US${A_GAMES_COST}.")
    ahead = clock_ahead(client)
    if ahead is not None and abs(ahead) > CLOCK_SECONDS:
        yield doubt(
            f"This machine's clock is {abs(ahead):.0f} s {'slow' if ahead > 0 else 'fast'}.",
            "Games go by Twilio's, but set it from the network all the same.",
        )
    elif ahead is not None:
        yield good("This machine's clock agrees with Twilio's.")


def asking_twilio(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Pass on the findings of checks that call Twilio. A failed call ends them with a fault."""
    try:
        yield from findings
    except TwilioException as error:
        yield _refusal(error)
    except TWILIO_ERRORS as error:
        yield fault(
            f"Twilio's API gave no usable answer ({type(error).__name__}).",
            "Check this machine's connection, and TWILIO_API_URL if it is set.",
        )


def _refusal(error: TwilioException) -> Finding:
    status = getattr(error, "status", None)  # the SDK's errors from listing have none
    if status in (401, 403, 404):
        return fault(
            "Twilio does not accept the credentials.",
            "Copy TWILIO_ACCOUNT_SID and the primary TWILIO_AUTH_TOKEN from the console again.",
        )
    if status == 400:
        return fault(
            f"Twilio refused a setting, with error {getattr(error, 'code', None)}.",
            "Check that PUBLIC_URL is a public address, with no underscore in its name.",
        )
    return fault("Twilio's API is busy or failing.", "Try again in a minute.")
