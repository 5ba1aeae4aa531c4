"""Recovery copies outlast `.cache/`, also in a league that an earlier release kept there."""

import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from ladder.errors import Refusal
from pipelines.access.organizers import (
    add_organizer,
    organizer_with_secret,
    organizers,
    remove_organizer,
)
from pipelines.league import League, recovery
from tests.leagues import days_ago, event_csv, people

FORMAT_2 = Path(__file__).parents[2] / "fixtures" / "league-v2"


def revoke_and_put_back_the_older_list(league):
    """Gives the secret of the revoked link."""
    secret = add_organizer(league, "Revoked")
    older = league.organizers.read_bytes()
    remove_organizer(league, "Revoked")
    league.organizers.write_bytes(older)
    return secret


@pytest.fixture
def format_2(tmp_path):
    """Its organizers.json is older than the copy in its `.cache/`."""
    root = tmp_path / "old"
    with zipfile.ZipFile(FORMAT_2 / "folder.zip") as folder:
        folder.extractall(root)
    (root / ".cache" / "organizers").mkdir(parents=True)
    shutil.copy(root / "ladder.toml", root / ".cache" / "last-published.toml")
    saved = '{"format_version": 1, "revision": 9, "organizers": []}'
    (root / ".cache" / "organizers" / "last-saved.json").write_text(saved)
    return root


def assert_protected(league, secret="any"):
    with pytest.raises(Refusal, match="revoked links would work again"):
        organizer_with_secret(league, secret)
    whole = league.settings.read_text()
    league.settings.write_text(whole[: whole.index("# ", 200) + 3])
    with pytest.raises(Refusal, match="cut short"):
        league.rules()


def test_deleting_the_cache_changes_no_answer_and_revives_no_link(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    assert cli("names", "hide", people(1)[0]).code == 0
    commands = (["show", "--csv"], ["log", "--csv"], ["names", "review", "--csv"], ["check"])
    before = [cli(*command) for command in commands]
    shutil.rmtree(league.cache)
    assert [cli(*command) for command in commands] == before
    later = event_csv(tmp_path / "b.csv", people(14)[::-1], event="Other", date=days_ago(5))
    assert cli("ingest", later).code == 0
    assert people(1)[0] not in (league.published / "ladder.csv").read_text()
    secret = revoke_and_put_back_the_older_list(league)
    shutil.rmtree(league.cache)
    assert_protected(league, secret)


def test_opening_format_2_moves_its_copies_to_where_git_does_not_look(format_2):
    ignored = (format_2 / ".gitignore").read_text().replace("/originals/\n", "")
    (format_2 / ".gitignore").write_text(ignored)
    league = League.open(format_2)
    assert [path for path in league.cache.rglob("*") if path.is_file()] == []
    shutil.rmtree(league.cache)
    assert_protected(league)
    assert (format_2 / ".gitignore").read_text().endswith(ignored)
    subprocess.run(["git", "init", "--quiet"], cwd=format_2, check=True)
    for private in (league.settings_copy, league.settings, format_2 / "league (1).duckdb"):
        subprocess.run(["git", "check-ignore", "-q", private], cwd=format_2, check=True)


def test_copies_that_cannot_be_moved_still_count(format_2, monkeypatch):
    def read_only(*_):
        raise PermissionError

    monkeypatch.setattr(recovery, "ignore_private_files", read_only)
    assert_protected(League.open(format_2))


def test_a_restore_over_format_2_is_not_taken_for_damage(cli, format_2):
    restored = cli("restore", FORMAT_2 / "backup.zip", "--replace", "--league", format_2)
    assert (restored.code, organizers(League(format_2))) == (0, [])
    assert cli("check", "--league", format_2).code == 0
