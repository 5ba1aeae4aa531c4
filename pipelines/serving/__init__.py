"""Long-running processes: the Prefect server, the scheduler and the dashboard."""
