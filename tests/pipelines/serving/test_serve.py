"""`ladder serve`, for real."""

import subprocess
import sys

import httpx
import pytest

from pipelines.league.run_log import read_runs
from pipelines.processes.children import answers
from pipelines.processes.prefect_server import login_file
from pipelines.processes.presence import served_api_url
from pipelines.snapshot import open_snapshot
from tests.leagues import event_csv, people
from tests.processes import LADDER, all_gone, eventually, family, free_port, running


@pytest.fixture
def awkward_computer(league, monkeypatch):
    """A web proxy that is down, and a `.env` as PowerShell writes it."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    (league.root / ".env").write_text("LADDER_ADDRESS=127.0.0.1\n", encoding="utf-16")
    monkeypatch.chdir(league.root)


@pytest.mark.usefixtures("awkward_computer")
@pytest.mark.slow
def test_serve_catches_up_watches_the_inbox_fires_its_schedule_and_stops(cli, league, tmp_path):
    league.settings.write_text("[schedule]\ncron = '* * * * *'\n[study]\nenabled = false")
    port = free_port()
    with running([*LADDER, "serve", "--port", port, "--prefect-port", free_port()]) as serve:
        api_url = eventually(lambda: served_api_url(league))
        assert answers(f"http://127.0.0.1:{port}/_stcore/health")
        assert "already" in cli("serve").err

        prefect = httpx.Client(base_url=api_url, trust_env=False)
        assert prefect.post("flow_runs/filter").status_code == 401
        asking = {"Origin": "http://page.invalid", "Access-Control-Request-Method": "POST"}
        assert (
            "access-control-allow-origin" not in prefect.options("flows/", headers=asking).headers
        )
        prefect.auth = tuple(login_file(league).read_text().strip().split(":"))
        assert login_file(league).stat().st_mode & 0o077 == 0
        vacuum = prefect.get("admin/settings").json()["server"]["services"]["db_vacuum"]
        assert ("flow_runs" in vacuum["enabled"], vacuum["retention_period"]) == (True, "P30D")

        def completed(flow="ladder-run"):
            body = {"flow_runs": {"state": {"type": {"any_": ["COMPLETED"]}}}}
            body["flows"] = {"name": {"any_": [flow]}}
            return prefect.post("flow_runs/filter", json=body).json()

        event_csv(league.inbox / "dropped.csv", people(12))
        eventually(lambda: league.snapshot.exists() and open_snapshot(league).revision)
        assert open_snapshot(league).ladder().height == 12

        file = event_csv(tmp_path / "b.csv", people(12, 12), event="Other")
        subprocess.run([*LADDER, "ingest", file], check=True, cwd=tmp_path)
        assert len(completed("ladder-ingest")) == 1

        fired = eventually(lambda: [run for run in completed() if run["auto_scheduled"]])
        assert fired[0]["parameters"]["kind"] == "nightly"
        nightly = [run for run in read_runs(league) if (run.kind, run.outcome) == ("nightly", "ok")]
        assert len(nightly) >= 2, "one to catch up, and one on schedule"
        assert all(run.summary.startswith("Published") for run in nightly)
        assert [run.summary for run in read_runs(league) if run.outcome == "failed"] == []
        started = family(serve)
    assert serve.returncode == 0
    assert eventually(lambda: all_gone(started), 20)
    assert served_api_url(league) is None


@pytest.mark.slow
def test_a_child_ends_even_when_its_parent_is_killed_outright(tmp_path):
    port = free_port()
    program = (
        "from pipelines.processes.children import Child\n"
        f"Child('server', ['http.server', {port}, '--bind', '127.0.0.1']).wait()"
    )
    with running([sys.executable, "-c", program], cwd=tmp_path) as parent:
        eventually(lambda: answers(f"http://127.0.0.1:{port}"))
        started = family(parent)
        parent.kill()
    assert started
    assert eventually(lambda: all_gone(started), 20)
