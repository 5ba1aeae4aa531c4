"""The maintainers' desk, one module to a section."""
