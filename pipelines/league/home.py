"""Where a league belongs. A copy of it must not act for it, and cannot be told from a move."""

import os
from hashlib import sha256
from pathlib import Path

from pipelines.league.files import write_atomically
from pipelines.league.layout import Layout


def place_of(league: Layout) -> str:
    """A digest of its path, which may hold a name that erasing would change."""
    return sha256(os.fsencode(league.root.resolve())).hexdigest()


def has_moved(league: Layout) -> bool:
    try:
        return league.home.read_bytes().strip() != place_of(league).encode()
    except FileNotFoundError:  # Format 2 noted no place.
        return False


def may_write(league: Layout, path: Path) -> bool:
    """Of its own accord, a league in a new place writes only inside its own folder."""
    return not has_moved(league) or path.resolve().is_relative_to(league.root.resolve())


def settle_here(league: Layout) -> None:
    write_atomically(league.home, place_of(league) + "\n")


def unsettle(league: Layout) -> None:
    """For a league that came from somewhere unknown."""
    write_atomically(league.home, "elsewhere\n")
