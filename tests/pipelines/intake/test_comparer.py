"""An event is never counted twice without a word."""

import random

import pytest

from pipelines.intake import likeness
from pipelines.intake.accounts import account_of
from pipelines.intake.arrivals import Fate
from pipelines.intake.comparison import NeedsReplace
from pipelines.intake.drafts import Origin
from pipelines.readers import ReadOptions
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.changes import NewChange
from tests.leagues import HEADER, days_ago, event_csv, event_rows, people, write_csv

FIELD = people(10)
SWAPPED = [FIELD[1], FIELD[0], *FIELD[2:]]  # 8 of 10 results are identical
ROTATED = [FIELD[1], FIELD[2], FIELD[0], *FIELD[3:]]  # 7 of 10


@pytest.fixture
def april(store, tmp_path):
    [file] = store(event_csv(tmp_path / "april.csv", FIELD, event="April Cup", date="2025-04-12"))
    return file.event_ids[0]


def events(league):
    with open_warehouse(league) as warehouse:
        rows = warehouse.events().filter(withdrawn=False).select("event_id", "event", "date").rows()
    return [(event_id, event, str(day)) for event_id, event, day in rows]


def withdraw(league):
    with open_warehouse(league, write=True) as stored:
        stored.add([NewChange("remove", "", withdrawn=stored.events())])


@pytest.mark.parametrize(
    ("players", "event", "day", "difference"),
    [
        (FIELD, "April Cup", "2024-12-04", "date was 2025-04-12, now 2024-12-04"),
        (SWAPPED, "April Cup v2", "2025-04-12", "Ada Ashgrove: place was 1st, now 2nd"),
        (SWAPPED, "Cup", "2025-04-30", "name was April Cup, now Cup"),
    ],
)
def test_a_probable_correction_asks_and_then_takes_the_stored_events_place(
    league, store, april, tmp_path, players, event, day, difference
):
    again = event_csv(tmp_path / "again.csv", players, event=event, date=day)
    [file] = store(again)
    assert isinstance(file.refusal, NeedsReplace)
    assert all(words in str(file.refusal) for words in ("probable correction", difference))
    assert events(league) == [(april, "April Cup", "2025-04-12")]
    store(again, replace=True)
    assert events(league) == [(april, event, day)]
    assert "unchanged" in account_of(store(again)[0], done=True)[0]


@pytest.mark.parametrize(
    ("players", "event", "day", "terms"),
    [
        (ROTATED, "April Cup", "2025-04-19", {}),
        (FIELD, "May Cup", "2025-05-12", {}),
        (FIELD, "May Cup", "2024-04-12", {}),
        (FIELD, "April Cup", "2025-04-19", {"keep_copies": True}),
        (ROTATED, "April Cup", "2025-04-19", {"replace": True}),
    ],
)
def test_anything_less_alike_is_another_event(
    league, store, april, tmp_path, players, event, day, terms
):
    [file] = store(event_csv(tmp_path / "b.csv", players, event=event, date=day), **terms)
    assert (file.fate, file.doubts, len(events(league))) == (Fate.LOADED, [], 2)


@pytest.mark.parametrize(("size", "stored"), [(7, 2), (8, 1)])
def test_a_small_field_may_finish_in_one_order_twice(league, store, tmp_path, size, stored):
    store(*(event_csv(tmp_path / f"{n}.csv", people(size), date=f"2025-04-0{n}") for n in (1, 8)))
    assert len(events(league)) == stored


def test_the_first_file_is_known_again_after_its_event_was_moved(league, store, april, tmp_path):
    store(event_csv(tmp_path / "b.csv", FIELD, event="Cup", date="2025-04-13"), replace=True)
    store(event_csv(tmp_path / "c.csv", FIELD, event="Cup", date="2025-06-13"), replace=True)
    assert "probable correction" in str(store(tmp_path / "april.csv")[0].refusal)
    store(event_csv(tmp_path / "d.csv", FIELD[::-1], event="April Cup", date="2025-04-12"))
    moved, other = events(league)
    assert (moved, other[0] != april) == ((april, "Cup", "2025-06-13"), True)


@pytest.mark.parametrize("day", ["2025-04-12", "2025-03-12"])
def test_a_withdrawn_event_comes_back_with_a_warning_and_its_link(
    league, store, april, tmp_path, day
):
    withdraw(league)
    again = event_csv(tmp_path / "b.csv", FIELD, event="April Cup", date=day)
    [held] = store(again, origin=Origin.INBOX)
    assert (held.fate, events(league)) == (Fate.WAITING, [])
    assert '"April Cup" on 2025-04-12 was withdrawn' in "".join(
        account_of(store(again)[0], done=True)
    )
    assert events(league) == [(april, "April Cup", day)]


def test_a_history_corrects_no_event_that_it_also_lists(league, store, april, tmp_path):
    rows = event_rows(SWAPPED, "April Cup", "2025-04-05") + event_rows(
        FIELD, "April Cup", "2025-04-12"
    )
    rows += event_rows(FIELD, "A copy", "2025-04-12")
    [file] = store(write_csv(tmp_path / "all.csv", HEADER, rows), replace=True)
    assert [day for *_, day in events(league)] == ["2025-04-12", "2025-04-05"]
    assert ["copy" in file.doubts[0], "8 results are identical" in file.doubts[1]] == [True, True]


