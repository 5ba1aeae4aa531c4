"""Made-up events and generated leagues for the rating tests."""

from datetime import date, timedelta

import numpy as np
import polars as pl
from hypothesis import strategies as st

from ladder.rating.loop import replay
from ladder.rating.ranking import ladder_on
from ladder.rules import Rules
from tests.benchmarks.history import numbered

DAY_ONE = date(2020, 1, 1)
RULES = Rules()
NEW = RULES.for_new_league()
UNCHANGING = Rules.model_validate({"skill": {"drift": 0, "practice": 0}})
_COLUMNS = {
    "event": pl.String,
    "date": pl.Date,
    "rounds": pl.Int32,
    "place": pl.Int32,
    "player": pl.String,
    "faction": pl.String,
}


def day(number):
    return DAY_ONE + timedelta(days=number)


def rules(**sections):
    return Rules.model_validate(sections)


def names(count, prefix="p"):
    return [f"{prefix}{number:05}" for number in range(count)]


def event(players, *, rounds=5, on=0, name="Open", places=None, factions=None):
    """Rows of one event. `players` is a count, or names from first to last."""
    players = names(players) if isinstance(players, int) else players
    places = places or range(1, len(players) + 1)
    factions = factions or [None] * len(players)
    return [
        dict(zip(_COLUMNS, (name, day(on), rounds, *entry), strict=True))
        for entry in zip(places, players, factions, strict=True)
    ]


def results(rows):
    return numbered(pl.DataFrame(rows, _COLUMNS))


def rate(rows, rules=RULES, model="classic"):
    """A replay, with each result's event, player and faction."""
    history = results(rows)
    labels = history.select("event_no", "player_no", "event", "player", "faction")
    rated = replay(history, rules, model)
    return rated.join(labels, ["event_no", "player_no"], maintain_order="left")


def ladder(rows, as_of, rules=RULES, model="classic"):
    """Each player's row of the ladder, by name, in the ladder's order."""
    rated = rate(rows, rules, model)
    player = dict(rated.select("player_no", "player").rows())
    table = ladder_on(rated, day(as_of), rules, model)
    return {player[row["player_no"]]: row for row in table.to_dicts()}


def generated_league(seed, *, players=400, events=120, changing=False, faction_edge=0.0):
    """Rows, and each player's true skill at the end, in standard deviations of skill.

    A showing is skill plus luck of the same spread. If `changing`, skill also wanders and grows
    with practice. Everyone picks one of four factions afresh, and "Strong" adds `faction_edge`.
    """
    rng = np.random.default_rng(seed)
    skill, played = rng.normal(size=players), np.zeros(players)
    keenness = rng.lognormal(0, 0.8, players)
    everyone, rows = np.array(names(players)), []
    for number in range(events):
        skill += changing * rng.normal(0, 0.5 * (7 / 365) ** 0.5, players)
        field = rng.choice(players, rng.integers(12, 48), replace=False, p=keenness / sum(keenness))
        factions = rng.choice(["Strong", "Red", "Green", "Blue"], len(field))
        showing = skill[field] + rng.normal(size=len(field)) + faction_edge * (factions == "Strong")
        order = np.argsort(-showing)
        rows += event(
            everyone[field[order]].tolist(), on=7 * number, factions=factions[order].tolist()
        )
        played[field] += 1
        skill[field] += changing * 0.2 / played[field]
    return rows, dict(zip(everyone.tolist(), skill, strict=True))


def coverage(seed, players, *, changing, rules=RULES):
    """The share of a generated league whose true skill is inside the model's 90% interval."""
    rows, truth = generated_league(seed, players=players, changing=changing)
    table = ladder(rows, (rows[-1]["date"] - DAY_ONE).days, rules, "skill")
    errors = np.array([row["rating"] - rules.skill.spread * truth[p] for p, row in table.items()])
    reach = 1.645 * np.array([row["uncertainty"] for row in table.values()])
    # Places fix differences only, so both sides are measured from the league's mean.
    return np.mean(abs(errors - errors.mean()) <= reach)


@st.composite
def standings(draw, smallest=10, **details):
    """One event among 36 players, often with ties."""
    players = draw(st.permutations(names(36)))[: draw(st.integers(smallest, 36))]
    size = len(players)
    places = draw(st.lists(st.integers(1, size), min_size=size, max_size=size))
    factions = [("Red", "Blue", None)[(int(p[1:]) + size) % 3] for p in players]
    rounds = draw(st.integers(3, 6))
    return event(players, places=places, rounds=rounds, factions=factions, **details)


@st.composite
def leagues(draw):
    """A few events, some too small to rate, some on one date."""
    dates = draw(st.lists(st.sampled_from([0, 1, 40, 400]), min_size=2, max_size=6))
    return [row for n, on in enumerate(dates) for row in draw(standings(on=on, name=f"E{n}"))]
