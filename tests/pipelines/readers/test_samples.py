"""Whole files as organizers send them, each with its right reading beside it."""

import csv
import shlex

import polars as pl
import pytest

from ladder.errors import Refusal
from ladder.events import STANDINGS
from pipelines.readers import ReadOptions, read_standings
from tests.pipelines.readers.builders import SAMPLES


def samples(suffix):
    return sorted(path.name.removesuffix(suffix) for path in SAMPLES.glob(f"*{suffix}"))


def flags_of(name):
    flags = SAMPLES / f"{name}.flags.txt"
    words = shlex.split(flags.read_text()) if flags.exists() else []
    return {
        flag[2:].replace("-", "_"): int(value) if value.isdecimal() else value
        for flag, value in zip(words[::2], words[1::2], strict=True)
    }


def told(name, unsaid=()):
    details = {"event": "Cup", "date": "2025-03-08", "rounds": 5}
    is_history = {"event", "date"} & set(unsaid)
    said = {} if is_history else {key: it for key, it in details.items() if key not in unsaid}
    return ReadOptions(**said, **flags_of(name))


@pytest.mark.parametrize("name", samples(".expected.csv"))
def test_a_sample_gives_its_expected_rows(name):
    with (SAMPLES / f"{name}.expected.csv").open(encoding="utf-8") as file:
        header, *expected = csv.reader(file)
    reading = read_standings(SAMPLES / name, told(name, header))
    rows = reading.rows
    assert (rows.schema, reading.doubts) == (STANDINGS, ())
    texts = rows.select(pl.col(header).cast(pl.String).fill_null("")).rows()
    assert sorted(texts) == sorted(map(tuple, expected))


def written_out(reading):
    """Its notes and doubts, and every column that is not empty."""
    rows = reading.rows.drop("rounds_assumed")
    filled = sorted(name for name in rows.columns if rows[name].count())
    said = [*(f"note: {it}" for it in reading.notes), *(f"doubt: {it}" for it in reading.doubts)]
    return "\n".join([*said, rows.select(filled).write_csv()])


@pytest.mark.parametrize("name", samples(".reading.txt"))
def test_a_sample_gives_its_whole_reading(name):
    """With no flags, unless it needs one."""
    reading = read_standings(SAMPLES / name, told(name) if flags_of(name) else ReadOptions())
    assert written_out(reading) == (SAMPLES / f"{name}.reading.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", samples(".refused.txt"))
def test_a_sample_is_refused_with_its_cause(name):
    cause = (SAMPLES / f"{name}.refused.txt").read_text().strip()
    with pytest.raises(Refusal, match=f"(?is)^{name}.*{cause}"):
        read_standings(SAMPLES / name)


@pytest.mark.parametrize("name", ["f1", "netrunner", "ninth_age", "xwing"])
def test_a_real_history_is_read_exactly(histories, name):
    expected = pl.read_csv(histories / f"{name}.csv", try_parse_dates=True)
    rows = read_standings(histories / f"{name}.csv").rows.sort("row")
    assert rows.select(expected.columns).rows() == expected.rows()
    assert rows["row"].to_list() == list(range(2, expected.height + 2))
