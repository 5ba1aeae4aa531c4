"""`ladder site`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from ladder.rules.site import WEB_ADDRESS
from pipelines.cli.options import HERE, LeagueDir
from pipelines.cli.output import say
from pipelines.league import League
from pipelines.steps.delivery import deliver
from pipelines.steps.site import forget_site, write_asked_site

app = typer.Typer()


def _web_address(text: str) -> str:
    if not re.match(WEB_ADDRESS, text):
        raise typer.BadParameter(f"{text!r} is not an address like https://example.org/ladder.")
    return text


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")],
    league: LeagueDir = HERE,
    url: Annotated[
        str | None,
        typer.Option(
            parser=_web_address,
            metavar="ADDRESS",
            help="Where players will reach it.",
            show_default="site.url in ladder.toml",
        ),
    ] = None,
    push: Annotated[
        bool, typer.Option("--push", help="Send it to the folder's git remote, with no history.")
    ] = False,
    forget: Annotated[
        bool,
        typer.Option("--forget", help="Write nothing, and stop taking hidden names out of it."),
    ] = False,
) -> None:
    """Write the public site: plain pages that need no server."""
    opened = League.open(league)
    settings = opened.rules().site
    if forget:
        say(forget_site(opened, folder))
        return
    settings = settings.model_copy(update={"url": url or settings.url, "push": push})
    for line in write_asked_site(opened, folder, settings):
        say(line)
    for line in deliver(opened):
        say(line)
    say(f"To look at it, open {folder / 'index.html'}")
    if not settings.url:
        say("Search engines and feed readers need its address: give --url, or set site.url.")
