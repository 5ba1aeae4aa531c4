"""Generated standings, written out in a random layout that still holds the true places."""

import csv
import io
import random
from collections import Counter
from dataclasses import dataclass, field

from ladder.errors import Refusal
from ladder.wording import ordinal
from pipelines.readers import ReadOptions
from pipelines.readers.reading import Ambiguous
from pipelines.readers.standings import standings_in

GIVEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SURNAMES = ["Ash", "Birch", "Cole", "Dunn", "Elm", "Fir"]
MISREADS = ("misread as known", "misread")


@dataclass
class Player:
    name: str
    points: int
    tie_break: int
    category: str
    guest: bool
    place: int = 0
    cells: dict = field(default_factory=dict)


def places_among(players):
    return [1 + sum(other.place < player.place for other in players) for player in players]


def true_standings(rng, tie_breaks):
    names = rng.sample([f"{a} {b}" for a in GIVEN for b in SURNAMES], rng.randint(8, 24))
    players = [
        Player(
            name,
            rng.randint(0, 30),
            n * tie_breaks,
            rng.choice(["Open", "Junior"]),
            rng.random() < 0.2,
        )
        for n, name in enumerate(names, 20)
    ]
    for player in players:
        ahead = [(o.points, o.tie_break) > (player.points, player.tie_break) for o in players]
        player.place = 1 + sum(ahead)
    return sorted(players, key=lambda player: player.place)


def written(places, style):
    """Sorted places, with their ties written in one of the usual ways."""
    for at, place in enumerate(places):
        size, again = places.count(place), place in places[:at]
        yield {
            "plain": place,
            "ordinal": ordinal(place),
            "dense": len(set(places[: at + 1])),
            "T": f"T{place}" if size > 1 else place,
            "=": f"{place}=" if size > 1 else place,
            "range": f"{place}-{place + size - 1}" if size > 1 else place,
            "blank": "" if again else place,
            "brackets": f"({at + 1})" if again else place,
        }[style]


def put(players, header, values):
    for player, value in zip(players, values, strict=True):
        player.cells[header] = value


def add_places(rng, players, kind, in_order):
    """Whether a column now ranks everyone."""
    header = rng.choice(["Place", "Rank", "Pos", "Platz", "#", "Finish"])
    styles = ["plain", "ordinal", "dense", "T", "=", "range"] + ["blank", "brackets"] * in_order
    if kind == "everyone":
        put(players, header, written([p.place for p in players], rng.choice(styles)))
    elif kind == "guests":
        members = [player for player in players if not player.guest]
        put(players, header, [""] * len(players))
        put(members, header, places_among(members))
    elif kind == "categories":
        for category in ("Open", "Junior"):
            own = [player for player in players if player.category == category]
            put(own, header, places_among(own))
    overall = kind in ("guests", "categories") and rng.random() < 0.5
    if overall:
        put(
            players,
            rng.choice(["Overall", "Unofficial", "Overall rank"]),
            [p.place for p in players],
        )
    return overall or kind == "everyone"


def add_names(rng, players):
    parts = [player.name.split() for player in players]
    if (style := rng.choice(["whole", "whole", "turned", "apart"])) == "apart":
        put(players, "First name", [given for given, _ in parts])
        put(players, "Surname", [surname for _, surname in parts])
    else:
        names = [f"{b}, {a}" if style == "turned" else f"{a} {b}" for a, b in parts]
        put(players, rng.choice(["Player", "Name", "Spieler"]), names)


def add_extras(rng, players):
    size = len(players)
    extras = {
        "Seed": rng.sample(range(1, size + 1), size),
        "Rating": [rng.randint(900, 2100) for _ in players],
        "Age": [rng.randint(9, 70) for _ in players],
        "Country": [rng.choice(["pl", "no", "de"]) for _ in players],
        "Club": [rng.choice(["Rooks", "Pawns", "Harbour Kings", ""]) for _ in players],
        "Table": [rng.randint(1, 4) for _ in players],
        "Wins": [player.points // 5 for player in players],
    }
    for header in rng.sample(sorted(extras), rng.randint(0, 3)):
        put(players, header, extras[header])


def random_file(seed):
    """The text, and the players with their true places."""
    rng = random.Random(seed)
    tie_breaks = rng.random() < 0.5
    players = true_standings(rng, tie_breaks)
    order = rng.choice(["place"] * 4 + ["name", "upside down"])
    kind = rng.choice(["everyone"] * 4 + ["guests", "categories", "none"])
    ranks_everyone = add_places(rng, players, kind, order == "place")
    add_names(rng, players)
    if kind == "categories" or rng.random() < 0.2:
        put(players, "Category", [player.category for player in players])
    if not ranks_everyone or rng.random() < 0.7:
        put(players, rng.choice(["Points", "Pts", "Score", "Total"]), [p.points for p in players])
        if tie_breaks:
            put(players, "SOS", [player.tie_break for player in players])
    add_extras(rng, players)

    header = list(players[0].cells)
    if rng.random() < 0.5:
        rng.shuffle(header)
    rows = {"name": sorted(players, key=lambda p: p.name), "upside down": players[::-1]}.get(
        order, players
    )
    if kind == "categories" and rng.random() < 0.7:
        rows = sorted(rows, key=lambda player: player.category)
    lines = [header] * (rng.random() < 0.8) + [[p.cells[h] for h in header] for p in rows]
    csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(lines)
    return text.getvalue(), players


def outcome(seed):
    """ "right", "refused", "settled" if a choice that is offered reads it, or one of `MISREADS`."""
    text, players = random_file(seed)

    def read(options):
        own = [p for p in players if options.division in (None, "all", p.category)]
        try:
            reading = standings_in("file.csv", text.encode(), options)
        except Ambiguous as question:
            followed = {read(options.choosing(question.role, c)) for c in question.choices}
            return next((it for it in MISREADS if it in followed), "settled")
        except Refusal:
            return "refused"
        truth = {player.name: place for player, place in zip(own, places_among(own), strict=True)}
        if dict(reading.rows.select("player", "place").rows()) == truth:
            return "right"
        is_seen = reading.guesses or reading.doubts or options.columns
        return "misread" if is_seen else "misread as known"

    return read(ReadOptions())


def tally(seeds):
    outcomes = {seed: outcome(seed) for seed in seeds}
    return Counter(outcomes.values()), [seed for seed, it in outcomes.items() if it in MISREADS]
