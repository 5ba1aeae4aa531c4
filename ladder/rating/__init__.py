"""Ratings: pure functions of the results, the rules and a date."""
