from pipelines.intake.accounts import account_of
from pipelines.intake.drafts import Draft
from pipelines.intake.file_reading import read, with_pages_joined
from pipelines.intake.sources import Source, sources_at
from pipelines.league.progress import progress_to
from pipelines.readers import ReadOptions
from tests.leagues import event_csv, people
from tests.pipelines.readers.test_platforms import startgg


def test_a_file_that_cannot_be_read_stops_no_other_and_progress_is_told(league, tmp_path):
    good, told = [event_csv(tmp_path / f"{n}.csv", people(12, n)) for n in range(2)], []
    sources = sources_at([good[0], tmp_path / "absent.csv", good[1]])
    with progress_to(lambda *progress: told.append(progress)):
        files = read(league, [Draft(it).saying(region="North") for it in sources]).files
    for n, file in enumerate(files[::2]):
        assert file.rows["player", "region"].rows() == [(it, "North") for it in people(12, n)]
    assert "absent.csv" in str(files[1].refusal)
    assert told == [("Reading", done, 3) for done in range(3)]


def test_the_pages_of_one_event_are_loaded_as_one_file(league, store, tmp_path):
    entries = list(enumerate(people(50), 1))
    pages = [Source(f"{n}.json", startgg(entries[25 * n : 25 * n + 25]).encode()) for n in (0, 1)]
    for page in pages:
        (tmp_path / page.name).write_bytes(page.content)
    files = store(*(tmp_path / page.name for page in pages), options=ReadOptions(rounds=5))
    assert [file.refusal for file in files] == [None]
    assert "(50 players)" in account_of(files[0], done=True)[0]
    assert "1.json: read with 0.json" in account_of(files[0], done=True)[-1]
    [whole] = with_pages_joined(pages)
    assert (league.originals / "0.json").read_bytes() == whole.content
