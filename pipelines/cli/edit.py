"""`ladder edit`."""

from typing import Annotated

import typer

from ladder.messages import Message
from ladder.wording import listing
from pipelines.cli.load import print_moves
from pipelines.cli.options import HERE, LeagueDir
from pipelines.cli.output import say
from pipelines.intake.accounts import account_of
from pipelines.intake.edits import DETAIL_COLUMNS, parse_detail
from pipelines.league import League
from pipelines.league.files import locked
from pipelines.readers.words.dates import parse_date
from pipelines.steps.edits import Edit, preview_edit, publish_edit

app = typer.Typer()


@app.command()
def edit(
    event: Annotated[str, typer.Argument(metavar="EVENT", help="The event's name or id.")],
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="Its stored date, if others have its name."),
    ] = None,
    details: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help=f"Change a detail; repeat as needed. Keys: {listing(DETAIL_COLUMNS)}. "
            "An empty VALUE clears it.",
        ),
    ] = None,
    more_details: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    moves: Annotated[
        list[str] | None,
        typer.Option(
            "--move", metavar="PLAYER=PLACE", help="Move a player, shifting those in between."
        ),
    ] = None,
    drops: Annotated[
        list[str] | None, typer.Option("--drop", metavar="PLAYER", help="Take a player out.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")
    ] = False,
    league: LeagueDir = HERE,
) -> None:
    """Change a stored event's details or places, and publish. `ladder undo` takes it back."""
    if not (details or moves or drops):
        raise typer.BadParameter("Say what to change, with --set, --move or --drop.")
    settings = [_setting(text) for text in (*(details or ()), *(more_details or ()))]
    placings = [_placing(text) for text in moves or ()]
    opened = League.open(league)
    order = opened.rules().league.date_order
    change = Edit(dict(parse_detail(*each, order) for each in settings), drops or (), placings)
    with locked(opened.root):
        shown = preview_edit(opened, event, parse_date(date, order) if date else None, change)
        if refusal := shown.plan.files[0].refusal:
            raise refusal
        would = account_of(shown.plan.files[0], done=False)
        lines = would if dry_run else publish_edit(opened, shown).lines()
    say(Message.of_lines(lines))
    print_moves(shown)
    if dry_run:
        say("\nThis was a dry run. Nothing was changed.")


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise typer.BadParameter(f"{text!r} is not KEY=VALUE.", param_hint="--set")
    return key, value


def _placing(text: str) -> tuple[str, int]:
    player, _, place = text.rpartition("=")  # A name may have an equals sign in it.
    if not (player and place.strip().isdecimal()):
        raise typer.BadParameter(f"{text!r} is not PLAYER=PLACE, like Ada=3.", param_hint="--move")
    return player, int(place)
