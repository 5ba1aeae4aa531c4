"""Each file of a league, damaged in each way."""

import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from ladder.errors import Refusal
from ladder.live.next_round import pair_round
from ladder.messages import for_terminal
from pipelines import launch
from pipelines.access.organizers import add_organizer, organizer_with_secret, remove_organizer
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.intake.waiting import hold
from pipelines.league import League
from pipelines.live.folder import EventFolder
from pipelines.live.hosted import host
from pipelines.steps import names
from pipelines.steps.backup import back_up
from pipelines.steps.commit import take_inbox
from tests.ladder.live.days import event_of
from tests.leagues import days_ago, event_csv, people

WAYS = ["missing", "empty", "cut", "flipped", "older"]
INPUTS = ["league.duckdb", "ladder.toml"]
HIDDEN = people(1, 3)[0]


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """A league with a rule of its own and a hidden player, and a copy from before the hiding."""
    folder = tmp_path_factory.mktemp("damage")
    league = League.create(folder / "sound")
    league.settings.write_text(league.settings.read_text().replace("\nk = ", "\nk = 1"))
    (league.inbox / "bad.csv").write_text("nothing,to\nread,here\n")
    event_csv(league.inbox / "a.csv", people(12), date=days_ago(60))
    take_inbox(league)
    hold(league, Draft(Source("doubt.csv", b"place,player\n")), "It may be a correction.")
    back_up(league, league.backups / "b.zip")
    older = League(shutil.copytree(league.root, folder / "older"))
    launch.ingest(league, [event_csv(folder / "b.csv", people(14, 2)[::-1], event="Summer")])
    names.hide(league, HIDDEN)
    back_up(league, league.backups / "b.zip")
    return league, older


@pytest.fixture
def league(copies, tmp_path, monkeypatch):
    copy = League(shutil.copytree(copies[0].root, tmp_path / "a league"))
    monkeypatch.setenv("LADDER_LEAGUE", str(copy.root))
    return copy


def damage(path, way, older):
    content = bytearray(path.read_bytes())
    # A database has three headers of 4 KB and then its blocks, whose later parts may be unused.
    spot = 3 * 4096 + 100 if path.suffix == ".duckdb" else len(content) // 2
    while path.suffix == ".toml" and b"\n" in content[spot - 1 : spot + 1]:
        spot += 1
    path.unlink()
    if way == "flipped":
        content[spot] ^= 0xFF
    elif way == "older":
        content = older.read_bytes()
    elif way != "missing":
        content = content[: spot if way == "cut" else 0]
    if way != "missing":
        path.write_bytes(content)


def shown(cli, league):
    """Ratings and links, by the snapshot and by the published table."""
    return cli("show", "--all", "--csv").rows, (league.published / "ladder.csv").read_text()


@pytest.mark.parametrize("way", WAYS)
def test_a_damaged_database_is_not_built_on_and_the_remedy_brings_all_back(
    cli, league, copies, way
):
    before, backup = shown(cli, league), (league.backups / "b.zip").read_bytes()
    damage(league.database, way, copies[1].database)
    new = event_csv(league.inbox / "new.csv", people(16, 40), event="New", date=days_ago(3))
    for command in (["check"], ["ingest", new], ["undo"], ["backup", league.backups / "b.zip"]):
        outcome = cli(*command)
        assert (outcome.code, "b.zip" in outcome.err, "--accept-loss" in outcome.err) == (1, 1, 1)
    with pytest.raises(Refusal) as refused:
        take_inbox(league)
    assert (shown(cli, league), (league.backups / "b.zip").read_bytes()) == (before, backup)
    command = re.search(r"`ladder (restore .*?)`", for_terminal(refused.value.message))[1]
    assert cli(*shlex.split(command)).code == 0
    assert (shown(cli, league), new.exists()) == (before, True)


@pytest.mark.parametrize("way", WAYS[:-1])
def test_damaged_settings_publish_nothing_and_the_remedy_brings_them_back(cli, league, way):
    before, rules = shown(cli, league), league.rules()
    damage(league.settings, way, None)
    for command in ("check", "run", "undo"):
        outcome = cli(command)
        assert outcome.code == 1
    assert (league.published / "ladder.csv").read_text() == before[1]
    shutil.copy(re.search(r"copy (.*) to ladder\.toml", outcome.err)[1], league.settings)
    assert (league.rules(), shown(cli, league)) == (rules, before)


def test_older_settings_are_logged_as_a_change_that_undo_takes_back(cli, league):
    before = shown(cli, league)
    league.settings.write_text(league.settings.read_text().replace("\nk = 1", "\nk = "))
    assert "classic.k" in "".join(take_inbox(league).lines())
    assert (cli("undo").code, shown(cli, league)) == (0, before)


