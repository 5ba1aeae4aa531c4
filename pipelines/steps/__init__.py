"""What a maintainer can do, as plain functions. The CLI, the flows and the desk call these."""
