"""The open questions about names, with a cache of the words that have been compared."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import polars as pl

from ladder.identity.decisions import Decision
from ladder.identity.identities import Identities
from ladder.identity.questions import find_questions, with_names_if_same
from ladder.identity.words import Lexicon
from pipelines.league import League
from pipelines.league.files import write_atomically

# Raise the number whenever ladder.identity.words would judge a pair of words differently.
# Blocks are Polars hashes, which may change with its version.
_CACHE = f"name-words-2-polars-{pl.__version__}.parquet"


def open_questions(
    league: League,
    standings: pl.DataFrame,
    identities: Identities,
    decisions: Sequence[Decision],
    *,
    remember: bool = True,
) -> pl.DataFrame:
    """The questions, likeliest first. They are the same with or without the cache."""
    path = league.cache / _CACHE
    known = _read_lexicon(path)
    questions, lexicon = find_questions(standings, identities, decisions, known)
    if remember and lexicon is not known:
        _write_lexicon(path, lexicon)
    return with_names_if_same(questions, identities)


def _read_lexicon(path: Path) -> Lexicon:
    try:
        stored = pl.read_parquet(BytesIO(path.read_bytes()))
        pairs = stored.drop_nulls("a").select(Lexicon().pairs.columns)
        return Lexicon(stored["word"].drop_nulls(), pairs)
    except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return Lexicon()


def _write_lexicon(path: Path, lexicon: Lexicon) -> None:
    content = BytesIO()
    stored = pl.concat([lexicon.words.to_frame("word"), lexicon.pairs], how="diagonal")
    stored.write_parquet(content, compression="lz4")
    with suppress(OSError):  # it only saves time, so it must not stop a publish
        write_atomically(path, content.getvalue())
