"""What is named after a hidden player."""

import re

import pytest

from pipelines.live.hosted import hosted_events
from pipelines.live.masked_events import for_the_public
from pipelines.snapshot import open_snapshot
from pipelines.steps.publishing import is_behind
from tests.leagues import days_ago, people, write_csv
from tests.pipelines.names.honoured import GRETA, HEADER, build, race_tables


@pytest.fixture
def honoured(league, prepared):
    def honour_greta():
        build(league)

    return prepared(honour_greta)


def public_text(league, cli, site):
    """Every table of the snapshot, every live event, and every address and file of the site."""
    assert cli("site", site).code == 0
    snapshot = open_snapshot(league)
    texts = [
        str(snapshot.query(f"FROM {it}").rows()) for it in snapshot.query("SHOW TABLES")["name"]
    ]
    texts += [
        for_the_public(league, it.load()).model_dump_json() for it in hosted_events(league).values()
    ]
    for path in (*site.rglob("*"), *league.published.glob("ladder.[chj]*")):
        texts += [path.name, path.read_text(errors="replace") if path.is_file() else ""]
    return "\n".join(texts).lower()


def titles(league):
    return open_snapshot(league).query("FROM events ORDER BY date")["event"].to_list()


def test_no_public_text_or_address_keeps_a_look_alike(honoured, cli, tmp_path):
    assert "hollowmere" in public_text(honoured, cli, tmp_path / "site")
    assert cli("names", "hide", GRETA).code == 0
    text = public_text(honoured, cli, tmp_path / "site")
    assert "hollowmere" not in text
    assert "sparky" not in text
    assert "hidden player / ivorsby" in text
    assert "race/hidden-player-trophy" in text
    assert not is_behind(honoured)
    assert "has changed" not in cli("season").err


def test_masking_moves_no_race_points_qualifier_or_club(honoured, cli):
    def tables(race, old):
        asked = [("New",), ("New", "--clubs"), (old,)]
        return [race_tables(cli, race, *each) for each in asked]

    before = tables("Greta Hollowmere Trophy", "Hollowmere Year")
    assert ("1", "36.0", "true") in before[2]  # The winner of 12 has 3 * (12 - 1 + 1).
    assert len(before[1]) == 2
    cli("names", "hide", GRETA)
    assert tables("Hidden player Trophy", "Hidden player Year") == before


def test_hide_lists_what_remains_and_each_can_be_masked(honoured, cli):
    said = cli("names", "hide", GRETA).err
    assert 'Still shown, and like the name: "Greta Farewell Open". ' in said
    assert '"G. Hollowmere Memorial"' in said
    assert cli("names", "mask", GRETA, "Greta", "Queen of Cups").code == 0
    assert titles(honoured)[3:5] == ["Hidden player Farewell Open", "Hidden player"]
    assert "Still shown" not in cli("names", "hide", GRETA).err
    cli("names", "unhide", GRETA)
    assert titles(honoured)[3:5] == ["Greta Farewell Open", "Queen of Cups"]
    assert "is not hidden" in cli("names", "mask", GRETA, "Cups").err


def test_a_coincidence_can_be_unmasked(honoured, cli):
    cli("names", "hide", GRETA)
    assert cli("names", "unmask", GRETA, "Sparky Hollowmere Night").code == 0
    assert titles(honoured)[1:3] == ["Hidden player Memorial", "Sparky Hollowmere Night"]


def test_what_was_masked_outlives_a_restore(honoured, cli, tmp_path):
    cli("backup", tmp_path / "before.zip")
    cli("names", "hide", GRETA)
    cli("names", "mask", GRETA, "Queen of Cups")
    assert cli("restore", tmp_path / "before.zip", "--replace").code == 0
    assert titles(honoured)[4] == "Hidden player"


def test_erasing_brings_no_look_alike_back_and_moves_no_race(honoured, cli, tmp_path):
    before = race_tables(cli, "Greta Hollowmere Trophy", "New")
    cli("names", "hide", GRETA)
    cli("names", "mask", GRETA, "Queen of Cups")
    assert '"G. Hollowmere Memorial"' in cli("names", "erase", GRETA).err
    erased = cli("names", "erase", GRETA, "--yes")
    assert erased.code == 0
    assert 'Still shown, and like the name: "Greta Farewell Open". ' in erased.err
    assert not re.search("hollowmere|queen|erased", public_text(honoured, cli, tmp_path / "site"))
    assert race_tables(cli, "Hidden player Trophy", "New") == before
    [event] = honoured.events.glob("*/event.json")
    for path in (honoured.settings, honoured.originals / "history.csv", event):
        assert "hollowmere" not in f"{path} {path.read_text()}".lower()


def test_a_surname_is_masked_until_its_other_bearer_is_said_to_be_another(league, load, cli):
    load([GRETA], ["Hollowmere"])
    cli("edit", "Open 1", "--set", "name=Hollowmere Cup")
    assert 'the same person: "Hollowmere"' in cli("names", "hide", GRETA).err
    assert titles(league)[0] == "Hidden player Cup"
    cli("names", "distinct", GRETA, "Hollowmere")
    assert titles(league)[0] == "Hollowmere Cup"


def test_a_common_surname_is_masked_in_the_players_own_pair_alone(league, cli, tmp_path):
    players = ["Ann Lee", *people(2), "Bob Lee", *people(4, 2)]
    pairs = ["Lee / Ash", "Birch / Lee", "Cedar / Dogwood", "Elm / Fir"]
    rows = [
        (
            "Lee Valley Pairs",
            days_ago(9),
            3,
            seat // 2 + 1,
            name,
            None,
            None,
            pairs[seat // 2],
            "teams",
        )
        for seat, name in enumerate(players)
    ]
    assert cli("ingest", write_csv(tmp_path / "pairs.csv", HEADER, rows)).code == 0
    said = cli("names", "hide", "Ann Lee").err
    teams = open_snapshot(league).query("SELECT DISTINCT place, team FROM results ORDER BY place")
    assert teams["team"].to_list() == ["Hidden player / Ash", *pairs[1:]]
    assert 'like the name: "Birch / Lee" and "Lee Valley Pairs"' in said
