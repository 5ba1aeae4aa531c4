"""Which results belong to one person."""
