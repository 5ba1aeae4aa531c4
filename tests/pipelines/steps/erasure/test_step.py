import io
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from ladder.errors import Refusal
from ladder.identity.splits import Selection
from ladder.rules.site import SiteRules
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.intake.waiting import draft_of, files_that_wait, hold
from pipelines.launch import ingest
from pipelines.league import League
from pipelines.live.hosted import code_of
from pipelines.readers import ReadOptions, read_standings
from pipelines.snapshot import open_snapshot
from pipelines.steps import names
from pipelines.steps.backup import back_up
from pipelines.steps.commit import take_inbox
from pipelines.steps.corrections import change_log, undo
from pipelines.steps.erasure.step import erase
from pipelines.steps.restore import restore
from pipelines.steps.site import write_site
from tests.leagues import HEADER, days_ago, event_csv, event_rows, people, write_csv
from tests.pipelines.readers.builders import xlsx

NAME, NICKNAME = "Zenóbia Quillfeather", "Zenny Quilfeather"
TRACES = re.compile("zen.{1,6}bia|zenny|quill?feather|marchbanks", re.IGNORECASE)
EVENT_KEY = "zenobia-quillfeather-cup-a1b2c3"


def field(name, turn):
    others = people(11)
    return [*others[turn:], name, *others[:turn]]


def load(league, *paths):
    report = ingest(league, paths, ReadOptions(), replace=False)
    assert not report.refused, report.lines()


