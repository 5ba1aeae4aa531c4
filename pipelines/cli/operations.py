"""`ladder serve`, `status`, `check`, `export`, `backup` and `restore`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ladder.messages import Message
from pipelines.cli.dashboard import Host, Port
from pipelines.cli.options import HERE, LeagueDir
from pipelines.cli.output import say, tell
from pipelines.league import League
from pipelines.processes.children import LOOPBACK, exit_on_sigterm
from pipelines.processes.presence import served_api_url
from pipelines.serving.supervisor import Supervisor
from pipelines.steps import backup as backups
from pipelines.steps import delivery, safeguards
from pipelines.steps import export as exports
from pipelines.steps import restore as restoring
from pipelines.steps.check import refuse_damage
from pipelines.steps.commit import commit
from pipelines.steps.plan import Plan
from pipelines.steps.run_kind import ACCEPT
from pipelines.steps.status import league_status

app = typer.Typer()

Archive = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip archive.")]


@app.command()
def serve(
    league: LeagueDir = HERE,
    port: Port = None,
    host: Host = LOOPBACK,
    prefect_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Prefect's port.", show_default="4200 if it is free"),
    ] = None,
    dashboard: Annotated[bool, typer.Option(help="Serve the dashboard too.")] = True,
    init: Annotated[
        bool, typer.Option("--init", help="Make an empty league first, if there is none.")
    ] = False,
) -> None:
    """Run unattended: a Prefect server, the nightly run, the inbox watcher and the dashboard."""
    if init and not League(league).settings.exists():
        League.create(league)
    exit_on_sigterm()
    opened = League.open(league)
    with suppress(KeyboardInterrupt):
        Supervisor(opened, say).serve(host if dashboard else None, port, prefect_port)


@app.command()
def status(
    league: LeagueDir = HERE,
    serving: Annotated[
        bool, typer.Option("--serving", help="Only check that `ladder serve` is alive.")
    ] = False,
) -> None:
    """Show the last run and what waits for a person. Exits 1 if something has failed."""
    opened = League.open(league)
    alive = served_api_url(opened) is not None
    found = league_status(opened)
    lines = [f"`ladder serve` is {'running' if alive else 'not running'}."]
    tell(Message.of_lines(lines if serving else found.lines() + lines))
    raise typer.Exit(int(not alive if serving else found.failed or bool(found.faults)))


@app.command()
def check(
    league: LeagueDir = HERE,
    accept_loss: Annotated[
        bool,
        typer.Option(
            "--accept-loss", help="Publish what is left of a lost or older database, and go on."
        ),
    ] = False,
    accept_move: Annotated[
        bool,
        typer.Option(
            "--accept-move", help="Let a league in a new place write its site, push and post."
        ),
    ] = False,
    accept_date: Annotated[
        bool,
        typer.Option("--accept-date", help="Publish, though the last ladder is years old."),
    ] = False,
) -> None:
    """Read the whole league and its backups. Exits 1 if anything is damaged or still owed."""
    opened = League.open(league)
    if accept_move:
        say(delivery.accept_move(opened))
    if accept_date:
        safeguards.accept_date(opened)
    if accept_loss:
        say(Message.of_lines(restoring.accept_loss(opened).lines()))
    if accept_move or accept_date:
        say(Message.of_lines(commit(opened, Plan(ACCEPT)).lines()))
    else:
        for line in delivery.held_back(opened):
            say(line)
    refuse_damage(opened, delivery.unpaid)
    tell(f"No damage was found in {opened.root}.")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    league: LeagueDir = HERE,
) -> None:
    """Write plain files from which a new league gets the same tables."""
    say("\n".join(f"Wrote {path}." for path in exports.export(League.open(league), folder)))


@app.command()
def backup(file: Archive, league: LeagueDir = HERE) -> None:
    """Save the whole league in one archive."""
    backups.back_up(League.open(league), file)
    say(f"Backed up to {file}.")


@app.command()
def restore(
    file: Archive,
    league: LeagueDir = HERE,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the league there, after saving it.")
    ] = False,
) -> None:
    """Bring back a league from a backup, and publish it."""
    say(Message.of_lines(restoring.restore(file, league, replace=replace).lines()))
