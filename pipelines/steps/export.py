"""Plain files, from which a new league or another program gets the same ratings."""

from pathlib import Path

import polars as pl

from ladder.errors import Refusal
from ladder.events import columns
from pipelines.intake.plain_files import TEAM_FORMAT
from pipelines.league import League
from pipelines.league.files import write_atomically
from pipelines.league.settings import render_rules
from pipelines.league.tables import to_csv
from pipelines.publish.mask import Mask
from pipelines.publish.races import LeagueRaces
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import HIDDEN
from pipelines.snapshot.reader import public_rules

_COLUMNS = ("event", "date", "rounds", "place", "player", "faction", "region", "player_id")
_DETAILS = [name for name in columns("detail") if name not in _COLUMNS]
_WHERE_USED = (*_DETAILS, "format", "team", *columns("record"))


def export(league: League, folder: Path) -> list[Path]:
    """Write the standings and the rules. Each player has one name and id, so no merge is lost."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is not an empty folder. Choose a new one. Nothing was changed.")
    state = LeagueState.load(league)
    mask = Mask(state)
    # Numbered, so that hidden players stay apart wherever the file goes.
    number = pl.col("hidden").cum_sum().cast(pl.String)
    names = pl.when("hidden").then(f"{HIDDEN} " + number).otherwise("player")
    players = mask.players.with_columns(player=names)
    events = mask.events.select("event_no", "event", *_DETAILS)
    standings = (
        mask.in_order(mask.results)
        .join(events, on="event_no", maintain_order="left")
        .join(players, on="player_no", maintain_order="left")
        .with_columns(format=TEAM_FORMAT)
    )
    used = [column for column in _WHERE_USED if standings[column].count()]
    standings = standings.select(*_COLUMNS, *used)
    exported = players["player"][mask.renumbered(state.identities.players)["player_no"]]
    called = state.identities.players.with_columns(player=exported)
    races = LeagueRaces(state).rulebook(called, "player").settings.races
    rules = mask.rules(public_rules(state.rules).model_copy(update={"races": races}))
    files = {
        folder / "standings.csv": to_csv(standings),
        folder / "ladder.toml": render_rules(rules).encode(),
    }
    for path, content in files.items():
        write_atomically(path, content)
    return list(files)
