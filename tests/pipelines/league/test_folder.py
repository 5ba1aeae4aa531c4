"""A league's folder on a volunteer's computer."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pipelines.league import League, files
from tests.leagues import event_csv, people
from tests.processes import LADDER


@pytest.fixture
def played(cli, league, tmp_path):
    assert cli("ingest", event_csv(tmp_path / "a.csv", people(12))).code == 0
    return league


def test_git_takes_no_secret_and_no_stored_name(cli, played):
    cli("backup", played.backups / "b.zip")
    for stray in ("league (conflicted copy).duckdb", "published/ladder 2.csv", "entries.xlsx"):
        (played.root / stray).write_text("Una Quiet")
    subprocess.run(["git", "init", "--quiet"], cwd=played.root, check=True)
    command = ["git", "ls-files", "--others", "--exclude-standard"]
    taken = subprocess.check_output(command, cwd=played.root, text=True).split()
    public = [f"published/ladder.{kind}" for kind in ("csv", "html", "json")]
    assert taken == [".gitignore", *public]


def test_a_gitignore_that_is_there_is_added_to(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    League.create(tmp_path)
    lines = (tmp_path / ".gitignore").read_text().splitlines()
    assert ("/*" in lines, lines[-1]) == (True, "mine")


def test_a_read_only_league_can_be_looked_at_and_copied_out(played, tmp_path):
    bound = []
    if os.geteuid() == 0:  # Root ignores permissions unless it gives that up.
        if not shutil.which("setpriv"):
            pytest.skip("root can write anywhere, and there is no setpriv")
        bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    (played.root / ".lock").unlink(missing_ok=True)
    subprocess.run(["chmod", "-R", "a-w", played.root], check=True)
    for command in (
        ["status"],
        ["log"],
        ["backup", tmp_path / "b.zip"],
        ["export", tmp_path / "e"],
    ):
        done = subprocess.run([*bound, *LADDER, *command], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert not (played.root / ".lock").exists()


def test_a_file_that_windows_holds_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def as_on_windows(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.write_atomically(tmp_path / "runs.json", "new")
    assert (tmp_path / "runs.json").read_text() == "new"


def test_settings_that_end_where_a_line_does_are_an_edit_and_no_damage(cli, played):
    text = played.settings.read_text()
    played.settings.write_text(text[: text.rindex("\n[")])
    assert played.rules().league.name == "Ratings ladder"
