"""`ladder dashboard`."""

from contextlib import suppress
from typing import Annotated

import typer

from ladder.errors import Refusal
from pipelines.cli.options import HERE, LeagueDir
from pipelines.cli.output import say
from pipelines.league import League
from pipelines.processes.children import LOOPBACK, exit_on_sigterm
from pipelines.serving.dashboard import start_dashboard

app = typer.Typer()

Port = Annotated[
    int | None,
    typer.Option(min=1, max=65535, help="The dashboard's port.", show_default="8501 if it is free"),
]
Host = Annotated[str, typer.Option(help="The dashboard's address; 0.0.0.0 lets other machines in.")]


@app.command()
def dashboard(league: LeagueDir = HERE, port: Port = None, host: Host = LOOPBACK) -> None:
    """Serve the dashboard."""
    serve_dashboard(League.open(league), host, port)


def serve_dashboard(league: League, host: str = LOOPBACK, port: int | None = None) -> None:
    exit_on_sigterm()
    child, url = start_dashboard(league, host, port)
    with child, suppress(KeyboardInterrupt):
        say(f"The dashboard is at {url}\nPress Ctrl+C to stop.")
        if child.wait():
            raise Refusal("The dashboard stopped unexpectedly.")
