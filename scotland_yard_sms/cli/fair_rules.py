"""The search for a board's fair rules, as `board build` and `board rate --write` run it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from scotland_yard_sms.board.fair_rules_file import save_fair_rules
from scotland_yard_sms.board.file import BadBoard, load_board
from scotland_yard_sms.cli.progress import progress
from scotland_yard_sms.language.wording.terms import listing
from scotland_yard_sms.simulator.fairness.ladder import MINUTES
from scotland_yard_sms.simulator.fairness.pool import open_pool
from scotland_yard_sms.simulator.fairness.search import (
    BAND,
    MOST_CAUGHT_EARLY,
    SIZES,
    Finding,
    find_fair_rules,
)

# What the report says of each way to fall short, and the test for it.
SHORTFALLS: dict[str, Callable[[Finding], bool]] = {
    "no rules give Mr. X an even chance, so the nearest are kept. Play with SET ABOARD ON or SET "
    "ROBBERY HIDDEN, or build with a larger --radius, and --drop-route for lines with long waits": (
        lambda found: found.rules.escapes < BAND[0]
    ),
    "no rules give the hunters an even chance, so the nearest are kept. Play with more detectives "
    "or more turns, or build with a smaller --radius": lambda found: found.rules.escapes > BAND[1],
    "a careless Mr. X is often caught in turn 1, even after the longest head start. Tell him to "
    "rob a stop far from HQ, or play with SET ROBBERY HIDDEN": (
        lambda found: found.caught_early >= MOST_CAUGHT_EARLY
    ),
    "a game that he wins takes over two hours. SET TURNS shortens it, in his favour": (
        lambda found: found.rules.minutes > MINUTES[1]
    ),
    "a game takes under an hour. SET TURNS lengthens it, in the hunters' favour": (
        lambda found: found.rules.minutes < MINUTES[0]
    ),
}


def write_fair_rules(path: Path, seed: int = 0) -> None:
    """Search for a board's fair rules, keep them in its file, and print them."""
    try:
        board = load_board(path.absolute())  # never a shipped board of the same name
        # A size that someone added by hand is brought up to date too.
        sizes = {*SIZES, *(rules.detectives for rules in board.fair_rules)}
        click.echo("Finding fair rules by simulated games, which takes about two minutes", err=True)
        findings = []
        with progress("Searched", len(sizes), "sizes of group") as advance, open_pool() as play:
            for finding in find_fair_rules(board, play, sizes, seed):
                findings.append(finding)
                advance()
        save_fair_rules(path, board, [finding.rules for finding in findings])
    except BadBoard as fault:
        raise click.ClickException(str(fault)) from None
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
    click.echo("\n".join(_report(findings)))


def _report(findings: Sequence[Finding]) -> Iterator[str]:
    row = "{:>10}{:>7}{:>15}{:>14}{:>12}{:>9}{:>9}".format
    yield "Fair rules, by which a careful Mr. X should escape {:.0%} to {:.0%} of games:".format(
        *BAND
    )
    yield row(
        "Detectives", "Turns", "Black tickets", "Reveal every", "Head start", "Escapes", "Minutes"
    )
    for fair, _ in findings:
        rules = fair.turns, fair.black_tickets, fair.reveal_every, fair.head_start
        yield row(fair.detectives, *rules, f"{fair.escapes:.0%}", fair.minutes)
    for words, falls_short in SHORTFALLS.items():
        if sizes := [str(found.rules.detectives) for found in findings if falls_short(found)]:
            yield f"With {listing(sizes, 'or')} detective{'s' * (sizes != ['1'])}, {words}."
    yield "These games are simulated. No real game has checked the model."
