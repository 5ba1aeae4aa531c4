"""The flows, against a real Prefect server."""

import httpx
import pytest

from ladder.errors import Refusal
from pipelines import launch
from pipelines.steps.update import Update
from tests.leagues import event_csv, people, ratings
from tests.processes import eventually

STEPS = {"read", "validate", "store", "match names", "rate", "check output", "publish"}


@pytest.fixture
def server(prefect_api, league, monkeypatch):
    """Asks the server about this league's latest flow run."""
    from pipelines.flows import update

    monkeypatch.setenv("PREFECT_API_URL", prefect_api)
    monkeypatch.setattr(update, "RETRY_DELAYS", [0.1, 0.1])

    def ask(what, flow):
        def post(path, body):
            return httpx.post(f"{prefect_api}/{path}/filter", json=body, trust_env=False).json()

        runs = post("flow_runs", {"flows": {"name": {"any_": [flow]}}, "sort": "START_TIME_DESC"})
        run = next(r for r in runs if r["parameters"]["league_dir"] == str(league.root))
        return post(what, {"flow_runs": {"id": {"any_": [run["id"]]}}})

    return ask


def test_the_nightly_run_shows_its_tasks_and_a_summary_and_backs_up(cli, league, server):
    event_csv(league.root / "a.csv", people(12))
    assert cli("ingest", league.root / "a.csv").code == 0
    assert "added" in server("artifacts", "ladder-ingest")[0]["data"]
    outcome = cli("run", "--nightly")
    assert outcome.code == 0
    assert len(outcome.err.splitlines()) <= 4
    assert "12 active players" in server("artifacts", "ladder-run")[0]["data"]
    assert len(list(league.backups.iterdir())) == 1
    # Task runs reach the server as events, a little later.
    assert eventually(lambda: {t["name"] for t in server("task_runs", "ladder-run")} >= STEPS, 60)


@pytest.mark.parametrize(("fault", "tries"), [(OSError("busy"), 2), (Refusal("bad"), 1)])
def test_passing_faults_are_retried_and_refusals_are_not(
    cli, league, server, monkeypatch, fault, tries
):
    calls, real = [], Update.store

    def store(self):
        calls.append(real(self))
        if len(calls) == 1:
            raise fault

    monkeypatch.setattr(Update, "store", store)
    event_csv(league.inbox / "a.csv", people(12))
    assert (cli("run").code, len(calls)) == (2 - tries, tries)
    assert len(cli("log", "--csv").rows) == 1


def test_the_ladder_is_published_even_if_the_study_fails(cli, league, server, monkeypatch):
    from pipelines.flows import study

    monkeypatch.setattr(study, "publish_study", lambda *_: 1 / 0)
    event_csv(league.inbox / "a.csv", people(12))
    assert "study was not published" in "\n".join(launch.run(league).lines())
    assert (len(ratings(cli)), cli("status").code) == (12, 0)
