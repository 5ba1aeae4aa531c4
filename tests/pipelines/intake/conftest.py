import pytest

from pipelines.intake.drafts import Draft
from pipelines.intake.sources import sources_at
from pipelines.readers import ReadOptions
from pipelines.steps import storing
from pipelines.steps.plan import plan_files


@pytest.fixture
def store(league):
    """Stores files without a publish: `[file] = store(path, replace=True)`."""

    def load(*paths, options=None, **choices):
        drafts = [Draft(it, options or ReadOptions(), **choices) for it in sources_at(paths)]
        plan = plan_files(league, drafts)
        storing.store(league, plan)
        return plan.files

    return load
