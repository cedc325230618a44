"""`scotland-yard play`: a real game in browsers alone."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import click
import segno

from config.settings import BROWSERS_ONLY, Settings, load_settings
from scotland_yard_sms.cli.processes import plain_errors, supervise
from scotland_yard_sms.cli.tunnel import tunnel_option
from scotland_yard_sms.wiring import assemble

FOR_THE_STREET = "For phones on the street, add --tunnel (make play TUNNEL=1)."


@click.command()
@tunnel_option
@plain_errors()
def play(tunnel: bool) -> None:
    """Run a real game in the players' browsers, with no account and no settings."""
    given = load_settings(browsers_only=True)
    # A Redis of its own: this server would ring the timers of games whose texts it cannot hear.
    own = {"data_dir": given.data_dir / "play", "redis_url": None}
    address = given.public_url or _local_address(given)
    settings = given.model_copy(update=own | {"public_url": address})
    supervise(settings, {BROWSERS_ONLY: "1"}, _announce, tunnel=tunnel)


def _local_address(settings: Settings) -> str:
    host = settings.host
    if host in ("0.0.0.0", "::"):
        host = f"{socket.gethostname().partition('.')[0].lower()}.local"
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def _announce(settings: Settings) -> None:
    """Print the organizer's link, with a QR code of it."""
    services = assemble(settings)
    with services.redis:
        link = settings.public_url + services.seats.organizer_path()
    with suppress(UnicodeEncodeError):  # the link will do, on a terminal that has no blocks
        segno.make(link).terminal(compact=True)
    click.echo(f"Open this to start a game, and keep it to yourself:\n\n  {link}\n")
    click.echo(f"{_who_can_reach(settings)} Ctrl-C stops the server, and games are kept.")


def _who_can_reach(settings: Settings) -> str:
    url = urlsplit(settings.public_url)
    if url.scheme == "https":
        return "Anyone on the internet can reach this server. Only an invitation gets them a seat."
    if not _is_loopback(settings.host):
        return f"Anyone on this computer's networks can reach it, unencrypted. {FOR_THE_STREET}"
    if _is_loopback(url.hostname or ""):
        return f"Only this computer can reach it. {FOR_THE_STREET}"
    return "Only this computer, and whatever you have forwarding PUBLIC_URL to it, can reach it."


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
