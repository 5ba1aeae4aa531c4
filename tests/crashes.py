"""Drills that interrupt a change. The tests run a few; the benchmark runs many."""

import itertools
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import time
from pathlib import Path

import polars as pl

from pipelines import launch
from pipelines.cli import main
from pipelines.league import League, files
from pipelines.publish.text_mask import HIDDEN
from pipelines.snapshot import open_snapshot
from pipelines.steps.backup import back_up, check_database
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.schema import stored_version
from tests.leagues import contents, days_ago, event_csv, people

KINDS = ("ingest", "merge", "publish", "edit", "erase", "migration")
_FORMAT_1 = Path(__file__).parent / "fixtures" / "league-v1" / "folder.zip"
_ERASED = "Una Quietude"

# Forked from a process that has the libraries loaded, so that a kill lands in the work itself.
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["tests.crashes", "pipelines.quality.validator"]
    + [f"pipelines.cli.{module}" for module in ("load", "names", "edit", "corrections")]
)


def _die_at(write):
    """As by `kill -9`, just before or just after one of the files that it replaces."""
    moments, move = itertools.count(), files._move_into_place

    def perhaps_die():
        if next(moments) == write:
            os.kill(os.getpid(), signal.SIGKILL)

    files._move_into_place = lambda *paths: (perhaps_die(), move(*paths), perhaps_die())


def _command(arguments, ready, largest_file, dies_at):
    sys.stdout = sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if largest_file is not None:  # Writes past this size fail, as they do on a full disk.
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    if dies_at is not None:
        _die_at(dies_at)
    ready.send(True)
    try:
        main(arguments)
    except Exception:
        sys.exit(70)  # A traceback, where there should have been a message.


def start(arguments, league, largest_file=None, dies_at=None):
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    arguments = [*map(str, arguments), "--league", str(league.root)]
    process = _CONTEXT.Process(target=_command, args=(arguments, sender, largest_file, dies_at))
    process.start()
    sender.close()  # So that a child that dies early ends the wait.
    receiver.recv()
    return process


def finish(process):
    process.join(300)
    return process.exitcode


def _ratings(table):
    """With the links. A hidden player has no page, and erasing them changes their id."""
    rows = table.select("player", "player_id", "rating").iter_rows()
    return {player: (player == HIDDEN or link, round(rating, 9)) for player, link, rating in rows}


def _stored(league):
    """The kinds of change in the log, and the number of results. All of the database is read."""
    check_database(league)
    with open_warehouse(league) as warehouse:
        return [change.kind for change in warehouse.changes()], warehouse.standings().height


def played_league(folder):
    league = League.create(folder / "league")
    first = event_csv(folder / "a.csv", ["Matt Lark", _ERASED, *people(19)], date=days_ago(90))
    second = event_csv(folder / "b.csv", [*people(20, 5), "Matthew Lark"], event="B")
    launch.ingest(league, [first, second])
    back_up(league, league.backups / "b.zip")
    return league


def published(league):
    """The ladder in the snapshot, in ladder.csv and in ladder.json."""
    return [
        _ratings(open_snapshot(league).ladder()),
        _ratings(pl.read_csv(league.published / "ladder.csv", schema_overrides={"player_id": str})),
        _ratings(pl.read_json(league.published / "ladder.json")),
    ]


class Drill:
    """One command, with the ladder before it and the ladder after an undisturbed run."""

    def __init__(self, folder, kind, played=None):
        """`played` is a `played_league` to share with other drills."""
        self.folder, self.kind = folder, kind
        if kind == "migration":
            shutil.unpack_archive(_FORMAT_1, folder / "base")
            self.base = League(folder / "base")
        else:
            played = played or played_league(folder / "played")
            self.base = League(shutil.copytree(played.root, folder / "base"))
        third = event_csv(folder / "c.csv", people(30)[::-1], event="C", date=days_ago(150))
        self.arguments = {
            "ingest": ["ingest", third],
            "merge": ["names", "merge", "Matt Lark", "Matthew Lark"],
            "publish": ["ingest", self.base.originals / "a.csv"],
            "edit": ["edit", "B", "--move", "Matthew Lark=1", "--set", "rounds=3"],
            "erase": ["names", "erase", _ERASED, "--yes"],
            "migration": ["log"],
        }[kind]
        if kind == "publish":  # Nothing to store, but a new rule to publish.
            self.base.settings.write_text("[classic]\nk = 50")
        self.old = published(self.base)[0]
        league = self.copy()
        process, began = start(self.arguments, league), time.perf_counter()
        assert finish(process) == 0
        self.seconds = time.perf_counter() - began
        self.new, self.stored = published(league)[0], _stored(league)
        assert (self.new == self.old) == (kind == "migration")

    def copy(self, under=None):
        folder = (under or self.folder) / f"copy-{time.time_ns()}"
        return League(shutil.copytree(self.base.root, folder))

    def kill_at(self, share):
        league = self.copy()
        process = start(self.arguments, league)
        time.sleep(share * self.seconds)
        process.kill()
        finish(process)
        left = self.recovers(league)
        shutil.rmtree(league.root)
        return left

    def limit_files_to(self, size):
        league = self.copy()
        assert finish(start(self.arguments, league, largest_file=size)) in (0, 1)
        return self.recovers(league)

    def recovers(self, league):
        """Checks that the ladder is whole and that a retry completes. Says which was left."""
        left = published(league)
        assert all(ladder in (self.old, self.new) for ladder in left)
        is_old = (
            stored_version(league.database) == 1 if self.old == self.new else left[0] == self.old
        )
        if is_old:
            assert finish(start(self.arguments, league)) == 0
        elif self.kind == "erase":  # It hides first. Once complete, it knows no such player.
            assert finish(start(self.arguments, league)) in (0, 1)
        assert published(league) == [self.new] * 3
        assert _stored(league) == self.stored
        if self.kind == "erase":
            assert not any(_ERASED.encode() in content for content in contents(league).values())
        return "old" if is_old else "new"
