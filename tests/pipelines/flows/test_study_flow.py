import pytest

from ladder.rules import Rules
from ladder.rules.study import StudyRules
from pipelines.flows.client import using
from pipelines.flows.study import study_flow
from pipelines.league.settings import render_rules
from pipelines.simulation.published import published_findings, study_file


def test_the_flow_publishes_skips_follows_the_settings_and_withdraws(league, prefect_api):
    def run(by_night=False, runs=40, **settings):
        league.settings.write_text(render_rules(Rules(study=StudyRules(runs=runs, **settings))))
        with using(prefect_api):
            return study_flow(str(league.root), by_night)

    assert "Published" in run()
    first = study_file(league).stat()
    assert "up to date" in run()
    assert study_file(league).stat().st_ino == first.st_ino
    assert "12 players" in run(players=12)
    assert published_findings(league).field.players == 12
    assert "up to date" in run(by_night=True, players=12)
    unset = {"runs": None, "formats": ("swiss",)}
    run(**unset)
    assert "Published" in run(by_night=True, **unset)
    assert "up to date" in run(by_night=True, **unset)
    assert "off" in run(enabled=False)
    assert published_findings(league) is None


@pytest.mark.slow
def test_a_two_worker_cluster_gives_the_figures_of_one_core(cli, prefect_api, monkeypatch):
    pytest.importorskip("prefect_dask")
    from distributed import Client, LocalCluster

    command = ("simulate", "--format", "swiss", "--format", "blended", "--runs", 16_000, "--csv")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    monkeypatch.setenv("PREFECT_API_URL", prefect_api)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, worker_dashboard_address="127.0.0.1:0", **loopback
    ) as cluster:
        spread = cli(*command, "--scheduler", cluster.scheduler_address)
        with Client(cluster, set_as_default=False) as client:
            tasks_done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert spread.rows == cli(*command, "--workers", 1).rows
    assert len(tasks_done) == 2
    assert min(tasks_done.values()) > 0


@pytest.mark.parametrize("address", [" ", "nonsense://127.0.0.1:1"])
def test_an_address_that_is_no_scheduler_is_refused(cli, address):
    pytest.importorskip("prefect_dask")
    outcome = cli("simulate", "--scheduler", address)
    assert outcome.code == 1
    assert "tcp://127.0.0.1:8786" in outcome.err
