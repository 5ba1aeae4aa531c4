"""From a table's rows to standings: events, players, places, and what is refused."""
