"""How well and how fast names are matched.

`python -m tests.benchmarks.names [LEAGUE.csv] [--large]`. The file has the columns event, date,
place and player, and the truth in `person`. `--large` adds ten million results.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process, utils

from ladder.identity.questions import find_questions
from ladder.identity.words import Lexicon
from tests.benchmarks.history import generate
from tests.benchmarks.table import header, row
from tests.ladder.identity.generated_leagues import generated_league
from tests.ladder.identity.leagues import MISSPELT_LEAGUE, completed, identify, spelling_pairs

FRESH_SEEDS = range(30, 40)  # None of these was looked at while the rules were written.

# One new event in a league whose cache is warm, timed in a fresh process that has NumPy and Polars.
ONE_MORE_EVENT = """
import sys, time, pathlib, numpy, polars as pl
from pipelines.league import League
league = League(pathlib.Path(sys.argv[1]))
rules, rows = league.rules().names, pl.read_parquet(sys.argv[2])
started = time.process_time()
from ladder.identity.identities import resolve
from pipelines.publish.name_queue import open_questions
open_questions(league, rows, resolve(rows, [], rules, b""), [])
print(time.process_time() - started)
"""


@dataclass(frozen=True)
class Score:
    """Over pairs of distinct spellings. A pair is true if one person used both."""

    precision: float
    recall: float
    recall_with_queue: float = 0
    questions_per_thousand: float = 0


def read_league(path):
    text = pl.read_csv(path, infer_schema=False)
    return completed(text.with_columns(pl.col("date").str.to_date()))


def accuracy(league):
    rows = league.drop("person")
    identities = identify(rows)
    queue, _ = find_questions(rows, identities, [], Lexicon())
    owners = identities.players["player_id"].gather(identities.player_no)
    spellings = dict(rows.group_by(owners).agg(pl.col("player").unique()).rows())
    asked = {
        tuple(sorted((one, other)))
        for a, b in queue.select("player_id_a", "player_id_b").rows()
        for one in spellings[a]
        for other in spellings[b]
    }
    merged, true = (spelling_pairs(rows["player"], by) for by in (owners, league["person"]))
    return Score(
        len(merged & true) / max(len(merged), 1),
        len(merged & true) / max(len(true), 1),
        len((merged | asked) & true) / max(len(true), 1),
        1000 * queue.height / rows["player"].n_unique(),
    )


def threshold_accuracy(league, scorer, cutoff):
    """Merging every pair that scores `cutoff` or more."""
    names = league["player"].unique().sort().to_list()
    scores = process.cdist(
        names, names, scorer=scorer, processor=utils.default_process, score_cutoff=cutoff
    )
    merged = {(names[a], names[b]) for a, b in zip(*np.nonzero(scores), strict=True) if a < b}
    true = spelling_pairs(league["player"], league["person"])
    return Score(len(merged & true) / max(len(merged), 1), len(merged & true) / max(len(true), 1))


def timed(work):
    started = time.process_time()
    result = work()
    return result, time.process_time() - started


def matching_seconds(rows):
    """CPU seconds to resolve, and to find the questions with nothing cached."""
    identities, resolving = timed(lambda: identify(rows))
    return resolving, timed(lambda: find_questions(rows, identities, [], Lexicon()))[1]


def varied_names(count):
    """Harder than the generated history's: real given names, any surname, one in ten mistyped."""
    rng = np.random.default_rng(1)
    words = read_league(MISSPELT_LEAGUE)["player"].str.extract_groups(r"^(\w+) (\w+)$").struct
    given, family = (words[n].drop_nulls().to_list() for n in (0, 1))
    names = set()
    while len(names) < count:
        first, start, end, cut, slip = rng.integers(len(given), size=5)
        name = f"{given[first]} {family[start][: 2 + cut % 5]}{family[end][2:]}"
        names.add(name)
        if cut % 10 == 0:
            names.add(name[: slip % len(name)] + name[slip % len(name) + 1 :])
    return pl.Series(sorted(names)).sample(count, shuffle=True, seed=1)