@pytest.mark.parametrize("way", WAYS)
def test_with_every_other_file_damaged_a_run_gives_the_same_ladder(cli, league, copies, way):
    before = shown(cli, league)
    for path in [path for path in league.root.rglob("*") if path.is_file()]:
        name = path.relative_to(league.root).as_posix()
        older = copies[1].root / name
        if name not in INPUTS and path.stat().st_size and (way != "older" or older.exists()):
            damage(path, way, older)
    found = cli("check")
    assert (found.code, str(league.root) in found.err) == (1, True)
    assert cli("status").code == 0
    take_inbox(league)
    assert shown(cli, league) == before
    assert HIDDEN not in before[1]
    spoilt = way in ("empty", "cut", "flipped")
    left = cli("check").err
    assert re.findall(r"([\w.-]+\.\w+) is ", left) == (["b.zip"] if spoilt else [])
    assert ("lacks a.csv" in left) == (way == "missing")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["published/snapshot.duckdb", "published/ladder.csv"])
def test_check_names_a_damaged_published_file(cli, league, copies, name, way):
    damage(league.root / name, way, copies[1].root / name)
    outcome = cli("check")
    assert (outcome.code, name in outcome.err, "ladder run" in outcome.err) == (1, True, True)


@pytest.mark.parametrize("way", WAYS)
def test_check_names_a_damaged_live_event_and_the_remedy_brings_it_back(cli, league, tmp_path, way):
    event = EventFolder(league.events / host(league, event_of(4)))
    older = Path(shutil.copy(event.facts, tmp_path))
    paired = event.change(pair_round)
    assert cli("check").code == 0
    damage(event.facts, way, older)
    outcome = cli("check")
    assert (outcome.code, f"{event.facts} is " in outcome.err) == (1, True)
    shutil.copy(re.search(r"saved, copy (.*) to event\.json", outcome.err)[1], event.facts)
    assert (event.load(), cli("check").code) == (paired, 0)


def test_a_live_event_that_has_lost_its_copy_too_is_to_be_taken_from_a_backup(cli, league):
    key = host(league, event_of(4))
    for path in (league.events / key).glob("*.json"):
        path.unlink()
    assert f"{key}/event.json is missing or damaged. Take it from a backup" in cli("check").err


@pytest.mark.parametrize("way", WAYS)
def test_a_damaged_list_of_organizers_revives_no_link_and_the_remedy_brings_it_back(
    cli, league, tmp_path, way
):
    kept, revoked = (add_organizer(league, name) for name in ("Olga", "Pat"))
    older = Path(shutil.copy(league.organizers, tmp_path))
    remove_organizer(league, "Pat")
    damage(league.organizers, way, older)
    with suppress(Refusal):
        assert organizer_with_secret(league, revoked) is None
    copy = re.search(r"copy (\S+) to organizers\.json", cli("check").err)[1]
    shutil.copy(league.root / copy, league.organizers)
    assert organizer_with_secret(league, kept).name == "Olga"
    assert (organizer_with_secret(league, revoked), cli("check").code) == (None, 0)


@pytest.mark.parametrize("lost", [False, True])
def test_a_restore_revives_no_link_and_loses_none(cli, league, tmp_path, lost):
    revoked = add_organizer(league, "Pat")
    back_up(league, tmp_path / "b.zip")
    remove_organizer(league, "Pat")
    newer = add_organizer(league, "Olga")
    if lost:
        league.organizers.unlink()
    assert cli("restore", tmp_path / "b.zip", "--replace").code == 0
    assert organizer_with_secret(league, revoked) is None
    assert organizer_with_secret(league, newer).name == "Olga"


def test_a_database_that_went_its_own_way_is_refused_though_its_log_is_as_long(cli, league, copies):
    other = League(shutil.copytree(copies[1].root, league.root.with_name("other")))
    for number in range(3):
        names.rename(other, people(1, number)[0], f"Renamed Number{'abc'[number]}")
    shutil.copy(other.database, league.database)
    assert "other changes" in cli("check").err


def test_the_snapshot_bears_witness_for_a_league_that_has_no_seal(cli, league, copies):
    league.seal.unlink()
    shutil.copy(copies[1].database, league.database)
    assert "is older than the published ladder" in cli("check").err


def test_a_loss_can_be_accepted_on_purpose(cli, league, copies):
    assert "no loss" in cli("check", "--accept-loss").err
    shutil.copy(copies[1].database, league.database)
    outcome = cli("check", "--accept-loss")
    assert (outcome.code, HIDDEN in cli("show").out) == (0, False)
    assert len(cli("show", "--csv").rows) == 12
    assert cli("ingest", league.originals).code == 0
    assert len(cli("show", "--csv").rows) == 16


def test_an_older_backup_says_what_it_lacks(cli, league, copies):
    assert "lacks the last" in cli("restore", copies[1].backups / "b.zip", "--replace").err


def test_a_conflicted_key_changes_no_link(cli, league):
    before, key = cli("show", "--csv").rows, league.id_key.read_text()
    league.id_key.write_text(f"<<<<<<< HEAD\n{key}=======\nabc\n>>>>>>> theirs\n")
    assert "keep their links" in "".join(take_inbox(league).lines())
    assert (cli("show", "--csv").rows, league.id_key.read_text()) == (before, key)
