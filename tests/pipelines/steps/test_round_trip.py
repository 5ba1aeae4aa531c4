"""What the league hands out can be sent back to it."""

import polars as pl
import pytest

from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.launch import ingest
from pipelines.league import League
from pipelines.league.tables import to_csv
from pipelines.publish.state import LeagueState
from pipelines.readers import ReadOptions
from pipelines.site.event_page import event_download
from pipelines.snapshot import open_snapshot
from pipelines.snapshot.events import event_at
from pipelines.steps import names
from pipelines.steps.commit import take_inbox
from pipelines.steps.export import export
from pipelines.steps.plan import plan_files
from tests.leagues import HEADER, event_rows, people, write_csv

FIELD = people(12)


def download(league, name="Hidden player Memorial"):
    """As the button on an event's page gives it."""
    snapshot = open_snapshot(league)
    [event_id] = snapshot.query("FROM events").filter(event=name)["event_id"]
    return event_download(event_at(snapshot, event_id))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Its one event has clubs, ids, two hidden players, a new name, and a name in its title."""
    league = League.create(tmp_path_factory.mktemp("trip"))
    rows = event_rows(FIELD, f"{FIELD[2]} Memorial", "2025-04-12")
    rows = [
        (*row, ["Orcs", "ORCS"][n % 2], f"Club {n % 3}", 7100 + n, "North")
        for n, row in enumerate(rows)
    ]
    write_csv(league.inbox / "a.csv", [*HEADER, "faction", "club", "FIDE ID", "region"], rows)
    take_inbox(league)
    for hidden in FIELD[2:4]:
        names.hide(league, hidden)
    names.rename(league, FIELD[0], "Ada Wren")
    return league


def sent_back(league, table, path, options=None):
    path.write_bytes(to_csv(table))
    [file] = plan_files(league, [Draft(Source.of_path(path), options or ReadOptions(), True)]).files
    assert file.refusal is None
    return file.comparison


def test_a_download_or_an_export_that_is_sent_back_changes_nothing(club, tmp_path):
    table = download(club)
    assert table["player"].to_list().count("Hidden player") == 2
    typed = ReadOptions(event=f"{FIELD[2]} Memorial", date="2025-04-12")
    for sent, options in (
        (table, None),
        (table.drop("event", "date", "rounds"), typed),
        (pl.read_csv(export(club, tmp_path / "out")[0]), None),
    ):
        found = sent_back(club, sent, tmp_path / "standings.csv", options)
        assert (len(found.unchanged), found.rows.height) == (1, 0), found.all_differences()


def test_a_download_that_was_edited_differs_by_just_the_edits(club, tmp_path):
    edited = download(club).with_columns(
        pl.col("place").replace({2: 3, 3: 2}), date=pl.lit("2025-04-13")
    )
    assert sent_back(club, edited, tmp_path / "standings.csv").all_differences()[1:] == [
        f"  {FIELD[2]}: place was 3rd, now 2nd",
        f"  {FIELD[1]}: place was 2nd, now 3rd",
        "  date was 2025-04-12, now 2025-04-13",
    ]


def test_a_hidden_players_id_in_another_event_is_that_player(club, tmp_path):
    later = download(club).with_columns(
        place=13 - pl.col("place"), event=pl.lit("Summer"), date=pl.lit("2025-07-01")
    )
    stored = sent_back(club, later, tmp_path / "standings.csv").rows["player"]
    assert set(FIELD[2:4]) < set(stored)


def test_teams_tiers_and_records_come_back_from_a_download_and_an_export(league, tmp_path):
    header = [*HEADER, "tier", "weight", "field_size", "format", "team", "wins", "draws", "losses"]
    rows = [
        (*row, "Major", 1.5, 120, "", "", 12 - row[3], 1, row[3])
        for row in event_rows(FIELD, "Top", "2025-04-12", 13)
    ]
    rows += [
        (
            "Doubles",
            "2025-05-10",
            4,
            1 + n // 2,
            name,
            "",
            "",
            "",
            "doubles",
            f"Pair {n // 2}",
            "",
            "",
            "",
        )
        for n, name in enumerate(FIELD)
    ]
    assert ingest(league, [write_csv(tmp_path / "all.csv", header, rows)]).refused == []
    for name in ("Top", "Doubles"):
        found = sent_back(league, download(league, name), tmp_path / "standings.csv")
        assert len(found.unchanged) == 1, found.all_differences()
    fresh = League.create(tmp_path / "fresh")
    assert ingest(fresh, export(league, tmp_path / "out")[:1]).refused == []
    columns = [name for name in header if name != "format"]
    old, new = (
        LeagueState.load(it).standings.select(columns).sort(columns) for it in (league, fresh)
    )
    assert new.equals(old)
    assert old.row(-1)[5:] == ("Major", 1.5, 120, None, 0, 1, 12)
