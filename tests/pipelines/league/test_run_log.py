from dataclasses import replace

from ladder import remedies
from ladder.messages import Message, for_terminal
from pipelines.league.run_log import Run, read_runs, record_run

WHY = Message("It is damaged. ", remedies.undo_change(7))


def test_a_failure_read_back_is_worded_by_whoever_shows_it(cli, league):
    record_run(league, replace(Run.starting("run"), outcome="failed", summary=WHY))
    assert read_runs(league)[0].summary.parts == WHY.parts
    assert "ladder undo 7" in cli("status").out


def test_a_remedy_stored_in_plain_words_alone_keeps_them(league):
    record_run(league, replace(Run.starting("run"), outcome="failed", summary=WHY))
    league.run_log.write_text(league.run_log.read_text().replace("terminal", "kind"))
    assert for_terminal(read_runs(league)[0].summary) == "It is damaged. Undo change 7."
