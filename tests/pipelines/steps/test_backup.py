import zipfile

import pytest

from ladder.errors import Refusal
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.intake.waiting import hold
from pipelines.league import League
from pipelines.league.folder import today
from pipelines.steps.backup import back_up, nightly_backup
from tests.leagues import HEADER, contents, days_ago, event_rows, people, ratings, write_csv


@pytest.fixture
def tangled(cli, prepared, tmp_path):
    """A league with a merge, two namesakes and a hidden player."""
    one = ["Matt Lark", "Sam Reed", "Sam Reed", "Una Quiet", *people(10)]
    two = ["Una Quiet", *people(11), "Matthew Lark", "Sam Reed"]
    rows = event_rows(one, "One", days_ago(9)) + event_rows(two, "Two", days_ago(2))
    clubs = {2: "North", 3: "South", 14: "South"}
    rows = [(*row, clubs[row[3]] if row[4] == "Sam Reed" else "") for row in rows]

    def tangle():
        assert cli("ingest", write_csv(tmp_path / "h.csv", [*HEADER, "club"], rows)).code == 0
        assert cli("names", "merge", "Matt Lark", "Matthew Lark").code == 0
        assert cli("names", "hide", "Una Quiet").code == 0

    return prepared(tangle)


def test_restore_gives_back_the_ladder_links_log_and_originals(cli, tangled, tmp_path):
    assert cli("backup", tmp_path / "b.zip").code == 0
    restored = League(tmp_path / "restored")
    assert cli("restore", tmp_path / "b.zip", "--league", restored.root).code == 0
    for command in ("show", "results", "log"):
        assert cli(command, "--csv", "--league", restored.root).rows == cli(command, "--csv").rows
    assert (restored.originals / "h.csv").read_bytes() == (tmp_path / "h.csv").read_bytes()


def test_restore_overwrites_only_when_asked_and_saves_what_was_there(cli, tangled, tmp_path):
    cli("backup", tmp_path / "b.zip")
    backed_up = ratings(cli)
    cli("remove", "One", "--date", days_ago(9))
    later, before = ratings(cli), contents(tangled)
    assert (cli("restore", tmp_path / "b.zip").code, contents(tangled)) == (1, before)
    assert cli("restore", tmp_path / "b.zip", "--replace").code == 0
    assert ratings(cli) == backed_up != later
    cli("restore", next(tangled.backups.glob("before-restore-*")), "--replace")
    assert ratings(cli) == later


def test_export_then_load_gives_every_rating_and_no_hidden_name(cli, tangled, tmp_path):
    assert cli("export", tmp_path / "out").code == 0
    assert "Quiet" not in (tmp_path / "out" / "standings.csv").read_text()
    fresh = League.create(tmp_path / "fresh")
    assert cli("ingest", tmp_path / "out", "--league", fresh.root).code == 0
    old, new = (cli("show", "--csv", "--league", each.root).rows for each in (tangled, fresh))
    assert len(old) == 15
    assert [float(r["rating"]) for r in new] == pytest.approx([float(r["rating"]) for r in old])
    assert cli("export", tmp_path / "out").code == 1


@pytest.mark.parametrize(
    ("members", "word"),
    [
        ({"notes.txt": "hello"}, "not a ladder backup"),
        ({"backup.json": '{"format_version": 99}'}, "newer"),
        ({"backup.json": '{"format_version": 1}', "../outside": ""}, "damaged"),
    ],
)
def test_a_bad_archive_is_refused_and_touches_nothing(cli, league, tmp_path, members, word):
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    before = contents(league)
    assert word in cli("restore", tmp_path / "b.zip", "--replace").err
    assert contents(league) == before


def test_backup_overwrites_no_other_file(cli, league):
    assert cli("backup", league.settings).code == 1
    assert league.rules()


