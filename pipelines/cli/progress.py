"""Showing how a load is getting on: as a bar in a terminal, and else as a line now and then."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from pipelines.cli.output import say
from pipelines.league.progress import progress_to

# Loading the libraries takes some seconds, so only a long load says anything in a log.
SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_shown() -> Iterator[None]:
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    told = time.monotonic()

    def show(doing: str, done: int, total: int) -> None:
        nonlocal told
        if [task.description for task in bar.tasks] != [doing]:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(doing, total=total or None)
        bar.update(bar.task_ids[0], completed=done)
        if bar.disable and time.monotonic() - told >= SECONDS_BETWEEN_LINES:
            told = time.monotonic()
            say(f"{doing}: {done:,} of {total:,}..." if total else f"{doing}...")

    with bar, progress_to(show):
        yield
