"""`ladder show` and `ladder results`."""

from datetime import date
from typing import Annotated

import typer

from ladder.rating.models import MODELS
from pipelines.cli.options import HERE, AsCsv, AsJson, LeagueDir, iso_date
from pipelines.cli.output import print_table, say
from pipelines.league import League
from pipelines.league.folder import today
from pipelines.site.explanations import why_not_rated
from pipelines.site.ladder_notes import why_empty
from pipelines.snapshot import open_snapshot
from pipelines.snapshot.reader import Snapshot
from pipelines.snapshot.standings import find_events, ladder_table, results_table

app = typer.Typer()


def _model(name: str) -> str:
    if name not in MODELS:
        raise typer.BadParameter(f"Choose {' or '.join(MODELS)}.")
    return name


Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        parser=_model,
        metavar="|".join(MODELS),
        help="The rating model.",
        show_default="the league's headline",
    ),
]
_FORMATS = dict.fromkeys(("rating", "rating_before", "rating_after", "field_strength"), ".0f")
_FORMATS |= dict.fromkeys(("uncertainty", "uncertainty_before", "uncertainty_after"), ".0f")


@app.command()
def show(
    as_of: Annotated[
        date | None,
        typer.Option(parser=iso_date, metavar="DATE", help="The ladder on another day."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Add inactive and unranked players.")
    ] = False,
    model: Model = None,
    top: Annotated[int, typer.Option(min=0, help="Rows to show on screen; 0 for all.")] = 100,
    league: LeagueDir = HERE,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Show the ladder."""
    snapshot = published(League.open(league))
    day = as_of or today(snapshot.rules)
    table = ladder_table(snapshot.ladder(model, day), inactive=everyone)
    print_table(table, as_csv, as_json, formats=_FORMATS, limit=top)
    if table.is_empty():
        say(why_empty(snapshot, day))


@app.command()
def results(
    player: Annotated[str | None, typer.Option(help="One player's, by name or id.")] = None,
    event: Annotated[str | None, typer.Option(help="One event's, by name.")] = None,
    model: Model = None,
    league: LeagueDir = HERE,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Show each rated result, with its arithmetic."""
    snapshot = published(League.open(league))
    model = model or snapshot.rules.ranking.headline
    table = results_table(snapshot, model, player=player, event=event)
    print_table(table, as_csv, as_json, formats=_FORMATS | {"delta": "+.1f"}, limit=500)
    smallest = snapshot.rules.classic.smallest_event
    events = None if event is None else find_events(snapshot, event)
    if events is not None and not events["rated"].any():
        why = why_not_rated(events.row(-1, named=True), snapshot.rules)
        say(f"That event is stored but unrated. {why}")
    elif table.is_empty():
        say(f"There are no rated results here. An event needs {smallest} players to be rated.")


def published(league: League) -> Snapshot:
    """The snapshot, with a reminder if the settings have moved on since."""
    rules = league.rules()
    snapshot = open_snapshot(league)
    if not snapshot.follows(rules):
        say("ladder.toml has changed since this was published. `ladder run` will apply it.")
    return snapshot
