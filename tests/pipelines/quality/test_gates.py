from datetime import date

import polars as pl

from ladder.events import STANDINGS
from ladder.messages import for_terminal
from pipelines.intake.comparer import numbered_files
from pipelines.intake.event_ids import title_ids
from pipelines.quality.gates import check_standings

TODAY = date(2026, 3, 14)


def standings(**changes):
    """Four good rows, on lines 2 to 5, with some columns changed."""
    good = {"row": [2, 3, 4, 5], "place": [1, 2, 2, 4], "player": ["Ann", "Bo", "Cy", "Di"]}
    good |= {"event": ["Open"] * 4, "date": [TODAY] * 4, "rounds": [5] * 4}
    columns = dict.fromkeys(STANDINGS, [None] * 4) | good | changes
    rows = pl.DataFrame(columns, schema=STANDINGS)
    return rows.with_columns(event_id=title_ids(rows))


def standings_faults(files, today):
    names, rows = zip(*files, strict=True)
    return check_standings(names, numbered_files(rows), today).faults


FAULTS = [
    ({"player": ["Ann", None, "Cy", " "]}, ["rows 3 and 5", "name is missing"]),
    ({"place": [1, 2, None, 4]}, ["row 4", "place is missing"]),
    ({"place": [0, 2, 3, 9]}, ["rows 2 and 5", "0 and 9"]),
    ({"player": ["Zoë A", "Bo", "zoe  a", "Di"]}, ["rows 2 and 4", "twice", "club or id"]),
    ({"rounds": [5, 5, 4, 5]}, ["more than one number of rounds", "5 and 4"]),
    ({"rounds": [0] * 4}, ["every row", "0 is not a possible number of rounds"]),
    ({"rounds": [None] * 4}, ["--rounds"]),
    ({"date": [None] * 4}, ["--date"]),
    ({"event": [None] * 4}, ["--event"]),
    ({"date": [date(2026, 3, 15)] * 4}, ["2026-03-15", "future"]),
    ({"weight": [-1.0] * 4}, ["every row", "weight"]),
    ({"weight": [1.0, 1.0, 2.0, 1.0]}, ["more than one weight", "1.0 and 2.0"]),
    ({"tier": ["Major", "Major", "Local", "Major"]}, ["more than one tier"]),
    ({"field_size": [3] * 4}, ["field size is smaller"]),
    ({"wins": [3, 2, -1, None]}, ["row 4", "below 0"]),
    ({"score": [float("inf"), 2.0, 1.0, None]}, ["row 2", "not a number"]),
    ({"team": ["A", "A", "B", None]}, ["row 5", "team is missing"]),
]


def test_each_fault_in_a_batch_is_traced_to_its_own_file_and_rows():
    files = [("good.csv", standings())]
    files += [(f"bad{n}.csv", standings(**changes)) for n, (changes, _) in enumerate(FAULTS)]
    files += [("namesakes.csv", standings(player=["Al"] * 4, club=["A", "B", "C", "D"]))]
    first, *verdicts, last = standings_faults(files, TODAY)
    assert (first, last) == ([], [])
    for number, ([(_, verdict)], (_, words)) in enumerate(zip(verdicts, FAULTS, strict=True)):
        assert verdict.startswith(f"bad{number}.csv, ")
        assert all(word in for_terminal(verdict) for word in words), verdict
        assert verdict.count(f"bad{number}.csv") == 1, verdict


def test_a_history_has_a_fault_for_each_event_and_names_it():
    twice = {"player": ["Ann", "Bo", "Ann", "Di"]}
    events = [standings(event=[f"Cup {n}"] * 4, **(twice if n else {})) for n in range(7)]
    history = pl.concat(events).with_columns(row=pl.int_range(2, 30, dtype=pl.Int32))
    [faults] = standings_faults([("all.csv", history)], TODAY)
    assert [fault.rows for fault in faults] == [(4 * n + 2, 4 * n + 4) for n in range(1, 7)]
    assert all(f'"Cup {n}" on {TODAY}' in fault.message for n, fault in enumerate(faults, 1))


def test_a_field_size_counts_teams_in_a_team_event():
    doubles = standings(team=["A", "A", "B", "B"], place=[1, 1, 2, 2], field_size=[3] * 4)
    assert standings_faults([("doubles.csv", doubles)], TODAY) == [[]]
