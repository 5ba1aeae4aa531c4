"""What leaves the folder is owed until it is done."""

import shutil
import threading
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomlkit

from pipelines.league import League, webhook
from pipelines.steps import commit, names
from tests.dashboards.club import player_id
from tests.dashboards.viewing import open_view
from tests.leagues import days_ago, event_csv, people
from tests.pipelines.site.static.test_folder import ADA, holding, set_site
from tests.pipelines.site.static.test_push import cloned, git
from tests.sites import files, written
from tests.webhooks import mock_webhook

FORMAT_2 = Path(__file__).parents[3] / "fixtures" / "league-v2"


def set_webhook(league, section, address):
    document = tomlkit.parse(league.settings.read_text(encoding="utf-8"))
    document[section]["webhook"] = address
    league.settings.write_text(tomlkit.dumps(document), encoding="utf-8")


def pushed(remote):
    return git(remote, "log", "--all", "--patch")


@pytest.fixture
def remote(small, tmp_path, cli):
    """It has the site, which the league keeps in a folder beside its own."""
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    set_site(small, folder=str(cloned(tmp_path / "remote.git", "site")), push=True)
    assert cli("names", "rename", "Boris Ashgrove", "Boris Ash").code == 0
    return tmp_path / "remote.git"


@pytest.fixture
def news(tmp_path):
    return event_csv(tmp_path / "news.csv", people(12, 20), event="Fresh", date=days_ago(1))


def test_a_failed_push_is_heard_of_everywhere_and_paid_by_the_next_command(
    small, remote, cli, monkeypatch
):
    away = remote.rename(remote.with_name("away"))
    with mock_webhook() as (address, alarms):
        set_webhook(small, "schedule", address)
        assert [cli("names", "hide", ADA).code for _ in range(2)] == [1, 1]
    assert ["was not sent" in alarm["text"] for alarm in alarms] == [True]
    status, check = cli("status"), cli("check")
    assert (status.code, check.code) == (1, 1)
    assert "out of date on its remote" in status.out
    monkeypatch.setenv("LADDER_PASSWORD", "a long enough password")
    desk = open_view("desk")
    desk.text_input[0].set_value("a long enough password")
    desk.button[0].click().run()
    assert any("out of date on its remote" in each.proto.body for each in desk.get("html"))

    away.rename(remote)
    assert ADA in pushed(remote)
    assert cli("names", "hide", ADA).code == 0
    assert ADA not in pushed(remote)
    assert (cli("status").code, cli("check").code) == (0, 0)
    assert "site" not in cli("names", "hide", ADA).err


