import pytest

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from pipelines.intake import waiting
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.readers import ReadOptions

FILE = Draft(Source("april.csv", b"1. Ada"))


def held(league, entry):
    source = waiting.draft_of(league, entry).source
    return Draft(Source(source.name, source.content))


def test_a_file_is_kept_with_its_reason_sender_and_options(league):
    options = ReadOptions(event="April Cup", columns={"place": "Rank"})
    draft = FILE.but(options=options, author="Kit")
    waiting.hold(league, draft, Message("A copy. ", remedies.KEEP_COPY))
    [entry] = waiting.files_that_wait(league)
    assert (entry.number, entry.options, entry.author) == (1, options, "Kit")
    assert entry.reason.parts == ("A copy. ", remedies.KEEP_COPY)
    assert held(league, entry) == FILE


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
    assert held(league, waiting.waiting_file(league, 1)) == FILE


def test_rejected_files_share_the_queue_however_they_come_and_go(league):
    waiting.hold(league, FILE, "Why")
    waiting.reject(league, Source("may.csv", b"?"), "No standings.")
    (league.rejected / "by hand.csv").write_bytes(b"??")
    (league.rejected / "by hand.csv.reason.txt").write_text("From an earlier release.")

    def queue():
        return [(it.number, it.source, it.rejected) for it in waiting.files_that_wait(league)]

    assert queue() == [(1, "april.csv", False), (2, "may.csv", True), (3, "by hand.csv", True)]
    (league.rejected / "may.csv").unlink()
    kept = waiting.settle(league, waiting.waiting_file(league, 3), waiting.Outcome.DISMISSED)
    assert (queue(), (kept / "by hand.csv").read_bytes()) == ([(1, "april.csv", False)], b"??")
    assert waiting.reject(league, Source("may.csv", b"?"), "Again.").number == 4
