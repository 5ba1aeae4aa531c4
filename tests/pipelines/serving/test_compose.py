"""docker-compose.yml, without Docker: its commands run here, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from pipelines.league import League
from pipelines.league.run_log import read_runs
from pipelines.processes.children import status_of
from tests.processes import eventually, free_port, running

SERVICES = yaml.safe_load((Path(__file__).parents[3] / "docker-compose.yml").read_text())[
    "services"
]


def test_no_service_is_root_or_open_to_the_world_by_default():
    assert list(SERVICES) == ["prefect", "scheduler", "dashboard"]
    assert {service["user"] for service in SERVICES.values()} == {"ladder"}
    assert SERVICES["prefect"]["ports"] == ["127.0.0.1:4200:4200"]
    assert ":-127.0.0.1}" in SERVICES["dashboard"]["ports"][0]


@pytest.mark.slow
def test_each_service_starts_and_passes_its_health_check(tmp_path):
    swaps = {"4200": str(free_port()), "8501": str(free_port()), "0.0.0.0": "127.0.0.1"}
    swaps |= {"//prefect": "//127.0.0.1", "${LADDER_PASSWORD:-}": ""}
    swaps |= {
        "${STREAMLIT_BROWSER_SERVER_ADDRESS:-}": "",
        "${STREAMLIT_SERVER_BASE_URL_PATH:-}": "a",
    }
    swaps |= {volume: f"{tmp_path}{volume}" for volume in ("/league", "/prefect")}

    def here(text):
        return re.sub("|".join(map(re.escape, swaps)), lambda found: swaps[found[0]], text)

    with ExitStack() as stack:
        for service in SERVICES.values():
            environment = os.environ | {k: here(v) for k, v in service["environment"].items()}
            environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
            options = {"env": environment, "cwd": tmp_path, "stdin": subprocess.DEVNULL}
            process = stack.enter_context(running(map(here, service["command"]), **options))
            check = [here(part) for part in service["healthcheck"]["test"][1:]]

            def healthy(process=process, check=check, options=options):
                assert process.poll() is None
                return subprocess.run(check, capture_output=True, **options).returncode == 0

            eventually(healthy, pause=2)
        api_url = here(SERVICES["scheduler"]["environment"]["PREFECT_API_URL"])
        assert status_of(f"{api_url}/hello", {}) == 401
        league = League.open(tmp_path / "league")
        assert eventually(lambda: any(run.outcome == "ok" for run in read_runs(league)))
