"""`ladder password`."""

import os
import sys
from typing import Annotated

import typer

from pipelines.access.password import PASSWORD_VARIABLE, remove_password, set_password
from pipelines.cli.options import HERE, LeagueDir
from pipelines.cli.output import say
from pipelines.league import League

app = typer.Typer()


@app.command()
def password(
    league: LeagueDir = HERE,
    remove: Annotated[
        bool, typer.Option("--remove", help="Forget the password, which turns the desk off.")
    ] = False,
) -> None:
    """Set or change the password of the maintainers' desk.

    It is asked for, or read from standard input, so that it stays out of the shell's history.
    """
    opened = League.open(league)
    if not remove:
        set_password(opened, _asked())
        outcome = "The password is set."
    elif remove_password(opened):
        outcome = "The password is removed."
    else:
        say("This league has no stored password. Nothing was changed.")
        outcome = ""
    if os.environ.get(PASSWORD_VARIABLE, "").strip():
        say(f"{outcome} {PASSWORD_VARIABLE} is set, and is used instead while it is.".strip())
    elif outcome:
        say(f"{outcome} Anyone who signed in with an earlier one is signed out.")


def _asked() -> str:
    if sys.stdin.isatty():
        return str(
            typer.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
        )
    return sys.stdin.readline()
