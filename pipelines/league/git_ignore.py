"""Keeping a league's private files out of git."""

from collections.abc import Sequence
from pathlib import Path

from pipelines.league.files import write_atomically
from pipelines.league.layout import PRIVATE, Layout, Part, parts

_HEADING = """\
# These hold secrets, or names that players may ask to have hidden. Git would keep them for ever.
# So does ladder.toml, once it has a webhook in it.
"""
# Copies, locks and scratch files, and Docker's settings.
_STRAYS = ("/league.duckdb*", "/published/*.duckdb", "/*.zip", ".*lock", ".*.partial*", "/.env")


def ignore_private_files(folder: Path) -> None:
    """Write `.gitignore`, or add to the one that is there."""
    _add(folder, [*(f"/{part.name}" for part in parts(PRIVATE)), *_STRAYS])


def ignore_new_part(folder: Path, part: Part) -> None:
    """Lines that a maintainer has taken out of their `.gitignore` stay out."""
    if Layout(folder).git_ignore.exists():
        _add(folder, [f"/{part.name}"])
    else:
        ignore_private_files(folder)


def _add(folder: Path, patterns: Sequence[str]) -> None:
    path = Layout(folder).git_ignore
    before = path.read_bytes() if path.is_file() else b""
    if missing := [line for line in patterns if line.encode() not in before.splitlines()]:
        heading = "" if _HEADING.encode() in before else _HEADING
        added = ("\n" if before else "") + heading + "\n".join(missing) + "\n"
        write_atomically(path, before + added.encode())
