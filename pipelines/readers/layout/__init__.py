"""From sheets to one table: its header, its columns and its rows of players."""
