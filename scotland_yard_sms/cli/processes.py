"""The commands `web` and `worker`, and `serve`, which runs them both."""

import logging
import os
import socket
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

import click
from redis import RedisError

from config.logs import start_logging
from config.settings import BadSettings, Settings, load_settings
from scotland_yard_sms.board.faults import BadBoard
from scotland_yard_sms.board.file import load_boards
from scotland_yard_sms.cli.loading import load
from scotland_yard_sms.cli.tunnel import Tunnel, tunnel_option
from scotland_yard_sms.connections import (
    WEB_CONNECTIONS,
    WORKER_CONNECTIONS,
    connect_redis,
    need_recent_redis,
)
from scotland_yard_sms.games.outages import TUNNEL, Outages, Reach
from scotland_yard_sms.process import Process, note_stop_signals, python
from scotland_yard_sms.storage.private_redis import NoRedis, PrivateRedis

if TYPE_CHECKING:
    from scotland_yard_sms.wiring import Services

SERVERS = ("worker", "web")
NO_ADDRESS_YET = "https://tunnel.invalid"

log = logging.getLogger(__name__)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Report a fault in the set-up in words, with no traceback."""
    try:
        yield
    except BadSettings as faults:
        lines = "".join(f"\n  {line}" for line in str(faults).splitlines())
        raise click.ClickException(f"Fix these, in the environment or in .env:{lines}") from None
    except BadBoard as fault:
        raise click.ClickException(f"BOARD {fault}") from None
    except NoRedis as fault:
        raise click.ClickException(str(fault)) from None


@click.command()
@plain_errors()
def web() -> None:
    """Answer Twilio's webhooks and serve the pages."""
    services = _start(WEB_CONNECTIONS)
    load("webhooks.server:run")(services, _listen(services.settings))


@click.command()
@plain_errors()
def worker() -> None:
    """Send the texts and pushes, and ring the timers."""
    services = _start(WORKER_CONNECTIONS)
    load("workers.main:run")(services)


@click.command()
@tunnel_option
@plain_errors()
def serve(tunnel: bool) -> None:
    """Run web and worker, and a private Redis unless REDIS_URL is set."""
    if tunnel:
        os.environ["PUBLIC_URL"] = NO_ADDRESS_YET
    supervise(load_settings(), {}, _announce if tunnel else lambda _: None, tunnel=tunnel)


def supervise(
    settings: Settings,
    variables: Mapping[str, str],
    on_address: Callable[[Settings], None],
    *,
    tunnel: bool,
) -> None:
    """Keep the server's processes running until told to stop.

    `variables` are added to their environment. `on_address` is called each time that the server
    starts to listen at a new public address.
    """
    start_logging()
    load_boards(settings.board)  # so that a bad one is refused here, once
    stops, children, environment = note_stop_signals(), [], {**os.environ, **variables}
    with ExitStack() as stack:
        if not settings.redis_url:
            private = PrivateRedis(settings.data_dir)
            children.append(stack.enter_context(private.running()))
            environment["REDIS_URL"] = private.url
        outages = Outages(stack.enter_context(connect_redis(settings)))
        need_recent_redis(settings)  # a fault is an error now, and not endless restarts
        _listen(settings).close()
        on_ready = partial(outages.change, Reach.note_pass, TUNNEL)
        way_in = stack.enter_context(Tunnel.to(settings, on_ready)) if tunnel else None
        with suppress(RedisError):  # the last run's tunnel is gone, and a new one soon passes
            outages.change(Reach.forget, TUNNEL)
        children += [way_in.process] if way_in else []
        servers = stack.enter_context(ExitStack())  # they start afresh at each new address
        running: list[Process] = []
        url = announced = ""
        while not stops:
            if (address := way_in.address if way_in else settings.public_url) != url:
                servers.close()
                environment["PUBLIC_URL"] = url = address
                running = [servers.enter_context(_child(name, environment)) for name in SERVERS]
            if url != announced and _is_listening(settings):
                with suppress(RedisError):  # it is tried again
                    on_address(settings.model_copy(update={"public_url": url}))
                    announced = url
                    if way_in and settings.has_twilio:
                        running.append(servers.enter_context(_child("connect", environment)))
            for child in (*children, *running):
                child.keep_running()
            time.sleep(0.1)
        log.info("Stopping")


def _is_listening(settings: Settings) -> bool:
    with suppress(OSError), socket.create_connection((settings.own_host, settings.port), 1):
        return True
    return False


def _child(name: str, environment: Mapping[str, str]) -> Process:
    command = [*python(), "-m", "scotland_yard_sms", name]
    return Process(name, command, environment, is_job=name not in SERVERS)


def _announce(settings: Settings) -> None:
    click.echo(f"Anyone on the internet can now reach this server, at {settings.public_url}")


def _start(connections: int) -> "Services":
    """The services of `web` or `worker`. They are imported here, since `serve` needs none."""
    start_logging()
    services: Services = load("scotland_yard_sms.wiring:assemble")(load_settings(), connections)
    need_recent_redis(services.settings)
    if not services.settings.redis_url:
        log.warning("REDIS_URL is not set, so this needs `serve` running on the same DATA_DIR")
    return services


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise BadSettings(f"HOST and PORT cannot be listened on: {error.strerror}.") from None
