"""Read-only queries on what was published."""

from pipelines.snapshot.latest import open_snapshot

__all__ = ["open_snapshot"]