def test_a_run_that_dies_once_it_has_published_leaves_its_debts(small, remote, cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(commit, "deliver", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            names.hide(small, ADA)
    assert (cli("status").code, cli("check").code) == (1, 1)
    assert cli("names", "hide", ADA).code == 0
    assert ADA not in pushed(remote)


def test_news_is_posted_once_though_a_correction_comes_while_the_channel_is_busy(
    small, cli, news, monkeypatch
):
    correction = threading.Thread(target=names.rename, args=(small, ADA, "Ada Lovelace"))

    def wait(_):
        monkeypatch.undo()
        correction.start()
        correction.join(2)

    with mock_webhook((429, {"Retry-After": "1"})) as (address, posts):
        set_webhook(small, "announce", address)
        monkeypatch.setattr(webhook, "time", type("Clock", (), {"sleep": wait}))
        assert cli("ingest", news).code == 0
        correction.join()
    assert len(posts) == 2  # the one that was turned away, and the one that was taken


def test_a_webhook_that_is_gone_is_given_up_on_and_its_news_goes_to_the_next(small, cli, news):
    with mock_webhook(*[(404, {})] * 5) as (gone, tries), mock_webhook() as (address, messages):
        set_webhook(small, "announce", gone)
        set_webhook(small, "schedule", address)
        assert cli("ingest", news).code == 1
        assert "no longer exists" in cli("names", "rename", ADA, "Ada Lovelace").err
        assert (len(tries), len(messages), cli("status").code) == (1, 1, 1)
        assert "Fresh was not posted" in messages[0]["text"]
        set_webhook(small, "announce", address)
        assert [cli("ingest", news).code for _ in range(2)] == [0, 0]
    assert [message["text"].split(",")[0] for message in messages[1:]] == ["Fresh"]
    assert cli("status").code == 0


@pytest.mark.parametrize("command", [["hide"], ["erase", "--yes"]])
def test_a_folder_that_was_asked_for_loses_a_name_and_keeps_its_address(
    small, tmp_path, cli, command
):
    site = tmp_path / "my-site"
    cli("site", site, "--url", "https://club.example/l")
    before = files(site)
    cli("names", "rename", "Boris Ashgrove", "Boris Ash")
    assert files(site) == before
    assert cli("names", *command, ADA).code == 0
    assert holding(site, ADA) == []
    assert "sitemap.xml" in holding(site, "https://club.example/l/")


def test_a_folder_out_of_reach_is_named_until_it_is_back_or_forgotten(small, tmp_path, cli):
    back, gone = tmp_path / "back", tmp_path / "gone"
    assert [cli("site", folder).code for folder in (back, gone)] == [0, 0]
    away = back.rename(tmp_path / "away")
    shutil.rmtree(gone)
    outcome = cli("names", "hide", ADA)
    assert (outcome.code, str(back) in outcome.err, str(gone) in outcome.err) == (1, True, True)
    away.rename(back)
    assert cli("site", gone, "--forget").code == 0
    assert cli("names", "hide", ADA).code == 0
    assert (holding(back, ADA), gone.exists()) == ([], False)


def test_conflict_copies_of_our_files_go_and_other_files_stay(small, tmp_path, cli):
    cli("site", site := tmp_path / "site")
    page = f"player/{player_id(small, ADA)}"
    copies = [
        site / "ladder (Pat's conflicted copy 2026-01-02).csv",
        site / "index.sync-conflict-20260102-030405-ABCDEFG.html",
        site / page / "index-DESKTOP-4F2K.json",
        site / f"{page} (1)" / "index.html",
        small.published / "ladder 2.json",
    ]
    theirs = [site / "rules (1).html", site / "ladder-2024.csv", small.published / "notes 2.txt"]
    for path in (*copies, *theirs):
        path.parent.mkdir(exist_ok=True)
        path.write_text(ADA)
    assert cli("names", "hide", ADA).code == 0
    assert [path for path in (*copies, *theirs) if path.exists()] == theirs


@pytest.mark.parametrize("how", ["copied", "restored"])
def test_a_league_in_a_new_place_holds_back_until_the_move_is_accepted(
    small, remote, tmp_path, cli, news, how
):
    site, there = tmp_path / "site", ("--league", tmp_path / "other")
    with mock_webhook() as (address, messages):
        set_webhook(small, "announce", address)
        set_webhook(small, "schedule", address)
        before = files(site), pushed(remote)
        if how == "copied":
            shutil.copytree(small.root, there[1])
        else:
            cli("backup", tmp_path / "b.zip")
            assert "--accept-move" in cli("restore", tmp_path / "b.zip", *there).err
        outcome = cli("ingest", news, *there)
        assert (outcome.code, "--accept-move" in outcome.err) == (0, True)
        assert "--accept-move" in cli("status", *there).out
        assert cli("site", site, *there).code == 1
        assert cli("site", tmp_path / "look", "--push", *there).code == 1
        assert cli("site", tmp_path / "look", *there).code == 0
        webhook.tell_maintainers(League(there[1]), "A copy has failed.")
        assert ((files(site), pushed(remote)), messages) == (before, [])
        assert cli("check", "--accept-move", *there).code == 0
    assert ("Fresh" in pushed(remote), len(messages)) == (True, 1)


def test_a_league_of_format_2_carries_on_where_it_is_and_its_copy_does_not(tmp_path, cli):
    with zipfile.ZipFile(FORMAT_2 / "folder.zip") as folder:
        folder.extractall(old := tmp_path / "old")
    set_site(League(old), folder="../site", push=False)
    assert cli("status", "--league", old).code == 0
    copy = shutil.copytree(old, tmp_path / "copy")
    first = cli("show", "--csv", "--league", old).rows[0]["player_id"]
    assert cli("names", "hide", first, "--league", copy).code == 0
    assert not (tmp_path / "site").exists()
    assert cli("names", "hide", first, "--league", old).code == 0
    assert (tmp_path / "site" / "index.html").exists()


def test_a_feed_entry_is_updated_when_its_text_changes_and_only_then(small, tmp_path):
    def updated():
        feed = ElementTree.parse(written(small, tmp_path / "site") / "feed.xml")
        return feed.findtext("{*}entry/{*}updated")

    first = updated()
    names.rename(small, "Noor Ashgrove", "Noor Last")
    assert updated() == first
    names.hide(small, ADA)
    assert updated() > first


def test_a_folder_that_another_league_has_taken_is_left_to_it(small, tmp_path, cli, news):
    site, other = tmp_path / "my-site", ("--league", League.create(tmp_path / "other").root)
    cli("site", site)
    cli("ingest", news, *other)
    cli("site", site, *other)
    before = files(site)
    assert "another league's site" in cli("names", "hide", ADA).err
    assert files(site) == before
