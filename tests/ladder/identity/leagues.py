"""Made-up standings for tests of name matching."""

from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import polars as pl

from ladder.events import STANDINGS
from ladder.identity.decisions import Mention, Merge
from ladder.identity.directory import Directory
from ladder.identity.identities import resolve
from ladder.identity.questions import find_questions
from ladder.identity.words import Lexicon
from ladder.rules.names import NameRules

SECRET = b"a secret for tests"
# Generated: 1,500 invented people, with `person` as the truth behind each typed name.
MISSPELT_LEAGUE = Path(__file__).with_name("misspelt_league.csv")


def day(number):
    return date(2024, 1, 6) + timedelta(weeks=number)


def standings(*events, dates=None, regions=None):
    """One event a week, called E0, E1... A player is "name", "name @club" or "name #id".

    "name ~Derby" was typed as "name (Derby)", and has lost its brackets.
    """
    rows = []
    for number, players in enumerate(events):
        for place, player in enumerate(players, 1):
            rest, _, external_id = player.partition(" #")
            rest, _, club = rest.partition(" @")
            name, _, bracket = rest.partition(" ~")
            rows.append(
                {
                    "event": f"E{number}",
                    "date": day(dates[number] if dates else number),
                    "region": regions[number] if regions else None,
                    "place": place,
                    "player": name,
                    "typed_name": f"{name} ({bracket})" if bracket else name,
                    "club": club or None,
                    "external_id": external_id or None,
                }
            )
    return completed(pl.DataFrame(rows, STANDINGS))


def completed(rows):
    """Rows with every column that the warehouse would give them."""
    rows = pl.concat([STANDINGS.to_frame(), rows], how="diagonal_relaxed").cast(dict(STANDINGS))
    return rows.with_columns(event_id=pl.format("{} {}", "event", "date"))


def identify(rows, *decisions, **rules):
    return resolve(rows, decisions, NameRules(**rules), SECRET)


def people(rows, *decisions, **rules):
    """A letter per row, the same for one player: "aba" says that rows 1 and 3 are one person."""
    letters = {}
    numbers = identify(rows, *decisions, **rules).player_no
    return "".join(letters.setdefault(number, chr(97 + len(letters))) for number in numbers)


def questions(rows, *decisions):
    return find_questions(rows, identify(rows, *decisions), decisions, Lexicon())[0]


def asked(rows, *decisions):
    """The questions in order, as (one name, the other, reason), the two names sorted."""
    found = questions(rows, *decisions).select("player_a", "player_b", "reason").rows()
    return [(*sorted(names), reason) for *names, reason in found]


def apart(*names):
    """Standings in which each name has an event to itself."""
    return standings(*([name] for name in names))


def directory(rows, *decisions):
    return Directory(rows, identify(rows, *decisions), decisions)


def merge(a, b):
    return Merge(Mention(a), Mention(b))


def spelling_pairs(names, owners):
    """Every pair of different spellings that share an owner."""
    used = pl.DataFrame({"name": names, "owner": owners}).unique().group_by("owner").agg("name")
    return {pair for spellings in used["name"] for pair in combinations(sorted(spellings), 2)}
