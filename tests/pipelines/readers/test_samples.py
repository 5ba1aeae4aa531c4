"""Whole files as organizers send them, each with its right reading beside it."""

import csv

import polars as pl
import pytest

from ladder.errors import Refusal
from ladder.events import STANDINGS
from pipelines.readers import ReadOptions, read_standings
from tests.pipelines.readers.builders import SAMPLES


def samples(suffix):
    return sorted(path.name.removesuffix(suffix) for path in SAMPLES.glob(f"*{suffix}"))


def division_of(name):
    flags = SAMPLES / f"{name}.flags.txt"
    return flags.read_text().split()[-1] if flags.exists() else None


def told(name):
    return ReadOptions("Cup", "2025-03-08", 5, division=division_of(name))


@pytest.mark.parametrize("name", samples(".expected.csv"))
def test_a_sample_gives_its_expected_rows(name):
    with (SAMPLES / f"{name}.expected.csv").open(encoding="utf-8") as file:
        expected = [(int(row["place"]), row["player"]) for row in csv.DictReader(file)]
    reading = read_standings(SAMPLES / name, told(name))
    rows = reading.rows
    assert (rows.schema, reading.doubts) == (STANDINGS, ())
    assert sorted(rows.select("place", "player").rows()) == sorted(expected)


def written_out(reading):
    """Its notes and doubts, and every column that is not empty."""
    rows = reading.rows.drop("rounds_assumed")
    filled = sorted(name for name in rows.columns if rows[name].count())
    said = [*(f"note: {it}" for it in reading.notes), *(f"doubt: {it}" for it in reading.doubts)]
    return "\n".join([*said, rows.select(filled).write_csv()])


@pytest.mark.parametrize("name", samples(".expected.csv"))
def test_a_sample_gives_its_whole_reading(name):
    """With no flags, unless it needs one."""
    reading = read_standings(SAMPLES / name, told(name) if division_of(name) else ReadOptions())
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
