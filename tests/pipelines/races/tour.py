"""The league that the tests of races and settings share."""

from pipelines.league import League
from pipelines.steps.commit import take_inbox
from tests.leagues import days_ago, people, write_csv

EVERYONE = people(32)
ADA, BORIS, CHIDI, DAGNY, EMEKA = EVERYONE[:5]
HEADER = ("event", "date", "rounds", "place", "player", "tier", "club", "region", "wins")

SETTINGS = f"""\
format_version = 1

# Agreed at the annual meeting.
[classic]
k = 100  # do not touch

[season]
qualifying_places = 2
dates = [
    {{name = "Old", start = {days_ago(500)}, end = {days_ago(201)}}},
    {{name = "New", start = {days_ago(200)}, end = {days_ago(-100)}}},
]

[[races]]
name = "Tour"  # the sponsor's
points = 'switch(tier, "Major", 2, 1) * (players - place + 1)'
best_results = 2
qualifying_places = 2
invites = {{Major = 1}}
excluded = ["{BORIS}"]
clubs = 2
"""

EVENTS = [
    ("Old Major", 400, EVERYONE, "Major"),
    ("Old Cup", 300, EVERYONE[:24][::-1], "Local"),
    ("New Major", 90, [*EVERYONE[:12], *EVERYONE[:11:-1]], "Major"),
    ("New Cup", 50, EVERYONE[:12][::-1], "Local"),
    ("New Night", 10, [EMEKA, ADA, CHIDI], "Local"),
]


def build_tour(folder):
    league = League.create(folder)
    league.settings.write_text(SETTINGS)
    write_csv(league.inbox / "history.csv", HEADER, history())
    report = take_inbox(league)
    assert [file.stored for file in report.files] == [True], report.lines()
    return league


def history():
    return [
        (name, days_ago(days), 5, place, player, tier, club(player), "North", None)
        for name, days, players, tier in EVENTS
        for place, player in enumerate(players, start=1)
    ]


def club(player):
    return {ADA: "Rooks", BORIS: "Rooks", CHIDI: "Rooks", DAGNY: "Pawns"}.get(player)


def edit(league, old, new):
    text = league.settings.read_text()
    assert old in text
    league.settings.write_text(text.replace(old, new, 1))


def table(cli, *flags, column="points"):
    rows = cli("season", "--csv", *flags).rows
    return {
        row["player"]: float(row[column]) if column == "points" else row[column] for row in rows
    }


def qualifiers(cli, *flags):
    return {name for name, yes in table(cli, *flags, column="qualified").items() if yes == "true"}
