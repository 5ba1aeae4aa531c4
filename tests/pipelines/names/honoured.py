"""A league in which much is named after one player."""

from ladder.live.next_round import pair_round
from pipelines.live.hosted import host
from pipelines.steps.commit import take_inbox
from pipelines.steps.seasons import close_seasons
from tests.ladder.live.days import event_of
from tests.leagues import days_ago, people, write_csv

GRETA = "Greta Hollowmere"
OTHERS = people(11)
HEADER = ("event", "date", "rounds", "place", "player", "tier", "club", "team", "format")
SETTINGS = f"""\
format_version = 1

[league]
name = "The Hollowmere League"

[season]
dates = [
    {{name = "Hollowmere Year", start = {days_ago(500)}, end = {days_ago(201)}}},
    {{name = "New", start = {days_ago(200)}, end = {days_ago(-100)}}},
]

[[races]]
name = "Greta Hollowmere Trophy"
points = 'switch(tier, "hollowmere major", 3, "G. Hollowmere Major", 2, 1) * (players - place + 1)'
qualifying_places = 2
invites = {{"Hollowmere Major" = 1}}
most_per_tier = {{"G. Hollowmere Major" = 1}}
teams = true
clubs = 2
"""
CLUBS = {OTHERS[0]: "Hollowmere Rooks", OTHERS[1]: "G. Hollowmere Rooks"}
EVENTS = [
    ("Old Cup", 300, "Hollowmere Major"),
    ("G. Hollowmere Memorial", 90, "Hollowmere Major"),
    ("Sparky Hollowmere Night", 70, "G. Hollowmere Major"),
    ("Greta Farewell Open", 50, "G. Hollowmere Major"),
    ("Queen of Cups", 40, "Local"),
]
PAIRS = ["Hollowmere / Ivorsby", "Ash / Birch", "Cedar / Dogwood", "Elm / Fir"]


def build(league):
    league.settings.write_text(SETTINGS)
    field, rows = [GRETA, *OTHERS], []
    for turn, (name, days, tier) in enumerate(EVENTS):
        for place, player in enumerate(field[turn:] + field[:turn], 1):
            rows.append(
                (name, days_ago(days), 5, place, player, tier, CLUBS.get(player), None, None)
            )
    for seat, player in enumerate(field[:8]):
        pair = (None, PAIRS[seat // 2], "teams")
        rows.append(("Doubles", days_ago(20), 3, seat // 2 + 1, player, "Local", *pair))
    write_csv(league.inbox / "history.csv", HEADER, rows)
    report = take_inbox(league)
    assert [file.stored for file in report.files] == [True], report.lines()
    close_seasons(league, ["Hollowmere Year"])
    live = event_of(4).renamed({"P001": "Sparky Hollowmere"}).but(name="G Hollowmere Evening")
    host(league, pair_round(live))


def race_tables(cli, race, season, *flags):
    """Rank, points and qualifying, with the names left out."""
    rows = cli("season", "--season", season, "--race", race, "--csv", *flags).rows
    return sorted((row["rank"], row["points"], row.get("qualified")) for row in rows)
