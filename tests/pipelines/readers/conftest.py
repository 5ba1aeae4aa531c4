"""Fixtures that write a file and read it."""

import pytest

from ladder.errors import Refusal
from pipelines.readers import ReadOptions, read_standings


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, name="file.csv", **options: read_standings(
        saved(content, name), ReadOptions(**options)
    )


@pytest.fixture
def places(read):
    """The standings in short: "1 Ann Ash; 2 Bo Birch"."""

    def short(*arguments, **options):
        rows = read(*arguments, **options).rows.select("place", "player").rows()
        return "; ".join(f"{place} {player}" for place, player in rows)

    return short


@pytest.fixture
def refusal(read):
    def refused(*arguments, **options):
        with pytest.raises(Refusal) as caught:
            read(*arguments, **options)
        return caught.value

    return refused
