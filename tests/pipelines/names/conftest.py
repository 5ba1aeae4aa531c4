from datetime import date, timedelta

import polars as pl
import pytest

FIELD = [f"Extra {number}" for number in range(15)]


@pytest.fixture
def load(league, cli, tmp_path):
    """Loads events in which these players lead a field of 15 others. A dict adds columns."""
    loaded = []

    def load(*events, same_day=False):
        rows = []
        for players in events:
            loaded.append(players)
            day = date.today() - timedelta(days=100 - (0 if same_day else len(loaded)))
            details = {"event": f"Open {len(loaded)}", "date": day, "rounds": 5}
            given = [p if isinstance(p, dict) else {"player": p} for p in players]
            details |= {"region": given[0].get("region")}
            for place, player in enumerate(given + [{"player": name} for name in FIELD], 1):
                rows.append(details | {"place": place} | player)
        path = tmp_path / f"events-{len(loaded)}.csv"
        pl.DataFrame(rows).write_csv(path)
        outcome = cli("ingest", path, "--keep-copies")
        assert outcome.code == 0, outcome.err

    return load


@pytest.fixture
def ladder(cli):
    """The published (player, events) of everybody but the extras, sorted."""

    def ladder():
        rows = cli("show", "--all", "--csv").rows
        return sorted((r["player"], int(r["events"])) for r in rows if r["player"] not in FIELD)

    return ladder
