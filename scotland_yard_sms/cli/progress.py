"""Shows how far a run of simulated games has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

LINES, REDRAWS = 10, 100  # in a whole run


@contextmanager
def progress(done: str, total: int, things: str) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each thing. A terminal gets a bar, and a log a few lines."""
    console = Console(stderr=True)
    # It is redrawn by hand, since a thread to do it would be forked with the players.
    bar = Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    count, steps = 0, LINES if bar.disable else REDRAWS
    task = bar.add_task(f"{done} 0 of {total:,} {things}", total=total)

    def advance() -> None:
        nonlocal count
        count += 1
        if count <= total and steps * count // total > steps * (count - 1) // total:
            words = f"{done} {count:,} of {total:,} {things}"
            bar.update(task, description=words, completed=count, refresh=True)
            if bar.disable:
                console.print(words, highlight=False)

    with bar:
        yield advance