def one_more_event_seconds():
    from pipelines.league import League

    rows = completed(generate(12_000))
    latest = pl.col("event") == pl.col("event").last()
    newcomer = latest & (pl.col("place") <= 3)
    after = rows.with_columns(
        player=pl.when(newcomer).then(pl.col("player") + "son").otherwise("player")
    )
    with tempfile.TemporaryDirectory() as folder:
        league, stored = League.create(folder), Path(folder, "rows.parquet")
        for standings in (rows.filter(~latest), after):
            standings.write_parquet(stored)
            command = [sys.executable, "-c", ONE_MORE_EVENT, league.root, stored]
            seconds = float(subprocess.check_output(command))
    return seconds


def alias_seconds():
    """Importing 5,000 aliases for 10,000 players, until published. Half have played."""
    from pipelines.launch import ingest
    from pipelines.league import League
    from pipelines.readers import ReadOptions
    from pipelines.steps.name_review import import_aliases

    rows = generate(100_000)
    players = rows["player"].unique().sort().head(5000)
    aliases = pl.DataFrame({"alias": players + " aka", "player": players})
    last = ~pl.col("player").is_first_distinct() & pl.col("player").is_last_distinct()
    varied = last & pl.col("player").is_in(players.head(2500).implode())
    rows = rows.with_columns(
        player=pl.when(varied).then(pl.col("player") + " aka").otherwise("player")
    )
    with tempfile.TemporaryDirectory() as folder:
        league, history = League.create(Path(folder, "league")), Path(folder, "history.csv")
        rows.write_csv(history)
        assert not ingest(league, [history], ReadOptions(), replace=False).refused
        started = time.perf_counter()
        import_aliases(league, "aliases.csv", aliases.write_csv().encode())
        return time.perf_counter() - started


def accuracy_rows(league):
    ours = accuracy(league)
    yield "Automatic merges: precision", f"{ours.precision:.1%}", "99.5%", ours.precision >= 0.995
    yield "Automatic merges: recall", f"{ours.recall:.1%}", "70%", ours.recall >= 0.7
    recall, questions = ours.recall_with_queue, ours.questions_per_thousand
    yield "Recall with the queue", f"{recall:.1%}", "97%", recall >= 0.97
    yield "Questions per 1,000 spellings", f"{questions:.0f}", "54", questions <= 54
    fresh = [astuple(accuracy(generated_league(seed))) for seed in FRESH_SEEDS]
    mean = Score(*np.mean(fresh, axis=0))
    figure = f"{mean.precision:.1%}, {mean.recall:.1%}, {mean.recall_with_queue:.1%}, "
    figure += f"{mean.questions_per_thousand:.0f}"
    yield "The same four on ten fresh leagues", figure, "97%", mean.recall_with_queue >= 0.97
    for scorer, cutoff in ((fuzz.WRatio, 90), (fuzz.token_sort_ratio, 95)):
        plain = threshold_accuracy(league, scorer, cutoff)
        figure = f"{plain.precision:.1%}, {plain.recall:.1%}"
        yield f"`{scorer.__name__} >= {cutoff}`: precision, recall", figure, "", None


def speed_rows(large):
    names = varied_names(100_000)
    some = names.head(10_000).to_list()
    _, all_pairs = timed(lambda: process.cdist(some, some, scorer=fuzz.token_sort_ratio))
    yield "All pairs of 10,000 names, `token_sort_ratio`", f"{all_pairs:.2f} s", "", None
    ours = sum(matching_seconds(completed(generate(100_000).with_columns(player=names))))
    figure = f"{ours:.2f} s, {ours / all_pairs:.1f} times that"
    yield "Matching 100,000 distinct names", figure, "5 times", ours < 5 * all_pairs
    seconds = one_more_event_seconds()
    yield "One more event, 1,200 players, with imports", f"{seconds:.2f} s", "", None
    seconds = alias_seconds()
    yield "Importing 5,000 aliases, by the clock", f"{seconds:.1f} s", "5 s", seconds <= 5
    for results in (1_000_000, 10_000_000)[: 1 + large]:
        resolving, asking = matching_seconds(completed(generate(results)))
        measure = f"{results:,} results, {results // 10:,} names: players, questions"
        yield measure, f"{resolving:.1f} s, {asking:.1f} s", "", None
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    yield "Peak memory, with the generated standings", f"{peak:.1f} GB", "", None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("league", nargs="?", default=MISSPELT_LEAGUE)
    parser.add_argument("--large", action="store_true")
    arguments = parser.parse_args()
    header()
    for rows in (accuracy_rows(read_league(arguments.league)), speed_rows(arguments.large)):
        for cells in rows:
            row(*cells)


if __name__ == "__main__":
    main()
