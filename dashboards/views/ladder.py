"""The ladder."""

from dashboards.ui.session import current_snapshot
from dashboards.ui.tables import Column, show_table

columns = [Column("rank", "#"), Column("player", "Player"), Column("rating", "Rating")]
show_table(current_snapshot().ladder(), columns, key="page")
