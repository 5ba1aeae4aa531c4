"""The `ladder` program."""

import sys
from collections.abc import Sequence

from pipelines.cli.program import run_command


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Exits 0 on success, 1 on a refusal or failure, 2 on wrong usage."""
    run_command(list(sys.argv[1:] if arguments is None else arguments))
