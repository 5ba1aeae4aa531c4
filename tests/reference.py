"""The classic ladder in plain Python, sharing no code with the program that it checks."""

import csv
from collections import defaultdict
from datetime import date


def read_history(path):
    """The rows of an event,date,rounds,place,player CSV."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def classic_results(rows, half_life=0):
    """Each rated result's arithmetic, keyed by (event, date, player).

    Rows are mappings with event, date, rounds, place and player, as text or as values.
    """
    dates = defaultdict(lambda: defaultdict(list))
    for row in rows:
        dates[date.fromisoformat(str(row["date"]))][row["event"]].append(row)

    gains, results = defaultdict(list), {}
    for day in sorted(dates):
        today = {}
        for event, field in dates[day].items():
            if len(field) >= 12:
                before = {r["player"]: _rating(gains[r["player"]], day, half_life) for r in field}
                for player, result in _rate_event(field, before).items():
                    today[event, day, player] = result
        for (_, _, player), result in today.items():
            gains[player].append((day, result["delta"]))
        for (_, _, player), result in today.items():
            result["rating_after"] = _rating(gains[player], day, half_life)
        results.update(today)
    return results


def classic_ratings(rows, as_of=date.max, half_life=0):
    """Each player's rating on a date, by name."""
    gains = defaultdict(list)
    for (_, day, player), result in classic_results(rows, half_life).items():
        if day <= as_of:
            gains[player].append((day, result["delta"]))
    return {player: _rating(own, as_of, half_life) for player, own in gains.items()}


def _rating(gains, on, half_life):
    if not half_life:
        return 1000 + sum(delta for _, delta in gains)
    return 1000 + sum(delta * 2 ** (-(on - day).days / half_life) for day, delta in gains)


def _rate_event(field, before):
    n = len(field)
    places = [int(row["place"]) for row in field]
    strength = sum(before.values()) / n
    size = 1.25 if n >= 32 else 1.0 if n >= 24 else 0.5
    length = 1.0 if int(field[0]["rounds"]) >= 5 else 0.6
    results = {}
    for row, place in zip(field, places, strict=True):
        beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
        actual = beaten / (n - 1)
        expected = 1 / (1 + 10 ** ((strength - before[row["player"]]) / 500))
        results[row["player"]] = {
            "rating_before": before[row["player"]],
            "field_strength": strength,
            "expected": expected,
            "actual": actual,
            "multiplier": size * length * 1.5,
            "delta": 100 * (actual - expected) * size * length * 1.5,
        }
    return results
