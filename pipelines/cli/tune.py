"""`ladder tune`."""

from datetime import date
from typing import Annotated

import typer

from ladder.messages import Message
from pipelines.cli.options import HERE, AsCsv, AsJson, LeagueDir, iso_date
from pipelines.cli.output import print_table, say
from pipelines.league import League
from pipelines.steps.tuning import apply_tuning, league_tuning, tuning_in_words

app = typer.Typer()


@app.command()
def tune(
    until: Annotated[
        date | None,
        typer.Option(parser=iso_date, metavar="DATE", help="Use only results before this day."),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Adopt the settings, and publish.")
    ] = False,
    league: LeagueDir = HERE,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Choose the skill model's settings from this league's own past."""
    opened = League.open(league)
    tuning = league_tuning(opened, until)
    print_table(tuning.table(), as_csv, as_json, formats={"now": "g", "proposed": "g"})
    say("\n".join(tuning_in_words(tuning)))
    if apply:
        say(Message.of_lines(apply_tuning(opened, tuning).lines()))
    elif tuning.changes:
        say("Nothing was changed. --apply adopts these settings; the classic ladder does not move.")
