"""The inbox, with other systems' file names and file rules imitated."""

import os
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from pipelines.intake import file_activity, inbox, rejected
from pipelines.intake.waiting import files_that_wait
from pipelines.steps.commit import take_inbox
from tests.leagues import days_ago, event_csv, people, ratings


def test_odd_names_block_no_other_file_and_no_backup(cli, league, tmp_path):
    latin = os.fsdecode("Köln".encode("latin-1"))
    event_csv(league.inbox / f"{latin}.csv", people(12), event="One", date=days_ago(90))
    for name in (f"{latin}/bad {latin}.csv", "a." + "x" * 250):
        (league.inbox / name).parent.mkdir(exist_ok=True)
        (league.inbox / name).write_text("not,standings\n")
    event_csv(league.inbox / "z.csv", people(12, 12), event="Two")
    assert "Köln.csv" in cli("status").out
    assert cli("backup", tmp_path / "b.zip").code == 0
    take_inbox(league)
    assert (len(ratings(cli)), inbox.inbox_files(league)) == (24, [])
    assert (league.originals / "Köln.csv").exists()
    assert [name[:8] for name in rejected.reasons(league)] == ["a.xxxxxx", "bad Köln"]


def test_on_windows_a_file_made_long_ago_but_just_written_is_not_quiet():
    times = SimpleNamespace(st_ctime=time.time() - 3600, st_mtime=time.time())
    assert file_activity.seconds_untouched(SimpleNamespace(stat=lambda: times)) < 60


def test_on_windows_a_file_that_cannot_be_renamed_is_left(league, monkeypatch):
    copying, done = (event_csv(league.inbox / name, people(12)) for name in ("a.csv", "b.csv"))

    def rename(path, _):
        if path == copying:
            raise PermissionError(13, "The file is being used by another process")

    monkeypatch.setattr(file_activity, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "rename", rename)
    assert inbox.ready_files(league, unattended=False) == [done]


def test_on_macos_an_open_file_is_left_though_its_mode_is_unknown(league, monkeypatch):
    copying, done = (event_csv(league.inbox / name, people(12)) for name in ("a.csv", "b.csv"))
    finder = SimpleNamespace(open_files=lambda: [SimpleNamespace(path=str(copying), fd=3)])
    monkeypatch.setattr(psutil, "process_iter", lambda: [finder])
    assert inbox.ready_files(league, unattended=False) == [done]


def test_a_pattern_that_the_shell_left_alone_is_expanded(cli, league, tmp_path):
    folder = tmp_path / "results [2026]"
    for n in range(2):
        event_csv(folder / f"{n}.csv", people(12, 12 * n), event=f"E{n}", date=days_ago(60 * n))
    assert cli("ingest", folder / "*.xlsx").code == 1
    assert (cli("ingest", folder / "*.csv").code, len(ratings(cli))) == (0, 24)


@pytest.mark.parametrize("name", ["cup (1).csv", "cup (Kit's conflicted copy).csv"])
def test_a_copy_that_was_cut_short_waits_and_the_whole_file_is_published(cli, league, name):
    whole = event_csv(league.inbox / "cup.csv", people(20))
    (league.inbox / name).write_text("".join(whole.read_text().splitlines(True)[:14]))
    take_inbox(league)
    assert (len(ratings(cli)), [it.source for it in files_that_wait(league)]) == (20, [name])


def test_a_conflict_copy_waits_even_if_it_comes_first(cli, league):
    event_csv(league.inbox / "cup.sync-conflict-ABCDEFG.csv", people(13))
    take_inbox(league)
    assert (ratings(cli), "conflict copy" in cli("waiting").out) == ({}, True)
