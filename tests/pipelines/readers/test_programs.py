"""Longshanks, OpenGotha, Scrabble, Spicerack and Challonge, in the shapes that they write."""

import json
from datetime import date

import pytest

from pipelines.readers.exports.pages import PartOfEvent, joined
from tests.leagues import people
from tests.pipelines.readers.builders import IN_ORDER, NAMES, SAMPLES, lines

RECORD = ("wins", "draws", "losses")


def block(place, name, number, record, club="", kind="player", last_game="Win"):
    community = f'<div><a class="player_link" onclick="pop_community(6);">{club}</a></div>'
    given, surname = name.split()
    return f"""<div class="{kind}" id="player_{number}"><div class="rank"><div>{place}</div></div>
      <div class="data"><div class="name"><div><span class="player_disp">
        <a class="player_link" onclick="pop_user({number},1);">{given}
        <span class="nickname">Dice</span> {surname}</a> <span class="id_number">#{number}</span>
      </span></div>{community if club else ""}</div>
      <div class="factions"><div class="logobox"><img class="logo" title="Moths"/></div>
        <img class="logo" title="Text list"/></div>
      <div class="stat mono skinny desktop">{3 * record[0] + record[1]}</div>
      <div class="stat"><span class="wins">{record[0]}</span>/<span class="loss">{record[2]}</span>
        {f'/<span class="ties">{record[1]}</span>' if record[1] else ""}</div></div></div>
      <div class="{kind} accordion {number}"><div class="rank opponent">R2</div>
        <a class="player_link">Some One</a><span class="wins">{last_game}</span></div>"""


def longshanks(*blocks):
    title = "<title>Moth Cup • Event 1 • Longshanks</title>"
    return f'<html><head>{title}</head><div class="ranking event">{"".join(blocks)}</div></html>'


def test_longshanks_gives_factions_clubs_ids_records_and_drops(read):
    reading = read(
        longshanks(
            block(1, "Ann Ash", 71, (1, 1, 0), club="Otters"),
            block(2, "Bo Birch", 72, (0, 1, 1)),
            block(3, "Cy Cole", 73, (0, 0, 0), kind="player drop", last_game="TBD"),
            block(4, "Di Dunn", 74, (0, 0, 1), kind="player drop"),
        )
    )
    assert reading.rows.select("place", "player", "club", "external_id", *RECORD).rows() == [
        (1, "Ann Ash", "Otters", "longshanks:71", 1, 1, 0),
        (2, "Bo Birch", None, "longshanks:72", 0, 1, 1),
        (3, "Di Dunn", None, "longshanks:74", 0, 0, 1),
    ]
    assert set(reading.rows.select("event", "rounds", "faction").rows()) == {
        ("Moth Cup", 2, "Moths")
    }
    assert (reading.guesses, [row for row, _ in reading.left_out]) == ((), [3])


def test_longshanks_with_a_game_still_open_or_no_standings_is_refused(refusal):
    playing = longshanks(block(1, "Ann Ash", 71, (1, 0, 0), last_game="TBD"))
    assert "unfinished" in str(refusal(playing))
    assert "without its standings" in str(refusal(longshanks()))


def opengotha(games, criteria, settings="", absent=""):
    """`games` are "1 A B WHITEWINS": the round, White, Black and the result."""
    keys = {name[0]: "".join(name.split()[::-1]).upper() for name in NAMES}
    players = "".join(
        f'<Player firstName="{name.split()[0]}" name="{name.split()[1]}" rank="5K" '
        f'participating="{"10" if name[0] in absent else "11"}"/>'
        for name in NAMES
    )
    played = "".join(
        f'<Game roundNumber="{n}" whitePlayer="{keys[white]}" blackPlayer="{keys[black]}" '
        f'result="RESULT_{result}"/>'
        for n, white, black, result in map(str.split, games)
    )
    ranked = "".join(f'<PlacementCriterion name="{name}"/>' for name in criteria.split())
    return f"""<?xml version="1.0"?><Tournament><Players>{players}</Players><Games>{played}</Games>
      <TournamentParameterSet><GeneralParameterSet {settings}/><PlacementParameterSet>
      <PlacementCriteria>{ranked}</PlacementCriteria></PlacementParameterSet>
      </TournamentParameterSet></Tournament>"""


def test_in_opengotha_only_an_absence_that_was_announced_earns_its_points(read):
    games = ["1 A C WHITEWINS", "1 B D WHITEWINS", "2 A B WHITEWINS"]
    rows = read(opengotha(games, "NBW", 'genNBW2ValueAbsent="2"', absent="C")).rows
    assert dict(rows.select("player", "score").rows()) == dict(
        zip(NAMES, (2, 1, 1, 0), strict=True)
    )


