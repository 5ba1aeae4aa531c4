"""Hiding and erasing amid loads, restores, failed pushes and kills, in a seeded random order."""

import random
import shutil
from collections import Counter

import pytest

from pipelines.league import League
from pipelines.snapshot import open_snapshot
from tests import reference
from tests.crashes import finish, start
from tests.leagues import HEADER, days_ago, event_rows, people, write_csv
from tests.pipelines.site.static.test_push import cloned, git
from tests.sites import files

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="pushing needs git on PATH")

STEPS = ("load", "hide", "erase", "back_up", "restore", "toggle_remote")
WRITES = {"ingest": 30, "names": 40, "restore": 50}  # about how many moments there are to die at


class Club:
    """A league that pushes its site and has a second one, beside what is known to be true of it."""

    def __init__(self, cli, league, folder, seed):
        self.cli, self.league, self.folder, self.rng = cli, league, folder, random.Random(seed)
        self.events, self.backups, self.totals = {}, [], {}
        self.secret, self.erased, self.seen = set(), set(), Counter()
        git(folder, "init", "--bare", "--initial-branch=main", "remote.git")
        self.remote = folder / "remote.git"
        cloned(self.remote, "site")
        league.settings.write_text('[site]\nfolder = "../site"\npush = true\n')
        self.kills = 0
        self.load()
        self.back_up()
        assert cli("site", folder / "my-site").code == 0

    def load(self):
        """A later file may bring an erased name back, so none has one."""
        name = f"Night {len(self.events) + 1}"
        field = self.rng.sample([it for it in people(24) if it not in self.erased], 12)
        self.events[name] = event_rows(field, name, days_ago(60 - len(self.events)))
        self.run("ingest", write_csv(self.folder / f"{name}.csv", HEADER, self.events[name]))

    def hide(self, command="hide", *flags):
        shown = sorted({row[-1] for row in self.rows()} - self.secret)
        name, logged = self.rng.choice(shown), self.hides()
        if command == "erase":
            self.erased.add(name)
        # One that was killed counts from the moment that it is in the log.
        self.run("names", command, name, *flags, check=False)
        if self.hides() > logged:
            self.secret.add(name)
        self.go_on()

    def erase(self):
        self.hide("erase", "--yes")

    def back_up(self):
        self.backups.append(self.folder / f"{len(self.backups)}.zip")
        assert self.cli("backup", self.backups[-1]).code == 0

    def restore(self):
        command = "restore", self.rng.choice(self.backups), "--replace"
        if self.run(*command) < 0:
            self.cli(*command)
            self.go_on()

    def toggle_remote(self):
        other = "away.git" if self.remote.name == "remote.git" else "remote.git"
        self.remote = self.remote.rename(self.folder / other)

    def run(self, *command, check=True):
        if self.rng.random() < self.kills:
            code = finish(
                start(command, self.league, dies_at=self.rng.randrange(WRITES[command[0]]))
            )
        else:
            code = self.cli(*command).code
        self.seen[code] += 1
        assert code <= 0 or self.remote.name != "remote.git", command
        if check:
            self.check() if code == 0 else self.go_on()
        return code

    def go_on(self):
        """With a command that has nothing of its own to do."""
        if self.cli("names", "rerank", self.anybody()).code == 0:
            self.check()

    def anybody(self):
        return next(row[-1] for row in self.events["Night 1"] if row[-1] not in self.erased)

    def hides(self):
        return sum(change["kind"] == "hide" for change in self.cli("log", "--csv").rows)

    def published(self):
        return tuple(open_snapshot(self.league).query("FROM events ORDER BY event")["event"])

    def rows(self):
        return [row for event in self.published() for row in self.events[event]]

    def race(self, league):
        return sorted(
            row["points"] for row in self.cli("season", "--csv", "--league", league.root).rows
        )

    def check(self):
        self.seen["checks"] += 1
        public = {"remote": git(self.remote, "log", "--all", "--patch").encode()}
        for folder in (self.league.published, self.folder / "site", self.folder / "my-site"):
            public |= {folder / path: content for path, content in files(folder).items()}
        leaks = [(n, at) for n in self.secret for at in public if n.encode() in public[at]]
        assert leaks == []

        rows = self.rows()
        ratings = reference.classic_ratings([dict(zip(HEADER, row, strict=True)) for row in rows])
        shown = open_snapshot(self.league).ladder("classic")
        assert sorted(shown["rating"]) == pytest.approx(sorted(ratings.values()))
        assert set(shown["player"]) - {"Hidden player"} == set(ratings) - self.secret

        if (events := self.published()) not in self.totals:  # as a league that hides nobody has it
            plain = League.create(self.folder / f"plain-{len(self.totals)}")
            file = write_csv(self.folder / "plain.csv", HEADER, rows)
            assert self.cli("ingest", file, "--league", plain.root).code == 0
            self.totals[events] = self.race(plain)
        assert self.race(self.league) == self.totals[events] != []


def play(club, steps):
    for step in steps:
        getattr(club, step)()
    if club.remote.name != "remote.git":
        club.toggle_remote()
    assert club.cli("names", "rerank", club.anybody()).code == 0
    club.check()
    assert club.secret


def test_no_name_comes_back_and_no_number_moves(cli, league, tmp_path):
    steps = ["load", "toggle_remote", "hide", "erase", "restore", "toggle_remote", "load"]
    play(Club(cli, league, tmp_path, 0), steps)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 4))
def test_nor_in_any_order_and_amid_kills(cli, league, tmp_path, seed):
    club = Club(cli, league, tmp_path, seed)
    club.kills = 0.5
    play(club, club.rng.sample(STEPS * 3, 3 * len(STEPS)))
    assert club.seen[-9]
