import re
import subprocess
import sys

import pytest

from ladder.errors import Refusal
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.league.run_log import read_runs
from pipelines.steps.commit import commit
from pipelines.steps.plan import plan_files
from tests.leagues import contents, event_csv, people, ratings


@pytest.fixture
def plan(league, tmp_path):
    def plan(*paths):
        return plan_files(league, [Draft(Source.of_path(path)) for path in paths])

    return plan


def test_a_plan_changes_nothing_and_is_committed_only_once(cli, league, plan, tmp_path):
    before = contents(league)
    planned = plan(event_csv(tmp_path / "a.csv", people(12)))
    assert contents(league) == before
    commit(league, planned)
    with pytest.raises(Refusal, match="changed while you were looking"):
        commit(league, planned)
    assert (len(ratings(cli)), len(cli("log", "--csv").rows)) == (12, 1)


def test_what_the_checks_found_is_kept_with_the_run(league, plan, tmp_path):
    twice = event_csv(tmp_path / "b.csv", [*people(11, 20), *people(1, 20)], event="Other")
    commit(league, plan(event_csv(tmp_path / "a.csv", people(12)), twice))
    checks = read_runs(league)[-1].checks
    assert (checks.results, list(checks.unmet.values())) == (24, [2])


def test_a_correction_without_standings_never_loads_great_expectations(league, plan, tmp_path):
    commit(league, plan(event_csv(tmp_path / "a.csv", people(12))))
    script = """
import sys
from pipelines.league import League
from pipelines.steps import corrections, names
league = League.open(sys.argv[1])
names.rename(league, sys.argv[2], "Quin Ashgrove")
corrections.undo(league)
print(sorted({"great_expectations", "prefect"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", script, league.root, people(1)[0]]
    assert subprocess.check_output(command, text=True).strip() == "[]"


def test_undo_takes_back_an_edit_of_the_settings_that_is_not_yet_published(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    cli("names", "hide", people(1)[0])
    before, settings = ratings(cli), league.settings.read_text()
    league.settings.write_text(re.sub(r"(?m)^k = .*", "k = 900", settings))
    assert league.rules().classic.k == 900
    assert "Undid change 3: Edited ladder.toml" in cli("undo").err
    assert (ratings(cli), league.rules().classic.k) == (before, 100)
    assert people(1)[0] not in before
    assert (cli("undo", 4).code, league.rules().classic.k) == (0, 900)
