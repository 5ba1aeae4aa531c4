import pytest
import tomlkit

from pipelines.simulation.published import nightly_study, publish_study
from pipelines.site.static import writer
from pipelines.site.static.folder import MANIFEST, SiteFolder
from pipelines.steps import names
from pipelines.steps.delivery import following_the_study
from pipelines.steps.status import league_status
from tests.dashboards.club import player_id
from tests.leagues import contents
from tests.sites import files, page_at, text_of, written

ADA = "Ada Ashgrove"


def stamps(folder):
    return {path: (folder / path).stat().st_mtime_ns for path in files(folder)}


def holding(folder, name):
    return [path for path, content in files(folder).items() if name.encode() in content]


def set_site(league, **settings):
    document = tomlkit.parse(league.settings.read_text(encoding="utf-8"))
    document["site"].update(settings)
    league.settings.write_text(tomlkit.dumps(document), encoding="utf-8")


def test_writing_again_touches_only_what_changed(small, tmp_path, cli):
    site = tmp_path / "site"
    assert cli("site", site).code == 0
    whole, before = files(site), stamps(site)
    (site / "index.html").write_text("cut sh")
    (site / "feed.xml").unlink()
    assert cli("site", site).code == 0
    assert files(site) == whole
    assert {p for p, stamp in stamps(site).items() if stamp != before[p]} == {
        "index.html",
        "feed.xml",
    }


def test_a_hidden_players_pages_go_and_other_peoples_files_stay(small, tmp_path):
    site = written(small, tmp_path / "site")
    page = site / "player" / player_id(small, ADA)
    theirs = [site / "CNAME", site / "player" / "notes.html", page / "photo.jpg"]
    for path in theirs:
        path.write_text("theirs")
    names.hide(small, ADA)
    written(small, site)
    assert holding(site, ADA) == []
    assert [path.name for path in page.iterdir()] == ["photo.jpg"]
    assert all(path.read_text() == "theirs" for path in theirs)
    assert all(any(path.iterdir()) for path in site.rglob("*") if path.is_dir())


def test_pages_from_a_write_that_was_cut_short_are_still_removed(small, tmp_path, monkeypatch):
    site = tmp_path / "site"
    with monkeypatch.context() as patch:
        patch.setattr(SiteFolder, "finish", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            written(small, site)
    names.hide(small, ADA)
    assert files(written(small, site)) == files(written(small, tmp_path / "clean"))


def test_an_edited_list_deletes_nothing_outside_the_folder(small, tmp_path):
    site, outside = written(small, tmp_path / "site"), tmp_path / "theirs" / "notes.txt"
    outside.parent.mkdir()
    outside.write_text("theirs")
    (site / "up").symlink_to(outside.parent)
    with (site / MANIFEST).open("a") as listing:
        listing.write(f"../theirs/notes.txt\n{outside}\nup/notes.txt\n")
    written(small, site)
    assert outside.read_text() == "theirs"


def test_someone_elses_front_page_is_not_replaced(small, tmp_path, cli):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("Our club")
    outcome = cli("site", site)
    assert outcome.code == 1
    assert "index.html is in the way" in outcome.err
    assert files(site) == {"index.html": b"Our club"}


@pytest.mark.parametrize("place", [".", "..", "inbox", "published", "events/x", "ladder.toml"])
def test_a_leagues_own_folders_are_refused(small, cli, place):
    before = contents(small)
    outcome = cli("site", small.root / place)
    assert (outcome.code, contents(small)) == (1, before)
    assert "Nothing was changed" in outcome.err


def test_a_folder_with_another_league_deep_inside_is_refused(small, tmp_path, cli):
    assert cli("init", tmp_path / "www" / "old" / "2024").code == 0
    assert "holds a league" in cli("site", tmp_path / "www").err


def test_a_lost_snapshot_does_not_empty_the_site(small, tmp_path, cli):
    before = files(written(small, tmp_path / "site"))
    small.snapshot.unlink()
    assert "`ladder run`" in cli("site", tmp_path / "site").err
    assert files(tmp_path / "site") == before


def test_an_address_that_is_none_is_refused(small, tmp_path, cli):
    outcome = cli("site", tmp_path / "site", "--url", "club.example")
    assert (outcome.code, (tmp_path / "site").exists()) == (2, False)


def test_several_processes_write_the_same_site_as_one(small, tmp_path, monkeypatch):
    alone = files(written(small, tmp_path / "alone"))
    monkeypatch.setattr(writer, "_writers", lambda _: 2)
    assert files(written(small, tmp_path / "shared")) == alone


def test_every_publish_refreshes_a_site_that_is_set_and_keeps_its_path_private(
    small, tmp_path, cli
):
    set_site(small, folder="our-private-path")
    site = small.root / "our-private-path"
    assert cli("names", "rename", ADA, "Ada Lovelace").code == 0
    assert "index.html" in holding(site, "Ada Lovelace")
    assert cli("names", "hide", "Ada Lovelace").code == 0
    assert holding(site, "Lovelace") == []
    assert cli("export", tmp_path / "export").code == 0
    for public in (site, small.published, tmp_path / "export"):
        assert holding(public, "our-private-path") == []


def test_a_site_that_cannot_be_written_is_reported_and_the_ladder_still_published(small, cli):
    set_site(small, folder="inbox")
    outcome = cli("names", "rename", ADA, "Ada Lovelace")
    assert "The public site is out of date" in outcome.err
    assert "Ada Lovelace" in cli("show").out
    status = league_status(small)
    assert (outcome.code, cli("status").code) == (1, 1)
    assert "among a league's own files" in status.faults[0]


def test_a_new_format_study_reaches_the_site_and_an_unchanged_one_costs_nothing(small):
    set_site(small, folder="site")
    rules, said = small.rules().study.model_copy(update={"runs": 20}), []
    with following_the_study(small, said):
        findings = publish_study(small, nightly_study(small, rules))
    assert findings.advice[0] in text_of(page_at(small.root / "site", "formats/index.html"))
    with following_the_study(small, said):
        pass
    assert len(said) == 1
