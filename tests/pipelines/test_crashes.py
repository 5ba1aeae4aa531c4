import pytest

from pipelines.snapshot import open_snapshot
from tests.crashes import KINDS, Drill, finish, played_league, published, start
from tests.leagues import event_csv, people


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return played_league(tmp_path_factory.mktemp("played"))


@pytest.mark.parametrize(
    ("kind", "moment"), list(zip(KINDS, [0.5, 0.7, 0.9, 0.6, 0.55, 0.5], strict=True))
)
@pytest.mark.slow
def test_kill_9_leaves_the_old_ladder_or_the_new_and_a_retry_completes(
    tmp_path, played, kind, moment
):
    assert Drill(tmp_path, kind, played).kill_at(moment) in ("old", "new")


@pytest.mark.slow
def test_a_full_disk_leaves_the_old_ladder_and_a_retry_completes(tmp_path, played):
    drill = Drill(tmp_path, "ingest", played)
    assert [drill.limit_files_to(size) for size in (2_000, 200_000)] == ["old", "old"]


def test_two_ingests_at_once_both_land_while_a_reader_is_open(cli, league, tmp_path):
    files = [event_csv(tmp_path / f"{n}.csv", people(12, 12 * n), event=f"E{n}") for n in range(3)]
    cli("ingest", files[0])
    reader = open_snapshot(league)
    writers = [start(["ingest", file], league) for file in files[1:]]
    while any(writer.is_alive() for writer in writers):
        assert open_snapshot(league).ladder().height in (12, 24, 36)
        writers[0].join(0.05), writers[1].join(0.05)
    assert [finish(writer) for writer in writers] == [0, 0]
    assert (reader.ladder().height, len(published(league)[0])) == (12, 36)
