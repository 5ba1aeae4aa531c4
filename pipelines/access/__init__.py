"""Who may change a league from the dashboard."""
