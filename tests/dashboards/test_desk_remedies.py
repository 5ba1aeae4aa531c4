"""What real loads and corrections say, at the desk and on the command line."""

import pytest

from ladder.errors import Refusal
from ladder.messages import Message, for_page, for_terminal
from pipelines.launch import ingest
from pipelines.steps.corrections import undo
from tests.leagues import event_csv, people


@pytest.mark.parametrize(
    ("event", "order", "flag", "control"),
    [
        ("Spring Open", -1, "--replace", "confirm it under “Add results”"),
        ("Spring GT", 1, "--keep-copies", "tick “It is a separate event”"),
    ],
)
def test_a_load_names_the_flag_or_the_control(league, tmp_path, event, order, flag, control):
    ingest(league, [event_csv(tmp_path / "a.csv", people(12))])
    again = event_csv(tmp_path / "b.csv", people(12)[::order], event=event)
    said = Message.of_lines(ingest(league, [again]).lines())
    assert flag in for_terminal(said)
    assert control in for_page(said)
    assert "--" not in said + for_page(said)


def test_a_name_that_looks_like_a_command_is_never_reworded(league, tmp_path):
    file = event_csv(tmp_path / "a.csv", people(12), event="`ladder log` --replace")
    assert '"`ladder log` --replace"' in for_page(Message.of_lines(ingest(league, [file]).lines()))


def test_an_unknown_change_points_to_the_log(league):
    with pytest.raises(Refusal) as refused:
        undo(league, 7)
    assert "“Changes”" in for_page(refused.value.message)
    assert "`ladder log`" in for_terminal(refused.value.message)
