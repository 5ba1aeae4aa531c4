"""Small standings files for tests."""

import csv
from datetime import date, timedelta

_GIVEN = "Ada Boris Chidi Dagny Emeka Farah Goran Hiro Ingrid Joaquin Keiko Lucian Mirela Noor"
_SURNAMES = (
    "Ashgrove Brindlewick Coldharbour Dunmarrow Elderbrook Fallowmere Grimsditch Hartwhistle"
)


def people(n, start=0):
    """Up to 112 names that raise no questions."""
    names = [f"{given} {surname}" for surname in _SURNAMES.split() for given in _GIVEN.split()]
    return names[start : start + n]


def days_ago(days):
    return date.today() - timedelta(days=days)


def write_csv(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def event_rows(players, event="Spring Open", date=None, rounds=5):
    """Rows of event, date, rounds, place, player: the players finish in the order given."""
    day = date or days_ago(30)
    return [(event, str(day), rounds, place, name) for place, name in enumerate(players, start=1)]


HEADER = ("event", "date", "rounds", "place", "player")


def event_csv(path, players, **details):
    return write_csv(path, HEADER, event_rows(players, **details))


def ratings(cli, *flags):
    """Everyone's rating by name, as `ladder show` gives it."""
    return {r["player"]: float(r["rating"]) for r in cli("show", "--all", "--csv", *flags).rows}


def contents(league):
    """Every byte that the league keeps, by path."""
    files = (path for path in league.root.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith(".lock")}
