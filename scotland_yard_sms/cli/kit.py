"""`scotland-yard kit`: the printable game kit."""

from pathlib import Path
from typing import Any

import click

from config.phones import read_phones
from config.settings import BadSettings, read_variables
from scotland_yard_sms.board.file import BadBoard, load_board
from scotland_yard_sms.cli.rulings import options_for, ruling_options
from scotland_yard_sms.kit.pdf import PAPERS, kit_pdf
from scotland_yard_sms.language.wording.terms import count, rulings
from scotland_yard_sms.rules.limits import MAX_PLAYERS


@click.command()
@click.argument("board")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The PDF to write.",
)
@click.option("--number", help="The game's phone number.  [default: the first of TWILIO_NUMBERS]")
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default="letter", show_default=True
)
@ruling_options
@click.option("--desks/--no-desks", default=None, help="As SET DESKS.")
@click.option(
    "--detectives",
    type=click.IntRange(1, MAX_PLAYERS - 1),
    default=2,
    show_default=True,
    help="How many to print cards for. The rules are those that such a game would get.",
)
def kit(
    board: str, output: Path, number: str | None, paper: str, detectives: int, **chosen: Any
) -> None:
    """Write the printable kit for BOARD, a shipped board's name or a board file.

    It holds the map, a stop index, the briefing, pocket cards and a dispatcher's log.
    """
    # A slip such as `kit city.toml -o city.toml` must not cost anyone their board.
    if output.suffix.lower() != ".pdf":
        raise click.ClickException(f"{output}: the kit is a PDF, so end its name with .pdf.")
    try:
        number = _game_number(number)
        city = load_board(board)
        options = options_for(city, detectives, chosen)
        output.write_bytes(
            kit_pdf(city, number, paper=paper, options=options, detectives=detectives)
        )
    except (BadBoard, BadSettings) as fault:
        raise click.ClickException(str(fault)) from None
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {output}, for {count(detectives, 'detective')}: {rulings(options)}")
    if number is None:
        click.echo(
            "It has blanks for the game's number. Give --number to print it, with a QR code."
        )


def _game_number(number: str | None) -> str | None:
    text = number or read_variables().get("TWILIO_NUMBERS", "")
    try:
        return read_phones(text)[0] if text.strip() else None
    except ValueError:
        source = "--number" if number else "TWILIO_NUMBERS"
        raise BadSettings(
            f"{source} must be a phone number with its country code, such as +14165550100."
        ) from None
