"""Keeping all of a league out of git, but for the few files that are public anyway."""

from pathlib import Path

from pipelines.league.files import write_atomically
from pipelines.league.layout import Layout

_HEADING = b"# Git takes only what is listed here."
_ALLOWED = b""" The rest may hold secrets, or names that players
# may ask to have hidden, and git would keep those for ever. Add your own lines below.
/*
!/.gitignore
!/tuning.json
!/published/
/published/*
!/published/ladder.csv
!/published/ladder.html
!/published/ladder.json
!/published/study.json
"""


def ignore_private_files(folder: Path) -> None:
    """Our lines go before any that are there, so that a maintainer's own have the last word."""
    path = Layout(folder).git_ignore
    before = path.read_bytes().removeprefix(b"\xef\xbb\xbf") if path.is_file() else b""
    if _HEADING not in before:
        write_atomically(path, _HEADING + _ALLOWED + (b"\n" + before if before else b""))