@pytest.fixture(scope="module", autouse=True)
def _contained(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        yield


@pytest.fixture(scope="module")
def before(tmp_path_factory, _contained):
    """A league with the name in every kind of place."""
    files = tmp_path_factory.mktemp("files")
    league = League.create(files / "league")
    memorial = {"event": f"{NAME} Memorial", "date": days_ago(200)}
    event_csv(files / f"{NAME} Memorial.csv", field(NAME, 2), **memorial)
    rows = event_rows(field("QUILLFEATHER, Zenobia", 5), "Winter", days_ago(150))
    (files / "winter.xlsx").write_bytes(xlsx({"Standings": [HEADER, *rows]}))
    rows = [(*row[:4], *row[4].split()) for row in event_rows(field(NAME, 8), "May", days_ago(99))]
    header = (*HEADER[:4], "First name", "Last name")
    (files / "may.xlsx").write_bytes(xlsx({"Standings": [header, *rows]}))
    text = event_csv(files / "july.csv", field(NICKNAME, 0), date=days_ago(50)).read_text()
    (files / "july.csv").write_text(text, encoding="utf-16")
    load(league, *sorted(files.glob("*.*")))
    names.merge(league, NAME, NICKNAME)
    names.rename(league, NAME, "Zenobia Marchbanks")
    undo(league)

    hold(
        league, Draft(Source("late.csv", f"1;{NAME}\n2;Ada".encode("cp1252"))), f'"{NAME}" is twice'
    )
    (league.rejected / "odd.json").write_text(json.dumps({"a": "Zenóbia", "b": "Quillfeather"}))
    (league.rejected / "photo.png").write_bytes(b"\x89PNG\0\0\0")
    (league.events / EVENT_KEY).mkdir(parents=True)
    (league.events / EVENT_KEY / "scores.json").write_text(json.dumps({NAME: 3}))
    (league.cache / "scheduler.log").write_text(f"Merged {NAME}\n")
    (league.cache / "prefect").mkdir()
    with closing(sqlite3.connect(league.cache / "prefect" / "prefect.db")) as prefect, prefect:
        prefect.execute("CREATE TABLE log AS SELECT ? AS message", [f"Merged {NAME}"])
    with league.settings.open("a", encoding="utf-8") as settings:
        settings.write(f'\n[[races]]\nname = "Tour"\npoints = "1"\nexcluded = ["{NAME}"]\n')
    take_inbox(league)
    write_site(league, league.root / "www", SiteRules(url="https://example.org/l"))
    back_up(league, league.backups / "spring.zip")
    return league


@pytest.fixture(scope="module")
def erased(before, tmp_path_factory):
    league = copy_of(before, tmp_path_factory.mktemp("erased"))
    return league, "\n".join(erase(league, NICKNAME).lines)


def copy_of(league, folder):
    return League(Path(shutil.copytree(league.root, folder / "league")))


def traces(name, content, scratch):
    """Where any part of the name is: in the bytes, in an archive, or in a database's tables."""
    texts = [name, content.decode("latin-1"), content.replace(b"\0", b"").decode("latin-1")]
    if content[8:12] == b"DUCK":  # Its text may be compressed.
        copy = scratch / f"{len(list(scratch.iterdir()))}.duckdb"
        copy.write_bytes(content)
        with duckdb.connect(copy) as database:
            tables = database.sql("SHOW TABLES").fetchall()
            texts += [str(database.sql(f"FROM {table}").fetchall()) for (table,) in tables]
    found = [name] if any(map(TRACES.search, texts)) else []
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            for member in packed.namelist():
                found += traces(f"{name}/{member}", packed.read(member), scratch)
    return found


def traces_in(league, tmp_path):
    (scratch := tmp_path / "databases").mkdir(exist_ok=True)
    files = [path for path in league.root.rglob("*") if path.is_file()]
    named = {str(path.relative_to(league.root)): path.read_bytes() for path in files}
    return [found for name, content in named.items() for found in traces(name, content, scratch)]


def ratings(league):
    return sorted(open_snapshot(league).ladder().select("rating", "events").rows())


def test_no_byte_of_the_folder_or_its_archives_has_any_spelling(before, erased, tmp_path):
    assert len(traces_in(before, tmp_path)) > 20
    assert traces_in(erased[0], tmp_path) == []


def test_no_rating_moves_and_the_player_is_hidden(before, erased):
    assert ratings(erased[0]) == ratings(before)
    ladder = open_snapshot(erased[0]).ladder()
    assert ladder.filter("hidden").select("player", "events").rows() == [("Hidden player", 4)]
    assert "Hidden player Memorial" in open_snapshot(erased[0]).query("FROM events")["event"]


def test_it_says_what_it_could_not_keep_and_what_is_out_of_reach(erased):
    said = erased[1]
    assert "as CSV text: originals/may.xlsx." in said
    assert "deleted: rejected/odd.json." in said
    assert "look at them yourself: rejected/photo.png." in said
    assert "Out of reach" in said
    assert not TRACES.search(said)


def test_the_other_files_stay_usable(erased):
    league = erased[0]
    for original in league.originals.iterdir():
        players = read_standings(original).rows["player"]
        assert len(players) == 12
        assert set(people(11)) < set(players)
    [waiting] = files_that_wait(league)
    assert draft_of(league, waiting).source.content.endswith(b"\n2;Ada")
    assert [folder.name for folder in league.events.iterdir()] == [code_of(EVENT_KEY)]
    assert "Hidden player Memorial" in (league.root / "www" / "feed.xml").read_text()
    assert "<loc>https://example.org/l/" in (league.root / "www" / "sitemap.xml").read_text()
    assert change_log(league)["kind"].to_list()[-2:] == ["hide", "erase"]


def test_a_rewritten_backup_restores_with_the_player_hidden(before, erased, tmp_path):
    restore(erased[0].backups / "spring.zip", tmp_path / "restored")
    restored = League.open(tmp_path / "restored")
    assert ratings(restored) == ratings(before)
    assert open_snapshot(restored).ladder()["hidden"].sum() == 1


def test_it_cannot_be_unhidden_and_is_not_done_twice(erased):
    league = erased[0]
    [player_id] = names.known_players(league).filter("hidden")["player_id"]
    with pytest.raises(Refusal, match="cannot be brought back"):
        names.unhide(league, player_id)
    assert not erase(league, player_id).recorded


def test_an_erasure_that_is_cut_short_is_finished_by_the_same_command(before, tmp_path, cli):
    league = copy_of(before, tmp_path)
    refused = cli("names", "erase", NAME, "--league", league.root)
    assert (refused.code, NICKNAME in refused.err, "--yes" in refused.err) == (1, True, True)

    def die(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("pipelines.steps.erasure.sweep.Sweep.prefect_files", die)
        erase(league, NAME)
    assert ratings(league) == ratings(before)
    assert cli("names", "erase", NAME, "--yes", "--league", league.root).code == 0
    assert traces_in(league, tmp_path) == []
    assert ratings(league) == ratings(before)
    [stand_in] = names.known_players(league).filter("hidden")["player"]
    assert stand_in in league.rules().races[0].excluded


def test_namesakes_and_a_result_that_could_be_eithers_keep_their_ratings(league, tmp_path):
    rows = []
    for month, clubs in enumerate([["Leeds", "York"], ["Leeds"], [None], ["Leeds"], ["York"]]):
        players = [*(("Ann Lee", club) for club in clubs), *((p, None) for p in people(9, month))]
        details = f"Open {month}", days_ago(300 - 40 * month), 4
        rows += [(*details, place, *player) for place, player in enumerate(players, 1)]
    load(league, write_csv(tmp_path / "history.csv", (*HEADER, "club"), rows))

    def anns():
        return names.known_players(league).filter(player="Ann Lee").sort("events")

    leeds = anns()["player_id"][-1]
    names.split(league, leeds, Selection(events=("Open 3",)), "Bea Ross")
    expected = ratings(league)
    said = "\n".join(erase(league, leeds).lines)
    assert ratings(league) == expected
    assert anns()["events"].to_list() == [1, 2]
    assert not anns()["hidden"].any()
    assert "also another player's" in said
