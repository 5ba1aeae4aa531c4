import shutil
import subprocess

import pytest

from tests.sites import files

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="pushing needs git on PATH")


def git(folder, *arguments):
    author = ["-c", "user.name=Someone", "-c", "user.email=someone@example.org"]
    command = ["git", "-C", folder, *author, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


def cloned(remote, name):
    git(remote.parent, "-c", "init.defaultBranch=main", "clone", remote, name)
    return remote.parent / name


def add_to(remote, name):
    other = cloned(remote, f"adds-{name}")
    (other / name).write_text("theirs")
    git(other, "add", name)
    git(other, "commit", "-m", f"Add {name}")
    git(other, "push", "origin", "HEAD:main")
    return other


def test_the_remote_has_one_commit_so_a_hidden_name_leaves_it(small, remote, cli):
    site = cloned(remote, "site")
    assert cli("site", site, "--push").code == 0
    assert files(cloned(remote, "first")) == files(site)
    assert "is up to date" in cli("site", site, "--push").err

    (site / "private-notes.txt").write_text("Not for the web")
    assert "Sent the site to the branch main" in cli("names", "hide", "Ada Ashgrove").err
    assert git(remote, "rev-list", "--all", "--count") == "1\n"
    history = git(remote, "log", "--all", "--patch")
    assert "Boris Ashgrove" in history
    assert "Ada Ashgrove" not in history
    assert "Not for the web" not in history
    assert git(site, "cat-file", "--batch-all-objects", "--batch-check") == ""


def test_a_domain_set_on_the_remote_is_kept(small, remote, cli):
    site = cloned(remote, "site")
    cli("site", site, "--push")
    add_to(remote, "CNAME")
    assert cli("site", site, "--push").code == 0
    assert git(remote, "show", "main:CNAME") == "theirs"
    assert git(remote, "rev-list", "--all", "--count") == "1\n"


def test_a_branch_that_holds_anything_else_is_refused_and_another_can_be_used(small, remote, cli):
    add_to(remote, "README.md")
    site, tip = cloned(remote, "site"), git(remote, "rev-parse", "main")
    outcome = cli("site", site, "--push")
    assert outcome.code == 1
    assert "holds other things: README.md" in outcome.err
    git(site, "switch", "--orphan", "gh-pages")
    assert cli("site", site, "--push").code == 0
    assert git(remote, "rev-parse", "main") == tip
    assert "Ada Ashgrove" in git(remote, "show", "gh-pages:index.html")


def test_a_file_added_since_the_last_push_is_not_lost_even_once_deleted(small, remote, cli):
    site = cloned(remote, "site")
    cli("site", site, "--push")
    other = add_to(remote, "rules.html")
    assert "holds other things: rules.html" in cli("site", site, "--push").err
    git(other, "rm", "rules.html")
    git(other, "commit", "-m", "Remove it")
    git(other, "push")
    assert "holds other things: rules.html" in cli("site", site, "--push").err


def test_a_folder_with_nowhere_to_push_says_so(small, remote, tmp_path, cli):
    inside_another = cloned(remote, "code") / "site"
    assert "is not a git repository" in cli("site", inside_another, "--push").err
    git(inside_another, "init")
    assert "has no git remote" in cli("site", inside_another, "--push").err
    git(inside_another, "remote", "add", "origin", tmp_path / "missing.git")
    outcome = cli("site", inside_another, "--push")
    assert (outcome.code, "The site was not sent. Git said:" in outcome.err) == (1, True)
    assert git(remote, "rev-list", "--all") == ""
