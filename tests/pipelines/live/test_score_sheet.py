import pytest

from ladder.errors import Refusal
from ladder.live.next_round import pair_round
from ladder.live.scores import record_scores
from pipelines.live.packed import pack
from pipelines.live.score_sheet import ScoreSheet
from tests.ladder.live.days import event_of

SHOWN = pair_round(event_of(8))


def test_retyping_a_box_does_not_pass_for_having_seen_what_another_saved():
    sheet, now = ScoreSheet(), record_scores(SHOWN, 1, {"P001": 1})
    sheet.enter(SHOWN, 1, "P001", 15)
    sheet.enter(now, 1, "P001", 16)
    sheet.save(lambda step: step(now))
    assert (sheet.receipt, sheet.mark(now, 1, "P001"), len(sheet.clashes)) == ("", 16, 1)


def test_typing_is_kept_when_a_save_is_refused():
    def refuse(step):
        raise Refusal("Signed out.")

    sheet = ScoreSheet()
    sheet.enter(SHOWN, 1, "P001", 15)
    with pytest.raises(Refusal):
        sheet.save(refuse)
    assert (sheet.receipt, sheet.mark(SHOWN, 1, "P001")) == ("", 15)


def test_sixteen_tables_of_typing_fit_in_a_cookie_and_come_back():
    sheet, event = ScoreSheet(), pair_round(event_of(128, table_size=8))
    for number, name in enumerate(event.names):
        sheet.enter(event, 1, name, number * 7.25 if number % 9 else "no-show")
    assert len(sheet.packed()) < 4000
    assert ScoreSheet.unpacked(sheet.packed()) == sheet


@pytest.mark.parametrize("sent", ["", "é", "abc", pack("[1]"), pack("[]" + " " * 10**6)])
def test_whatever_else_a_browser_sends_is_an_empty_sheet(sent):
    assert ScoreSheet.unpacked(sent) == ScoreSheet()
