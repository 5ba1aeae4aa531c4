"""`ladder organizers`."""

from typing import Annotated

import polars as pl
import typer

from pipelines.access.organizers import (
    add_organizer,
    organizers,
    personal_link,
    remove_organizer,
    renew_link,
    set_trusted,
)
from pipelines.access.password import current_password
from pipelines.cli.options import HERE, AsCsv, AsJson, LeagueDir
from pipelines.cli.output import print_table, say, tell
from pipelines.league import League

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True)
app.add_typer(commands, name="organizers", help="Personal links for organizers.")

_USUAL_DASHBOARD = "http://127.0.0.1:8501"

Name = Annotated[str, typer.Argument(help="What the log calls them.")]
Dashboard = Annotated[
    str, typer.Option("--url", metavar="ADDRESS", help="Where they reach the dashboard.")
]


@commands.command()
def add(
    name: Name,
    league: LeagueDir = HERE,
    trusted: Annotated[
        bool, typer.Option("--trusted", help="Publish their results without approval.")
    ] = False,
    email: Annotated[
        str | None, typer.Option(help="They sign in with this account, and get no link.")
    ] = None,
    url: Dashboard = _USUAL_DASHBOARD,
) -> None:
    """Print a personal link, with which an organizer sends in results and runs events."""
    opened = League.open(league)
    if secret := add_organizer(opened, name, trusted=trusted, email=email):
        _hand_over(name, url, secret)
    else:
        say(f"{name} can sign in as {email}, if secrets.toml names a provider of accounts.")
    if not trusted and current_password(opened) is None:
        say("Their results will wait for `ladder waiting`, or the desk once it has a password.")


@commands.command("list")
def list_all(league: LeagueDir = HERE, as_csv: AsCsv = False, as_json: AsJson = False) -> None:
    """List the organizers."""
    rows = [(each.name, each.trusted, each.email) for each in organizers(League.open(league))]
    columns = {"name": pl.String, "trusted": pl.Boolean, "email": pl.String}
    print_table(pl.DataFrame(rows, columns, orient="row"), as_csv, as_json)
    if not rows:
        say("There are no organizers. `ladder organizers add NAME` makes a link for one.")


@commands.command()
def remove(name: Name, league: LeagueDir = HERE) -> None:
    """Shut an organizer out at once. Their events and results stay."""
    removed = remove_organizer(League.open(league), name)
    say(f"{removed.name} is removed, and can change nothing more, even in a page that is open.")


@commands.command()
def renew(name: Name, league: LeagueDir = HERE, url: Dashboard = _USUAL_DASHBOARD) -> None:
    """Replace a link that was lost or seen by others. They keep their events."""
    _hand_over(name, url, renew_link(League.open(league), name))
    say("The earlier link has stopped working.")


@commands.command()
def trust(
    name: Name,
    league: LeagueDir = HERE,
    stop: Annotated[bool, typer.Option("--stop", help="Make their results wait again.")] = False,
) -> None:
    """Publish an organizer's results without approval."""
    set_trusted(League.open(league), name, not stop)
    say(f"Results from {name} {'wait for approval' if stop else 'are published at once'}.")


def _hand_over(name: str, url: str, secret: str) -> None:
    tell(personal_link(url, secret))
    say(f"Send this link to {name} alone. It is not stored, and cannot be shown again.")
    if url == _USUAL_DASHBOARD:
        say(
            "If they reach the dashboard at another address, change the link's start, or use --url."
        )
