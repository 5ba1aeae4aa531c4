import json

import pytest

from tests.leagues import (
    HEADER,
    contents,
    days_ago,
    event_csv,
    event_rows,
    people,
    ratings,
    write_csv,
)


def test_an_event_is_published_and_its_file_is_kept_byte_for_byte(cli, league, tmp_path):
    file = event_csv(tmp_path / "spring.csv", people(32))
    assert cli("ingest", file).code == 0
    top = cli("show", "--csv").rows[0]
    assert list(top) == ["rank", "player_id", "player", "rating", "events", "last_played"]
    assert (top["rank"], top["player"], top["rating"]) == ("1", people(1)[0], "1093.75")
    assert (league.originals / "spring.csv").read_bytes() == file.read_bytes()
    assert (league.published / "ladder.csv").read_text() == cli("show", "--csv").out
    published = json.loads((league.published / "ladder.json").read_text())
    assert published == json.loads(cli("show", "--json").out)


def test_flags_give_what_the_file_does_not_and_nothing_is_guessed(cli, league, tmp_path):
    file = write_csv(tmp_path / "r.csv", ["place", "player"], enumerate(people(12), start=1))
    refused = cli("ingest", file, "--event", "Cup")
    assert refused.code == 1
    assert all(word in refused.err for word in ("r.csv", "--date", "--rounds"))
    assert cli("ingest", file, "--event", "Cup", "--date", days_ago(1), "--rounds", 3).code == 0
    assert max(ratings(cli).values()) == 1022.5


def test_loading_an_event_again_changes_nothing(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    before = contents(league)
    shuffled = write_csv(tmp_path / "b.csv", HEADER, event_rows(people(12), "SPRING open")[::-1])
    again = cli("ingest", shuffled)
    assert again.code == 0
    assert "unchanged" in again.err
    assert contents(league) == before


def test_a_bad_file_changes_nothing_and_holds_up_no_other(cli, league, tmp_path):
    rows = event_rows(people(12, 20), "Past") + event_rows(people(12), "Next", days_ago(-5))
    bad = write_csv(tmp_path / "bad.csv", HEADER, rows)
    before = contents(league)
    assert cli("ingest", bad).code == 1
    assert contents(league) == before
    good = event_csv(tmp_path / "good.csv", people(12))
    outcome = cli("ingest", bad, tmp_path / "absent.csv", good)
    assert outcome.code == 1
    assert all(word in outcome.err for word in ("bad.csv, rows 14, 15", "future", "absent.csv"))
    assert ratings(cli).keys() == set(people(12))


def test_a_changed_file_shows_its_differences_and_needs_replace(cli, league, tmp_path):
    a, b, *rest = people(13)
    cli("ingest", event_csv(tmp_path / "first" / "a.csv", [a, b, *rest[:-1]]))
    corrected = event_csv(tmp_path / "a.csv", [b, a, *rest[:-2], rest[-1]], rounds=4)
    refused = cli("ingest", corrected)
    assert refused.code == 1
    for line in (f"{a}: place was 1st, now 2nd", f"{rest[-1]}: added", f"{rest[-2]}: taken out"):
        assert line in refused.err
    assert refused.err.count("rounds was 5, now 4") == 1
    assert "--replace" in refused.err
    assert ratings(cli)[a] == 1037.5
    assert cli("ingest", corrected, "--replace").code == 0
    assert ratings(cli)[b] == 1022.5
    assert len({path.read_bytes() for path in league.originals.rglob("a.csv")}) == 2


def test_a_copy_under_another_name_is_reported_and_not_stored(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    copy = event_csv(tmp_path / "b.csv", [name.upper() for name in people(12)], event="Spring GT")
    assert 'copy of "Spring Open"' in cli("ingest", copy).err
    assert max(ratings(cli).values()) == 1037.5
    cli("ingest", copy, "--keep-copies")
    assert max(ratings(cli).values()) == 1075


def test_an_overlapping_field_on_one_date_asks_first(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    near = cli("ingest", event_csv(tmp_path / "b.csv", people(12, 2), event="Side"))
    assert (near.code, "10 players are in both" in near.err) == (1, True)
    assert len(ratings(cli)) == 12
    assert cli("ingest", tmp_path / "b.csv", "--keep-copies").code == 0
    apart = cli("ingest", event_csv(tmp_path / "c.csv", people(12, 11), event="Far"))
    assert "Warning" not in apart.err
    assert len(ratings(cli)) == 23


def test_a_dry_run_shows_the_outcome_and_changes_nothing(cli, league, tmp_path):
    known = [*people(23), "Matthew Larkspur"]
    cli("ingest", event_csv(tmp_path / "a.csv", known, event="Winter", date=days_ago(60)))
    file = event_csv(tmp_path / "b.csv", ["Matt Larkspur", *people(23)])
    before = contents(league)
    dry = cli("ingest", file, "--dry-run")
    assert (dry.code, contents(league)) == (0, before)
    event = next(line for line in dry.out.splitlines() if "Spring Open" in line)
    assert event.split()[-5:] == ["Matt", "Larkspur", "24", "1.5", "1"]
    assert "1 newcomer: Matt Larkspur" in dry.err
    assert "Matthew Larkspur" in dry.out
    cli("ingest", file)
    assert f"+{ratings(cli)['Matt Larkspur'] - 1000:.0f}" in dry.out


def test_a_column_choice_is_remembered_for_that_header(cli, league, tmp_path):
    def sheet(name):
        rows = [(n, 13 - n, player) for n, player in enumerate(people(12), start=1)]
        return write_csv(tmp_path / name, ["Rank", "Place", "Player"], rows)

    first = sheet(f"{days_ago(9)} One 5 rounds.csv")
    assert "--place-column" in cli("ingest", first).err
    assert cli("ingest", first, "--place-column", "Place").code == 0
    assert cli("ingest", sheet(f"{days_ago(2)} Two 5 rounds.csv"), "--keep-copies").code == 0
    assert cli("results", "--event", "Two", "--csv").rows[0]["player"] == people(12)[-1]


def test_columns_that_we_do_not_need_stay_in_the_original(cli, league, tmp_path):
    rows = [(*row, f"secret{row[3]}@example.org") for row in event_rows(people(12))]
    cli("ingest", write_csv(tmp_path / "a.csv", [*HEADER, "E-mail"], rows))
    holders = [path for path, data in contents(league).items() if b"secret1@" in data]
    assert holders == [league.originals / "a.csv"]


@pytest.mark.parametrize("name", ["=1+1", "Robert'); DROP TABLE standings;--"])
def test_names_stay_text(cli, league, tmp_path, name):
    cli("ingest", event_csv(tmp_path / "a.csv", [name, *people(11)], event=name))
    [result] = json.loads(cli("results", "--player", name, "--event", name, "--json").out)
    assert (result["player"], result["event"]) == (name, name)
    assert not cli("show", "--csv").rows[0]["player"].startswith("=")
