"""A small league with one of everything that the players' pages must cope with."""

from dataclasses import dataclass

from ladder.rules import Rules
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.league import League
from pipelines.snapshot import open_snapshot
from pipelines.snapshot.lookup import match_players
from pipelines.steps import names
from pipelines.steps.commit import load
from tests.leagues import HEADER, days_ago, people, write_csv

CONTACT = "errors@club.example"
JOSE, RENAMED, HIDDEN = "José Müller-O'Neill", "Robin Quarrington", "Secreta Veilwood"
FORMER_NAME, MERGED_NAME = "Wilhelmina Quarrington", "Dagny Oakhollow"
# The order in which the opening event finished.
OPENERS = [*people(4), JOSE, FORMER_NAME, HIDDEN, *people(25, start=4)]
VETERANS = people(12, start=40)
GUEST = "Odile Passerby"


@dataclass(frozen=True)
class Club:
    league: League
    merged_id: str
    hidden_id: str

    @property
    def snapshot(self):
        return open_snapshot(self.league)

    def id_of(self, name):
        return player_id(self.league, name)

    def event_id(self, name):
        events = self.snapshot.query("FROM events")
        return events.filter(event=name)["event_id"].item()


def player_id(league, name):
    return match_players(open_snapshot(league), [name])["player_id"].item()


def standings(event, days, rounds, players, region, factions=("Orcs", "Elves")):
    """Rows for an event so many days ago. Players take the factions in turn."""
    return [
        (event, days_ago(days), rounds, place, name, factions[(place - 1) % len(factions)], region)
        for place, name in enumerate(players, start=1)
    ]


def publish(league, rows, name="history.csv"):
    file = write_csv(league.inbox / name, (*HEADER, "faction", "region"), rows)
    report = load(league, [Draft(Source.of_path(file), seen=True)])
    file.unlink()
    assert all(file.stored for file in report.files), report.lines()
    return league


def club_rows():
    return [
        *standings("Founders Cup", 900, 5, VETERANS, "South", ["Dwarves"]),
        *standings("Spring Open", 60, 5, OPENERS, "North"),
        *standings("Summer Skirmish", 30, 3, [*people(11)[::-1], JOSE], "North", ["Elves", "Orcs"]),
        *standings("Pub Night", 10, 3, [GUEST, JOSE, MERGED_NAME], "South", ["Orcs"]),
    ]


def build_club(folder):
    # One season holds every recent event, whatever today's date is.
    season = {"name": "Current", "start": days_ago(200), "end": days_ago(-100)}
    rules = Rules.model_validate(
        {
            "league": {"name": "Riverside Club", "contact": CONTACT},
            "season": {"dates": [season], "qualifying_places": 4},
        }
    )
    league = publish(League.create(folder, rules), club_rows())
    club = Club(league, player_id(league, MERGED_NAME), player_id(league, HIDDEN))
    names.rename(league, FORMER_NAME, RENAMED)
    names.merge(league, MERGED_NAME, "Dagny Ashgrove")
    names.hide(league, HIDDEN)
    return club


def awkward_names(url):
    """Names that Markdown, HTML or a spreadsheet would act on. Their images are under `url`."""
    return [
        f"![a]({url}/markdown.png)",
        f'<img src="{url}/html.png">',
        "=1+2",
        "**Bold** _Ann_ `x`",
        "$5 and $6 :smile: :red[Rex]",
        f"{url}/link",
        "</script><b>Bea</b> &amp; Co",
        "W" * 70,
    ]


def build_awkward(folder, url):
    """A league in which the players, events, factions, regions and title are all awkward."""
    odd = awkward_names(url)
    rows = [
        row
        for n, label in enumerate(odd)
        for row in standings(label, 2 + n, 5, [*odd[n:], *odd[:n], *people(4)], label, odd)
    ]
    rules = Rules.model_validate({"league": {"name": odd[0] + odd[1]}})
    return publish(League.create(folder, rules), rows)
