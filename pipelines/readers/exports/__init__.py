"""Tournament programs' own formats. Each becomes a sheet with a plain header."""