def test_doubles_on_the_day_of_the_singles_raise_no_doubt(store, april, tmp_path):
    rows = [
        ("Pairs", "2025-04-12", 4, 1 + n // 2, name, f"Pair {n // 2}")
        for n, name in enumerate(FIELD)
    ]
    pairs = write_csv(tmp_path / "pairs.csv", [*HEADER, "team"], rows)
    [file] = store(pairs, options=ReadOptions(teams=True), origin=Origin.INBOX)
    assert (file.fate, file.doubts) == (Fate.LOADED, [])


def test_files_in_one_batch_are_compared_with_those_before_them(league, store, tmp_path):
    paths = [
        event_csv(tmp_path / f"{n}.csv", order) for n, order in enumerate((FIELD, FIELD, SWAPPED))
    ]
    assert [file.fate == Fate.LOADED for file in store(*paths, replace=True)] == [True, False, True]
    with open_warehouse(league) as warehouse:
        assert warehouse.standings()["player"].to_list() == SWAPPED
        assert [change.kind for change in warehouse.changes()] == ["ingest", "replace"]


def test_a_correction_keeps_the_details_that_it_does_not_give(league, store, tmp_path):
    store(event_csv(tmp_path / "a.csv", FIELD), options=ReadOptions(region="North"))
    assert "unchanged" in account_of(store(tmp_path / "a.csv")[0], done=True)[0]
    store(event_csv(tmp_path / "b.csv", SWAPPED, date="2025-01-01"), replace=True)
    with open_warehouse(league) as warehouse:
        assert warehouse.standings()["region"].to_list() == ["North"] * 10


def test_the_leagues_default_rounds_are_marked_as_assumed_until_a_file_gives_them(
    league, store, tmp_path
):
    def rounds():
        with open_warehouse(league) as warehouse:
            return warehouse.events().select("rounds", "rounds_assumed").rows()

    league.settings.write_text("[league]\ndefault_rounds = 4\n")
    bare = write_csv(tmp_path / "2025-04-12 Cup.csv", ["place", "player"], enumerate(FIELD, 1))
    store(bare)
    assert rounds() == [(4, True)]
    store(bare, options=ReadOptions(rounds=4), replace=True)
    store(bare, replace=True)
    assert rounds() == [(4, False)]


def test_every_difference_can_be_reached_and_places_come_first(store, tmp_path):
    def file(name, order, faction):
        rows = [(*row, faction) for row in event_rows(order)]
        return write_csv(tmp_path / name, [*HEADER, "faction"], rows)

    field = people(20)
    store(file("a.csv", field, "Orcs"))
    [changed] = store(file("b.csv", [*field[:18], field[19], field[18]], "Elves"))
    brief, full = changed.refusal.differences, changed.comparison.all_differences()
    assert brief[1:3] == [
        f"  {field[19]}: place was 20th, now 19th",
        f"  {field[18]}: place was 19th, now 20th",
    ]
    assert ("  and 10 more differences" in brief, len(full)) == (True, 1 + 2 + 20)


def test_the_first_file_is_known_after_its_event_has_another_date_and_other_places(
    league, store, april, tmp_path
):
    def cup(players, day):
        return event_csv(tmp_path / "cup.csv", players, event="April Cup", date=day)

    store(cup(FIELD, "2025-04-13"), replace=True)
    store(cup(FIELD[::-1], "2025-04-13"), replace=True)
    [file] = store(tmp_path / "april.csv")
    assert "before an edit: 10 of its 10 results are identical" in str(file.refusal)
    assert events(league) == [(april, "April Cup", "2025-04-13")]

    # The same players did meet again on the day that was first given by mistake.
    store(cup([*FIELD[3:], *FIELD[:3]], "2025-04-12"))
    assert len(events(league)) == 2


def test_an_event_sent_again_under_another_name_with_a_late_player_asks(league, store, tmp_path):
    store(event_csv(tmp_path / "a.csv", people(14), event="Cup"))
    late = [*people(2), *people(1, 40), *people(12, 2)]
    again = event_csv(tmp_path / "b.csv", late, event="Cup final results")
    assert "14 players are in both" in str(store(again)[0].refusal)
    assert store(again, origin=Origin.INBOX)[0].fate == Fate.WAITING
    assert "load only the right one" in str(
        store(tmp_path / "a.csv", again, replace=True)[1].refusal
    )
    assert [name for _, name, _ in events(league)] == ["Cup"]
    store(again, replace=True)
    assert [name for _, name, _ in events(league)] == ["Cup final results"]
    [side] = store(event_csv(tmp_path / "c.csv", people(9)[::-1], event="Side"), keep_copies=True)
    assert (side.fate, side.doubts, len(events(league))) == (Fate.LOADED, [], 2)


def test_a_correction_is_found_among_many_club_nights(store, tmp_path, monkeypatch):
    monkeypatch.setattr(likeness, "_PAIRS_AT_ONCE", 50)
    dice = random.Random(1)
    nights = [dice.sample(people(12), 12) for _ in range(40)]
    rows = [
        row for n, it in enumerate(nights) for row in event_rows(it, "Night", days_ago(40 * n + 40))
    ]
    assert store(write_csv(tmp_path / "all.csv", HEADER, rows))[0].doubts == []
    first, second, *others = nights[25]
    [file] = store(
        event_csv(tmp_path / "b.csv", [second, first, *others], event="Night", date=days_ago(1))
    )
    assert f"on {days_ago(1040)}: 10 of its 12 results" in str(file.refusal)
