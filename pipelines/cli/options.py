"""Options that many commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

HERE = Path()

LeagueDir = Annotated[
    Path,
    typer.Option(
        "--league",
        envvar="LADDER_LEAGUE",
        metavar="DIR",
        help="The league's folder.",
        show_default="the current folder",
    ),
]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print every row as CSV.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print every row as JSON.")]


def iso_date(text: str) -> date:
    """A `parser` for options that take a date."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date like 2026-03-14.") from None
