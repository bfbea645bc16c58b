"""How long work reports where it is."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str, float, float], None]  # stage, done, total

SECONDS_BETWEEN_LINES = 10


def silent(stage: str, done: float, total: float) -> None:
    pass


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A bar on standard error, or a line now and then when that is a log."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    bars = Bars(console=console, transient=True, redirect_stdout=False)
    bar = bars.add_task("")
    last_line = time.monotonic()

    def report(stage: str, done: float, total: float) -> None:
        nonlocal last_line
        if console.is_terminal:
            if bars.tasks[0].description != stage:
                bars.reset(bar, description=stage)
            bars.update(bar, completed=done, total=total)
            if done < total:
                bars.start()
            else:
                bars.stop()
        elif time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            console.print(f"{stage}: {done / max(total, 1):.0%}")

    try:
        yield report
    finally:
        if console.is_terminal:
            bars.stop()
