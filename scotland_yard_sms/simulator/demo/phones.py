"""The real server as the demo's players reach it: by text, and with its clock on street time."""

import time
from collections.abc import Mapping, Sequence

from msgspec.structs import astuple, replace

from scotland_yard_sms.games.outages import Reach
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.language.wording.offers import exact
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase
from scotland_yard_sms.simulator.stack import Stack, Stalled

DELIVERY_SECONDS = 30


class Phones:
    """A chase's `Server`, for one game. `phones` gives each player's number, by name."""

    def __init__(self, stack: Stack, game: str, phones: Mapping[str, str]) -> None:
        self._stack, self._game, self._phones = stack, game, phones
        self._seconds = 0.0  # on the street
        self._street_times: dict[float, float] = {}  # of clues and reports, by the server's times

    def view(self, name: str) -> View | None:
        """A seat's view, with its times put on the street's clock.

        The server's clock also runs while the street stands still, which must not sway a bot.
        """
        view = self._stack.queries.view(self._phones.get(name, ""))
        if not view or (view.game, view.me.name) != (self._game, name):
            return None
        now, left = view.now // 1, view.options.headstart * MINUTE - self._seconds

        def on_the_street(at: float) -> float:
            return now - (self._seconds - self._street_times.setdefault(at, self._seconds))

        return replace(
            view,
            now=now,
            headstart_left=left if left > 0 and view.phase is Phase.CHASE else None,
            clues=tuple(replace(each, at=on_the_street(each.at)) for each in view.clues),
            positions=tuple(replace(each, at=on_the_street(each.at)) for each in view.positions),
        )

    def send(self, name: str, commands: Sequence[cmd.Command]) -> None:
        for command in commands:
            send_text(self._stack, self._phones[name], as_text(self.view(name), command))

    def run_clock_to(self, seconds: float) -> None:
        if seconds > self._seconds:
            self._stack.twilio.account.clock_ahead += seconds - self._seconds
            self._seconds = seconds
            _follow_twilios_clock(self._stack)
            self._stack.services.move_on()
            wait_for_delivery(self._stack)


def as_text(view: View | None, command: cmd.Command) -> str:
    """A command as a player would type it."""
    if isinstance(command, cmd.Say):
        return f"{command.to}, {command.text}" if command.to else command.text
    return exact(view, command) if view else terms.join(command.form.keyword, *astuple(command))


def send_text(stack: Stack, phone: str, text: str) -> None:
    """Text the game from a phone, and wait until the text has been answered."""
    _follow_twilios_clock(stack)
    _show_on_page(stack, phone, text)
    message = stack.twilio.text(phone, text)
    if message.webhook_statuses and message.error_code:
        stack.check()
        raise Stalled(f"The server did not take a text from {phone}.\n{stack.logs}")
    wait_for_delivery(stack)


def wait_for_delivery(stack: Stack) -> None:
    """Wait until every text is judged and answered, or a bot would send its own again."""
    services, deadline = stack.services, time.monotonic() + DELIVERY_SECONDS
    while True:
        is_waiting = services.inbox.waiting()
        services.conversations.text_unshown()
        if not is_waiting and services.outbox.is_empty():
            return
        stack.check()
        if time.monotonic() > deadline:
            raise Stalled(f"Texts were not sent in {DELIVERY_SECONDS} s.\n{stack.logs}")
        time.sleep(0.003)


def _show_on_page(stack: Stack, phone: str, text: str) -> None:
    """Show a text on its seat's page, if any. The server shows only what was sent from there."""
    conversations = stack.services.conversations
    if game := conversations.games_on_pages([phone])[phone]:
        with stack.redis.pipeline() as pipeline:
            conversations.echo(pipeline, phone, game, text)
            pipeline.execute()


def _follow_twilios_clock(stack: Stack) -> None:
    """Set the server's clock by Twilio's at once. By itself it does so only every few seconds."""
    stack.services.outages.change(Reach.set_clock, stack.twilio.account.clock_ahead)
