"""The `scotland-yard` command."""

import click

from scotland_yard_sms.cli.loading import load

# Each is imported only when it is run, so that `serve` never loads the demo, for one.
COMMANDS = {
    "board": "board:board",
    "connect": "going_live:connect",
    "demo": "demo:demo",
    "doctor": "going_live:doctor",
    "kit": "kit:kit",
    "play": "play:play",
    "serve": "processes:serve",
    "web": "processes:web",
    "worker": "processes:worker",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load(f"{__name__}.{COMMANDS[cmd_name]}") if cmd_name in COMMANDS else None


@click.group(cls=Commands)
@click.version_option(package_name="scotland-yard-sms")
def main() -> None:
    """Referee a live chase across a city's transit, by text, phone call and browser."""
