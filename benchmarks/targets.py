"""`make bench`: each target of docs/performance.md, measured."""

import os
import platform
import sys

import click

from benchmarks import (
    clues,
    fairness,
    footprint,
    growth,
    one_game,
    page_load,
    pages,
    practice,
    sending,
)

PARTS = {
    "clues": clues.unpaced,
    "paced": clues.paced,
    "numbers": sending.ten_numbers,
    "workers": sending.twice_the_workers,
    "footprint": footprint.of_serve,
    "growth": growth.growth,
    "memory": one_game.redis_memory,
    "segments": one_game.segments_sent,
    "pages": pages.open_pages,
    "page-load": page_load.loading,
    "page-segments": pages.segments_with_pages,
    "practice": practice.beside_a_real_game,
    "rating": fairness.speed,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Measure PARTS, or all of them. Exits 1 if a target is missed."""
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    click.echo(f"{machine}, load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}\n")
    click.echo("| Measure | Figures | Result | Target |\n|---|---|---|---|")
    missed = False
    for part in parts or PARTS:
        for row in PARTS[part]():
            click.echo(row)
            missed |= not row.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
