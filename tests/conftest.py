"""Fixtures for every test."""

import csv
import io
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pipelines.cli import main
from pipelines.league import League
from pipelines.league.home import settle_here

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for name in ("LADDER_LEAGUE", "LADDER_PASSWORD", "PREFECT_API_URL"):
    os.environ.pop(name, None)
# Tests keep out of the user's own Prefect folder, and share one so that it is set up once.
os.environ["PREFECT_HOME"] = str(Path(__file__).parents[1] / ".pytest_cache" / "prefect")

if "PYTEST_XDIST_WORKER" in os.environ:  # Each worker has one core, and more threads only wait.
    os.environ |= dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"), "1")

_MAIN = sys.modules["__main__"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that wait for servers go first, so that no worker ends up alone with them."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: item.path.parent.name not in ("serving", "browser", "flows"))


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        """Standard output, read as CSV."""
        assert self.code == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture(scope="session", autouse=True)
def _validate_each_table_once():
    """Great Expectations takes a second for any table, and many tests load the very same one."""
    from pipelines.quality import validator

    validate, verdicts = validator.failing_rows, {}

    def once(table, today):
        key = table.write_csv(), today
        if key not in verdicts:
            verdicts[key] = validate(table, today)
        return verdicts[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(validator, "failing_rows", once)
        yield


@pytest.fixture(autouse=True)
def _keep_main_module(monkeypatch):
    """Streamlit leaves its script as `__main__`, which every process spawned later would run."""
    monkeypatch.setitem(sys.modules, "__main__", _MAIN)


@pytest.fixture
def cli(capsys):
    """Runs `ladder` in this process: `cli("show", "--league", folder, "--csv").rows`."""

    def run(*arguments):
        capsys.readouterr()
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def league(tmp_path, monkeypatch):
    """An empty league, which commands use when given no --league."""
    league = League.create(tmp_path / "league")
    monkeypatch.setenv("LADDER_LEAGUE", str(league.root))
    return league


@pytest.fixture
def prepared(league, tmp_path, tmp_path_factory):
    """`prepared(steps)` takes the steps for one test, and gives later ones a copy of the result."""

    def prepare(steps):
        kept = tmp_path_factory.getbasetemp() / f"{steps.__module__}.{steps.__name__}"
        if kept.exists():
            shutil.copytree(kept, tmp_path, dirs_exist_ok=True)
            settle_here(league)
        else:
            steps()
            shutil.copytree(tmp_path, kept)
        return league

    return prepare


@pytest.fixture(scope="session")
def demo_league(tmp_path_factory):
    """The demo, published. Tests share it, so copy it before writing."""
    from pipelines.steps.commit import take_inbox
    from pipelines.steps.demo import build_demo

    league = build_demo(tmp_path_factory.mktemp("demo"))
    take_inbox(league)
    return league


@pytest.fixture(scope="session")
def histories():
    """The folder of real histories, which are not ours to redistribute."""
    beside = Path(__file__).parents[2] / "shared" / "standings"
    folder = Path(os.environ.get("LADDER_HISTORIES", beside))
    if not folder.is_dir():
        pytest.skip("no real histories: set LADDER_HISTORIES to a folder of them")
    return folder
