"""`scotland-yard board`: check, build and draw boards."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, dropwhile
from pathlib import Path
from typing import Any, BinaryIO

import click
from click.core import ParameterSource
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from scotland_yard_sms.board.file import BadBoard, load_board, write_whole
from scotland_yard_sms.board.model import Board
from scotland_yard_sms.board.provenance import built_toml, is_as_built, recorded_arguments
from scotland_yard_sms.board.report import report
from scotland_yard_sms.cli import board_values as values
from scotland_yard_sms.cli.fair_rules import write_fair_rules
from scotland_yard_sms.cli.rate import rate
from scotland_yard_sms.drawing.legibility import Legibility, legibility
from scotland_yard_sms.drawing.svg import map_svg
from scotland_yard_sms.gtfs.build import build_board
from scotland_yard_sms.gtfs.choosing.candidates import MIN_STOPS
from scotland_yard_sms.gtfs.feed.files import SMALL_BYTES, BadFeed, ProgressHook, open_feed
from scotland_yard_sms.gtfs.options import DAYTIME, BuildOptions

MAX_STOPS = 500

force_option = click.option("--force", is_flag=True, help="Replace a board that has been edited.")
search_option = click.option(
    "--search/--no-search",
    default=True,
    show_default=True,
    help="Find the board's fair rules, which takes about two minutes.",
)
output_option = click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The file to write.",
)


@click.group()
def board() -> None:
    """Check a board, draw it, or build one for your city."""


board.add_command(rate)


@board.command()
@click.argument("name_or_path", metavar="BOARD")
def check(name_or_path: str) -> None:
    """Find a board's mistakes, and report how it plays."""
    with _explained():
        click.echo(_full_report(load_board(name_or_path)))


@board.command()
@click.argument("name_or_path", metavar="BOARD")
@output_option
def draw(name_or_path: str, output: Path) -> None:
    """Write a board's map as SVG."""
    _check_output(output, Path(name_or_path))
    with _explained():
        write_whole(output, map_svg(load_board(name_or_path)))
    click.echo(f"Wrote {output}.")


