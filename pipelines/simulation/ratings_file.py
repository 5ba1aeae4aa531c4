"""A field from a file of ratings."""

from pathlib import Path

from ladder.errors import Refusal
from ladder.simulation.fields import Field, rated_field
from ladder.wording import count
from pipelines.readers.small_tables import read_table


def field_from_file(path: Path, players: int | None = None) -> Field:
    """Any sheet with a rating column, or a bare list of numbers. Unrated rows are left out."""
    table = read_table(path, {"rating": ["skill", "elo"]}, numbers=["rating"])
    if table.height < 2:
        raise Refusal(f"{path.name} has {count(table.height, 'rating')}. List one for each player.")
    try:
        return rated_field(f"the ratings in {path.name}", table["rating"], players)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: ", refusal.message) from None
