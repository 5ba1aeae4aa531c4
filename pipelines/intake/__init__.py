"""Standings on their way in: read, checked, compared with what is stored, and filed away."""