def _repeatable(
    flag: str, name: str, kind: Callable[[str], object], metavar: str, text: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(flag, name, multiple=True, type=kind, metavar=metavar, help=text)


@board.command()
@click.argument(
    "feeds",
    metavar="FEED...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--around",
    required=True,
    type=values.location,
    metavar="STOP",
    help="The area's centre: LAT,LON or a stop's name.",
)
@click.option(
    "--radius", required=True, type=values.kilometres, metavar="KM", help="The area's radius."
)
@output_option
@force_option
@search_option
@click.option(
    "--stops",
    default=BuildOptions.stops,
    show_default=True,
    type=click.IntRange(MIN_STOPS, MAX_STOPS),
    help="About how many stops to keep.",
)
@click.option(
    "--day",
    default=BuildOptions.day,
    show_default=True,
    type=values.day,
    metavar="DAY",
    help="The weekday or date whose service to use.",
)
@click.option(
    "--hours",
    default=str(DAYTIME),
    show_default=True,
    type=values.hours,
    metavar="FROM-TO",
    help="The hours of play.",
)
@click.option("--name", default="", help="The board's name.  [default: the city's, if known]")
@click.option("--hq", type=values.location, metavar="STOP", help="HQ.  [default: the most central]")
@_repeatable("--keep-stop", "keep_stops", values.location, "STOP", "A stop to have on the board.")
@_repeatable("--drop-stop", "drop_stops", values.location, "STOP", "A stop to leave off.")
@_repeatable("--keep-route", "keep_routes", str, "ROUTE", "A route to have on the board.")
@_repeatable("--drop-route", "drop_routes", str, "ROUTE", "A route to leave off.")
@_repeatable(
    "--route-mode",
    "route_modes",
    values.mode_of_route,
    "ROUTE=MODE",
    "Play one route as this mode: T1=subway.",
)
@_repeatable(
    "--mode",
    "modes",
    values.mode_of_type,
    "TYPE=MODE",
    "Play a GTFS route type as this mode, or as none: 2=streetcar.",
)
@_repeatable(
    "--mode-name",
    "mode_names",
    values.name_of_mode,
    "MODE=NAME",
    "What your city calls a mode: streetcar=tram.",
)
@_repeatable(
    "--encoding",
    "encodings",
    values.encoding,
    "NAME",
    "If not UTF-8: one for all the feeds, or one for each.",
)
def build(
    feeds: tuple[Path, ...],
    output: Path,
    force: bool,
    search: bool,
    encodings: tuple[str, ...],
    **asked: Any,
) -> None:
    """Make a board from GTFS feeds, each a zip or a folder."""
    for feed in feeds:
        _check_output(output, feed)
    if len({feed.resolve() for feed in feeds}) < len(feeds):
        raise click.UsageError("A feed is given twice, which would double its service.")
    if len(encodings) not in (0, 1, len(feeds)):
        raise click.UsageError("Give one --encoding for all the feeds, or one for each.")
    for pairs in ("modes", "route_modes", "mode_names"):
        asked[pairs] = dict(asked[pairs])
    options = BuildOptions(**asked)
    with _explained():
        with _progress() as watch, ExitStack() as stack:
            opened = [
                stack.enter_context(open_feed(feed, encoding, watch))
                for feed, encoding in zip(feeds, cycle(encodings or ["utf-8"]))
            ]
            built = build_board(opened, options, _trial_map)
        arguments, made = _as_typed(click.get_current_context()), built.board
        if not built.titled and (title := _asked_title(made.name)):
            arguments, made = [*arguments, "--name", title], replace(made, name=title)
        days = " and ".join(f"{day:%A} {day}" for day in dict.fromkeys(built.days))
        source = f"Built from the service of {days}, {options.hours}, within {built.area}."
        # Checked at the last moment, since a file can be edited while a build runs.
        if not force and output.exists() and (old := _text(output)) and not is_as_built(old):
            raise click.ClickException(
                f"{output} was edited or written by hand, and building would lose that. "
                "Choose another output, or add --force."
            )
        write_whole(output, built_toml(made, source, arguments))
    click.echo("\n".join([source, *built.notes, "", _full_report(made)]))
    if search:
        click.echo()
        write_fair_rules(output)
    click.echo(f"\nWrote {output}.")


@board.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("feeds", metavar="[FEED]...", nargs=-1, type=click.Path(exists=True))
@force_option
@search_option
@click.pass_context
def rebuild(
    context: click.Context, file: Path, feeds: tuple[str, ...], force: bool, search: bool
) -> None:
    """Run the command that built a board again, on the same feeds or on new ones."""
    with _explained():
        arguments = recorded_arguments(_text(file))
    if not arguments:
        raise click.ClickException(f"{file} does not record the command that built it.")
    if feeds:
        arguments = [*feeds, *dropwhile(lambda word: not word.startswith("--"), arguments)]
    with build.make_context("build", [*arguments, "-o", str(file)], context.parent) as again:
        again.params.update(force=force, search=search)
        build.invoke(again)


def _asked_title(agency: str) -> str:
    """Asks for the city's name on a terminal, and otherwise says how to give it."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        title = click.types.convert_type(values.title)
        return str(click.prompt("What is the city called?", agency, type=title))
    click.echo(f'The feed names no city, so the title is "{agency}". Give the city with --name.')
    return ""


def _as_typed(context: click.Context) -> list[str]:
    """The feeds and options of a build, but not where it writes, so that a board can be moved."""
    words = list(map(str, context.params["feeds"]))
    for option in context.command.params:
        name = option.name or ""
        given = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if given and name not in ("feeds", "output", "force", "search"):
            for value in context.params[name] if option.multiple else [context.params[name]]:
                pair = type(value) is tuple
                text = f"{value[0]}={value[1] or 'none'}" if pair else str(value)
                words += [option.opts[0], text]
    return words


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _trial_map(trial: Board) -> Legibility:
    click.echo(f"Trying a map of {len(trial.stops)} stops", err=True)
    return legibility(trial)


def _full_report(checked: Board) -> str:
    return f"{report(checked)}\n{legibility(checked)}"


def _check_output(output: Path, source: Path) -> None:
    if not output.parent.is_dir():
        raise click.ClickException(f"There is no folder {output.parent} to write in.")
    if output.exists() and not output.is_file():
        raise click.ClickException(f"{output} is not an ordinary file. Choose another output.")
    if output.resolve() == source.resolve():
        raise click.ClickException(f"{output} is the input. Choose another output.")


@contextmanager
def _explained() -> Iterator[None]:
    """Shows a bad board, feed or file as a message, without a traceback."""
    try:
        yield
    except (BadBoard, BadFeed, OSError) as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def _progress() -> Iterator[ProgressHook]:
    """Shows the reading of each big table: as a bar on a terminal, and otherwise as a line."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:

        def watch(file: BinaryIO, name: str, size: int) -> BinaryIO:
            if name != "stop_times.txt" and size <= SMALL_BYTES:
                return file
            console.print(f"Reading {name} ({size / 1e6:,.1f} MB)", highlight=False)
            return bars.wrap_file(file, total=size, description=name)

        yield watch
