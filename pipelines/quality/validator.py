"""Running the suite on a table. Importing this takes seconds."""

import threading
from datetime import date

import great_expectations as gx
import polars as pl
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from pipelines.quality.suites import standings_suite

_one_at_a_time = threading.Lock()  # GX keeps its current context in a global.


def failing_rows(table: pl.DataFrame, today: date) -> list[tuple[str, list[int] | None]]:
    """Each expectation's description, and None if it is met, or else its rows' positions."""
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    with _one_at_a_time:
        context = gx.get_context(project_config=config, mode="ephemeral")
        asset = context.data_sources.add_pandas("ladder").add_dataframe_asset("standings")
        batch = asset.add_batch_definition_whole_dataframe("whole").get_batch(
            {"dataframe": table.to_pandas(split_blocks=True)}
        )
        suite = standings_suite(today)
        outcomes = batch.validate(suite, result_format="COMPLETE").results
    found = [
        (
            str(outcome.expectation_config and outcome.expectation_config.description),
            None if outcome.success else outcome.result.get("unexpected_index_list", []),
        )
        for outcome in outcomes
    ]
    written = [check.description for check in suite.expectations]
    return sorted(found, key=lambda outcome: written.index(outcome[0]))