def test_opengotha_may_count_an_opponents_unplayed_games_as_halves(places):
    # Ann's opponents have 0 and 1 wins, and Bo's 0. With halves, Cy and Di are worth a half each.
    games = ["1 A C WHITEWINS", "1 B D WHITEWINS", "2 C D WHITEWINS_BYDEF"]
    assert places(opengotha(games, "NBW SOSW")).startswith("1 Ann Ash; 1 Cy Cole; 3 Bo Birch")
    halves = 'genCountNotPlayedGamesAsHalfPoint="true"'
    assert places(opengotha(games, "NBW SOSW", halves)).startswith("1 Cy Cole; 2 Ann Ash; 2 Bo")


def test_in_opengotha_an_early_game_with_no_result_counts_for_nobody(places):
    games = ["1 A B WHITEWINS", "1 C D UNKNOWN", "2 A C WHITEWINS", "2 B D WHITEWINS"]
    assert places(opengotha(games, "NBW")) == "1 Ann Ash; 2 Bo Birch; 3 Cy Cole; 3 Di Dunn"


@pytest.mark.parametrize("criterion", ["DC", "SDC"])
def test_opengotha_breaks_a_tie_by_the_game_between_the_two(places, criterion):
    games = ["1 A B WHITEWINS", "1 C D WHITEWINS", "2 A D BLACKWINS", "2 B C WHITEWINS"]
    games += ["3 A C WHITEWINS", "3 B D WHITEWINS"]
    assert places(opengotha(games, f"NBW {criterion}")) == IN_ORDER


def test_a_scrabble_file_that_is_cut_off_is_refused(refusal):
    assert "cut off" in str(refusal((SAMPLES / "scrabble_tou.tou").read_text()[:-30]))


def test_spicerack_keeps_its_records_and_says_if_a_cut_follows(read):
    standings = [
        {"rank": n, "player": {"name": name}, "points": 12 - 3 * n}
        | {"user_event_status": {"matches_won": 4 - n, "matches_drawn": 0, "matches_lost": n - 1}}
        for n, name in enumerate(NAMES, 1)
    ]
    reading = read(json.dumps({"standings": standings, "final_round_in_event": False}))
    assert reading.rows.select(RECORD).rows() == [(3, 0, 0), (2, 0, 1), (1, 0, 2), (0, 0, 3)]
    assert "top cut may follow" in reading.doubts[0]


def test_challonges_table_keeps_its_records(read):
    text = 'Rank,Participant,"Match W-L-T (wins +3.0, ties +1.0)"\n1,Ann Ash,2 - 0 - 1\n'
    assert read(text + "2,Bo Birch,0 - 2 - 1\n").rows.select(RECORD).rows() == [
        (2, 1, 0),
        (0, 1, 2),
    ]


def test_challonges_pages_are_whole_together(read, refusal):
    everyone = [
        {"id": str(n), "type": "participant", "attributes": {"name": name, "final_rank": n}}
        for n, name in enumerate(people(32), 1)
    ]
    pages = [
        json.dumps({"data": part, "meta": {"count": 32}}).encode()
        for part in (everyone[:25], everyone[25:])
    ]
    assert all(isinstance(refusal(page), PartOfEvent) for page in pages)
    assert read(joined(pages)).rows.height == 32


@pytest.mark.parametrize(("size", "doubted"), [(16, True), (32, True), (64, True), (17, False)])
def test_a_startgg_page_of_a_usual_size_with_no_total_is_doubted(read, size, doubted):
    nodes = [{"placement": n, "entrant": {"name": it}} for n, it in enumerate(people(size), 1)]
    assert bool(read(json.dumps({"event": {"standings": {"nodes": nodes}}})).doubts) == doubted


@pytest.mark.parametrize(
    ("written", "day"),
    [(1773536400, 14), ("2026-03-15T01:00:00Z", 14), ("2026-03-15T00:00:00Z", 15)],
)
def test_a_moment_with_no_zone_is_dated_in_the_leagues(read, written, day):
    event = {"date": written, "standings": [{"rank": 1, "name": "Ann Ash"}]}
    rows = read(json.dumps(event), time_zone="America/Los_Angeles").rows
    assert rows["date"][0] == date(2026, 3, day)


@pytest.mark.parametrize(
    "halves", ["Substitute,One", "Player1,Substitute", "A,Dummy", "Ersatz,Spieler 2", "Bye,Bye"]
)
def test_a_stand_in_is_left_out_when_its_name_is_in_two_columns(places, halves):
    assert places(lines("Place,First,Last", "{n},{given},{surname}", f"5,{halves}")) == IN_ORDER


def test_a_crosstables_player_who_never_played_is_left_out(places):
    text = "Pos,Name,1,2,3,4,Pts\n1,Ann Ash,*,1,1,,2\n2,Bo Birch,0,*,1,,1\n3,Cy Cole,0,0,*,,0\n"
    assert places(text + "4,Di Dunn,-,-,-,*,0\n") == "1 Ann Ash; 2 Bo Birch; 3 Cy Cole"
