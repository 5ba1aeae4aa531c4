"""A league folder and a backup of format version 1, with every kind of change in their log.

The fixtures are never made again: they stand for what users have stored.
"""

import shutil
import zipfile
from pathlib import Path

import pytest

from ladder.live.standings import standings
from pipelines.access.password import current_password
from pipelines.league import League
from pipelines.live.hosted import hosted_events
from pipelines.steps.commit import take_inbox
from tests.leagues import HEADER, event_rows, people, ratings, write_csv
from tests.reference import classic_ratings

FIXTURES = Path(__file__).parents[2] / "fixtures" / "league-v1"

# Ada Ashgrove was renamed, Chidi hidden, Matt merged into Matthew, and Boris split at Autumn.
REGULARS = ["Ada Wren", "Boris Ashgrove", "Hidden player", *people(9, start=3)]
AUTUMN = ["Mathew Quill", "Mirela Ashgrove", *REGULARS[:1:-1], "Boris Tern"]
HISTORY = [
    *event_rows([*REGULARS, "Matthew Quill"], "Spring", "2026-03-14"),
    *event_rows(["Matthew Quill", *REGULARS[::-1]], "Summer", "2026-06-13", rounds=4),
    *event_rows(AUTUMN, "Autumn", "2026-09-12"),
]
IN_THE_INBOX = event_rows([*people(9, start=3), *people(3, start=20)], "Winter", "2026-12-12")
KINDS = "ingest ingest replace ingest ingest remove remove undo merge distinct split rename hide"


def expected(rows):
    return pytest.approx(classic_ratings([dict(zip(HEADER, row, strict=True)) for row in rows]))


@pytest.fixture(params=["folder", "backup"])
def stored(request, cli, tmp_path, monkeypatch):
    root = tmp_path / "stored"
    monkeypatch.setenv("LADDER_LEAGUE", str(root))
    if request.param == "folder":
        shutil.unpack_archive(FIXTURES / "folder.zip", root)
    else:
        assert cli("restore", FIXTURES / "backup.zip").code == 0
    return League.open(root)


def test_it_opens_with_its_ratings_links_log_and_files(cli, stored):
    assert ratings(cli) == expected(HISTORY)
    links = {row["player"]: row["player_id"] for row in cli("show", "--all", "--csv").rows}
    assert (links["Ada Wren"], links["Matthew Quill"]) == ("p7230cf71b42cde", "p878bdc555775fd")
    log = cli("log", "--csv").rows
    assert [row["kind"] for row in log] == KINDS.split()
    assert [row["change"] for row in log if row["undone"] == "true"] == ["7"]
    assert cli("names", "review", "--csv").rows == []
    assert stored.rules().league.name == "Harbour League"
    assert standings(hosted_events(stored)["club-night"].load()).height == 5
    with zipfile.ZipFile(FIXTURES / "folder.zip") as packed:
        for name in ("originals/2/summer.csv", "rejected/sign-ups.csv", "inbox/winter.csv"):
            assert (stored.root / name).read_bytes() == packed.read(name)


def test_it_carries_on(cli, stored, tmp_path):
    take_inbox(stored)
    assert ratings(cli) == expected(HISTORY + IN_THE_INBOX)
    assert cli("undo", 6).code == 0
    mistake = event_rows(["Hidden player", *people(11, start=3)], "Mistake", "2026-10-10")
    assert ratings(cli) == expected(HISTORY + IN_THE_INBOX + mistake)
    # Under this header, a maintainer once chose Rank as the place.
    rows = [(seed, 13 - seed, name) for seed, name in enumerate(people(12, start=30), start=1)]
    file = write_csv(tmp_path / "2026-11-14 Late 5 rounds.csv", ["Pos", "Rank", "Name"], rows)
    assert cli("ingest", file).code == 0
    winners = [r["player"] for r in cli("results", "--csv").rows if r["place"] == "1"]
    assert people(1, start=41)[0] in winners


def test_the_folder_keeps_its_password(tmp_path):
    shutil.unpack_archive(FIXTURES / "folder.zip", tmp_path)
    password = current_password(League.open(tmp_path))
    assert (password.matches("a fixture password"), password.matches("another")) == (True, False)


def test_its_events_keep_their_links_and_every_old_change_can_be_undone(cli, tmp_path, monkeypatch):
    shutil.unpack_archive(FIXTURES / "folder.zip", tmp_path)
    monkeypatch.setenv("LADDER_LEAGUE", str(tmp_path))
    links = {row["date"]: row["event_id"] for row in cli("results", "--csv").rows}
    assert cli("edit", "Autumn", "--set", "name=Harvest").code == 0
    assert {row["date"]: row["event_id"] for row in cli("results", "--csv").rows} == links
    assert ratings(cli) == expected(HISTORY)
    old = (14, 13, 12, 11, 10, 9, 6, 5, 4, 3, 2)
    assert [cli("undo", number).code for number in old] == [0] * 11
    League.open(tmp_path).inbox.joinpath("winter.csv").unlink()
    take_inbox(League.open(tmp_path))
    assert len({row["event_id"] for row in cli("results", "--csv").rows}) == 1
    assert (cli("undo", 1).code, ratings(cli)) == (0, {})
