"""The tournament engine: pure seat, update and rank functions over [tournaments, players] arrays.

A simulation runs them on thousands of tournaments at once, and a live event on a chunk of one.
"""
