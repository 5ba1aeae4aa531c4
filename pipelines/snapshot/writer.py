"""Replacing the published files."""

from contextlib import ExitStack
from datetime import date
from pathlib import Path

from ladder.rating import MODELS
from ladder.rules import Rules
from pipelines.database import connect, execute_with
from pipelines.files import replacing
from pipelines.league import League
from pipelines.snapshot.edition import Edition
from pipelines.snapshot.page import render_page
from pipelines.snapshot.standings import ladder_table
from pipelines.tables import to_csv, to_json


def publish_edition(league: League, edition: Edition, rules: Rules, as_of: date) -> None:
    """Write every file first and only then swap them in, so a full disk changes none of them."""
    everyone = edition[f"ladder_{MODELS[0]}"]
    ladder = ladder_table(everyone)
    files = {"ladder.csv": to_csv(ladder), "ladder.json": to_json(ladder)}
    files["ladder.html"] = render_page(everyone, rules, as_of)
    with ExitStack() as swaps:
        # Entered first, so swapped in last: if the snapshot is up to date, everything is.
        _write_snapshot(swaps.enter_context(replacing(league.snapshot)), edition)
        for name, content in files.items():
            swaps.enter_context(replacing(league.published / name)).write_bytes(content)


def _write_snapshot(path: Path, edition: Edition) -> None:
    with connect(path) as connection:
        connection.begin()
        for name, table in edition.items():
            execute_with(connection, f"CREATE TABLE {name} AS FROM frame", table)
        connection.commit()
        # Closing would checkpoint too, but would keep quiet if that failed.
        connection.execute("CHECKPOINT")
