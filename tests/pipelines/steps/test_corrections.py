import random

import pytest

from pipelines.steps import commit
from tests.leagues import HEADER, days_ago, event_csv, event_rows, people, ratings, write_csv
from tests.reference import classic_ratings

WINTER = days_ago(90)


def shuffled(event, day, seed):
    return event_rows(random.Random(seed).sample(people(20), 14), event, day)


def clean_load(*events):
    rows = [dict(zip(HEADER, row, strict=True)) for event in events for row in event]
    return pytest.approx(classic_ratings(rows), abs=1e-9)


OLD, NEW = shuffled("Winter", WINTER, 1), shuffled("Spring", days_ago(30), 2)
CORRECTED = shuffled("Winter", WINTER, 3)


@pytest.fixture(autouse=True)
def loaded(cli, prepared, tmp_path):
    def load():
        assert cli("ingest", write_csv(tmp_path / "history.csv", HEADER, OLD + NEW)).code == 0

    prepared(load)


def test_replacing_an_old_event_gives_a_clean_load_and_undo_the_earlier_ratings(cli, tmp_path):
    cli("ingest", write_csv(tmp_path / "fix.csv", HEADER, CORRECTED), "--replace")
    assert ratings(cli) == clean_load(CORRECTED, NEW)
    assert "Change 2 has since changed" in cli("undo", 1).err
    cli("undo")
    assert ratings(cli) == clean_load(OLD, NEW)
    log = [(row["kind"], row["undone"]) for row in cli("log", "--csv").rows]
    assert log == [("ingest", "false"), ("replace", "true"), ("undo", "false")]


def test_removing_an_event_gives_a_clean_load_and_can_be_undone_and_redone(cli):
    assert cli("remove", "winter", "--date", WINTER).code == 0
    assert ratings(cli) == clean_load(NEW)
    assert "removed already" in cli("remove", "Winter", "--date", WINTER).err
    cli("undo")
    assert ratings(cli) == clean_load(OLD, NEW)
    cli("undo", 3)
    assert ratings(cli) == clean_load(NEW)


def test_undo_walks_back_to_an_empty_league(cli, tmp_path):
    cli("remove", "Winter", "--date", WINTER)
    assert cli("ingest", write_csv(tmp_path / "fix.csv", HEADER, CORRECTED)).code == 0
    assert [cli("undo").code for _ in range(4)] == [0, 0, 0, 1]
    assert ratings(cli) == {}


def test_a_wrong_name_date_or_number_is_refused_with_a_hint(cli):
    assert 'Did you mean "Winter"' in cli("remove", "Wintre", "--date", WINTER).err
    assert str(WINTER) in cli("remove", "Winter", "--date", days_ago(1)).err
    assert "no change 7" in cli("undo", 7).err
    assert len(cli("log", "--csv").rows) == 1


def test_repeating_an_undo_that_was_cut_short_takes_back_nothing_more(cli, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    cli("remove", "Winter", "--date", WINTER)
    with monkeypatch.context() as patch:
        patch.setattr(commit, "publish", full_disk)
        assert cli("undo").code == 1
    assert cli("undo").code == 0
    assert ratings(cli) == clean_load(OLD, NEW)


def test_an_undo_that_brings_back_an_event_loaded_again_meanwhile_says_so(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "first.csv", people(12), date=days_ago(28)))
    assert "Warning" not in cli("undo").err
    the_undo = cli("log", "--csv").rows[-1]["change"]
    assert cli("ingest", event_csv(tmp_path / "again.csv", people(12), date=days_ago(29))).code == 0
    assert "Both count now" in cli("undo", the_undo).err
