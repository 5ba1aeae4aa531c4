"""One edition of the ladder: a league's inputs, masked, as the tables of a snapshot."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import polars as pl

from ladder.rating.models import MODELS
from pipelines.publish.mask import Mask
from pipelines.publish.races import LeagueRaces
from pipelines.publish.state import LeagueState
from pipelines.snapshot.contents import Edition, PublicLeague, listing_tables, rating_tables


def build_edition(state: LeagueState) -> Edition:
    """Every table of the snapshot, by name, with hidden players masked."""
    results = state.results
    with ThreadPoolExecutor(1) as beside:  # A replay keeps only one core busy.
        replays = {model: beside.submit(state.rated, model) for model in MODELS}
        state.questions()  # A mask may need them.
        mask = Mask.of(state)
        sources = _sources(state, results, mask)
        listings = listing_tables(sources)
    rulebook = LeagueRaces(state).public_rulebook(mask)
    rated = {model: mask.rated(replay.result()) for model, replay in replays.items()}
    now = datetime.now(UTC)
    public = PublicLeague(sources, rated, state.rules, state.as_of, state.revision, now, rulebook)
    return listings | rating_tables(public, listings["players"])


def _sources(state: LeagueState, results: pl.DataFrame, mask: Mask) -> dict[str, pl.DataFrame]:
    identities = state.identities
    typed = mask.typed_names(state.standings)
    results = _with_text_masked(results, mask).with_columns(typed_name=typed)
    return {
        "players": mask.players,
        "spellings": mask.visible(identities.spellings),
        "links": mask.visible(identities.links),
        "events": _with_text_masked(state.events, mask),
        "results": mask.results(results),
    }


def _with_text_masked(table: pl.DataFrame, mask: Mask) -> pl.DataFrame:
    """Any text that a person typed, such as a team or a club, may hold a hidden name."""
    typed = table.select(pl.col(pl.String).exclude("event_id"))
    return table.with_columns(mask.text(column) for column in typed)