def test_nightly_backups_rotate_and_leave_others_alone(league):
    league.settings.write_text("[schedule]\nbackups_kept = 2")
    league.backups.mkdir()
    for name in ("nightly-2020-01-01.zip", "nightly-2020-01-02.zip", "mine.zip"):
        (league.backups / name).touch()
    nightly_backup(league)
    mine, older, newest = sorted(path.name for path in league.backups.iterdir())
    assert (mine, older) == ("mine.zip", "nightly-2020-01-02.zip")
    assert zipfile.is_zipfile(league.backups / newest)


def test_damaged_backups_push_out_no_good_one_and_block_no_new_one(league):
    league.settings.write_text("[schedule]\nbackups_kept = 1")
    back_up(league, league.backups / "nightly-2020-01-01.zip")
    tonight = f"nightly-{today(league.rules())}.zip"
    for name in ("nightly-2020-01-02.zip", tonight):
        (league.backups / name).write_bytes(b"PK")
    nightly_backup(league)
    assert {path.name for path in league.backups.iterdir()} == {"nightly-2020-01-01.zip", tonight}
    assert zipfile.is_zipfile(league.backups / tonight)


def test_a_well_packed_backup_of_a_damaged_league_is_never_restored(cli, tangled, tmp_path):
    cli("backup", tmp_path / "good.zip")
    before, database = contents(tangled), tangled.database.read_bytes()
    flipped = database[:12_400] + bytes([database[12_400] ^ 1]) + database[12_401:]
    for name, content in [
        ("league.duckdb", None),
        ("league.duckdb", database[: len(database) // 2]),
        ("league.duckdb", flipped),
        ("ladder.toml", b""),
    ]:
        with zipfile.ZipFile(tmp_path / "good.zip") as good:
            members = {member: good.read(member) for member in good.namelist()} | {name: content}
        with zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
            for member in (member for member in members if members[member] is not None):
                bad.writestr(member, members[member])
        assert "is damaged" in cli("restore", tmp_path / "bad.zip", "--replace").err
        assert contents(tangled) == before


def test_a_backup_holds_the_files_that_wait_and_the_organizers(cli, league, tmp_path):
    hold(league, Draft(Source("doubt.csv", b"place,player\n")), "It may be a correction.")
    league.organizers.write_text('{"format_version": 1}')
    cli("backup", tmp_path / "b.zip")
    restored = League(tmp_path / "restored")
    assert cli("restore", tmp_path / "b.zip", "--league", restored.root).code == 0
    assert "doubt.csv (no. 1)" in cli("status", "--league", restored.root).out
    assert restored.organizers.read_text() == '{"format_version": 1}'


def test_a_second_folder_gets_the_nightly_backups_and_loses_an_erased_name(cli, tangled, tmp_path):
    assert "no second folder" in cli("status").out
    tangled.settings.write_text('schedule.backups_folder = "../synced"\n')
    assert "no second folder" not in cli("status").out
    (theirs := tmp_path / "synced" / "letter.txt").parent.mkdir()
    theirs.write_text("Dear Una Quiet")
    nightly_backup(tangled)
    assert cli("names", "erase", "Una Quiet", "--yes").code == 0
    assert b"synced" not in tangled.snapshot.read_bytes()
    [backup] = theirs.parent.glob("*.zip")
    with zipfile.ZipFile(backup) as archive:
        assert not any(b"Una Quiet" in archive.read(name) for name in archive.namelist())
    assert theirs.read_text() == "Dear Una Quiet"
    assert cli("restore", backup, "--league", tmp_path / "restored").code == 0
    backup.unlink()
    assert "in a new place" in nightly_backup(League(tmp_path / "restored"))[-1]
    assert not backup.exists()


@pytest.mark.parametrize("folder", ["../unplugged/backups", "published/old", "inbox"])
def test_an_unfit_second_folder_fails_the_backup_once_the_first_is_made(league, folder):
    league.settings.write_text(f'schedule.backups_folder = "{folder}"\n')
    with pytest.raises(Refusal):
        nightly_backup(league)
    assert [path.parent for path in league.root.parent.rglob("*.zip")] == [league.backups]
