import pytest

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.intake import waiting
from pipelines.intake.uploads import Upload
from pipelines.readers import ReadOptions

FILE = Upload("april.csv", b"1. Ada")


def test_a_file_is_kept_with_its_reason_sender_and_options(league):
    options = ReadOptions(event="April Cup", columns={"place": "Rank"})
    waiting.hold(
        league, FILE, Message("A copy. ", remedies.KEEP_COPY), options=options, author="Kit"
    )
    [entry] = waiting.files_that_wait(league)
    assert (entry.number, entry.options, entry.author) == (1, options, "Kit")
    assert entry.reason.parts == ("A copy. ", remedies.KEEP_COPY)
    assert waiting.upload_of(league, entry) == FILE


def test_a_file_waits_once_and_a_settled_number_is_not_used_again(league):
    first, again = (waiting.hold(league, FILE, "Why") for _ in range(2))
    assert (first.number, again.number) == (1, 1)
    waiting.settle(league, first, waiting.Outcome.ACCEPTED, ["e1"])
    assert waiting.hold(league, FILE, "Why").number == 2
    assert [(it.outcome, it.event_ids) for it in waiting.all_files(league)] == [
        ("accepted", ("e1",)),
        ("waiting", ()),
    ]
    with pytest.raises(Refusal, match="accepted already"):
        waiting.waiting_file(league, 1)


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"source": 3', b"\xff"])
def test_a_damaged_entry_still_shows_its_file(league, damage):
    waiting.hold(league, FILE, "Why")
    (league.root / "waiting" / "1.json").write_bytes(damage)
    assert waiting.upload_of(league, waiting.waiting_file(league, 1)) == FILE
