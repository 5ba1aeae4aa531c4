"""Who finished where, and who counts."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipelines.readers import ReadOptions, read_standings
from tests.pipelines.readers.builders import IN_ORDER, TIED, lines, with_places

LAST_TWO = "1 Ann Ash; 2 Bo Birch; 3 Cy Cole; 3 Di Dunn"
WITHOUT_BO = "1 Ann Ash; 2 Cy Cole; 3 Di Dunn"


@pytest.mark.parametrize(
    "written",
    [
        "1st|2nd|2nd|4th",
        "1.|2.|2.|4.",
        "1|T2|T-2|4",
        "1|=2|2=|4",
        "1|2T|2 (tie)|4",
        "1|2-3|2 – 3|4",
        "1|2nd-3rd|2./3.|4",
        "1|2||4",
        "1|2|=|4",
        '1|2|"|4',
        "1|2|-|4",
        "1|2|2|3",
        "1|2.5|2.5|4",
        "1.0|2.0|2E+00|４",
        "#1|#2|(2)|4*",
        "1er|2ème|2e|4e",
        "1. Platz|Platz 2|2º|4ª",
        "First|Joint 2nd|Tied 2nd|Fourth",
        "🥇|🥈|🥈|4",
        "Winner|Top 4|Semi-finalist|Top 8",
        "I|II|II|IV",
        "1/4|2/4|2 of 4|4/4",
        "1|'=2|'=2|4",
    ],
)
def test_every_way_to_write_a_tie_becomes_1_2_2_4(places, written):
    assert places(with_places(*written.split("|"))) == TIED


@given(st.lists(st.integers(1, 12), min_size=2, max_size=25), st.randoms(use_true_random=False))
def test_a_place_is_one_more_than_the_players_ahead_in_any_row_order(
    tmp_path_factory, written, rng
):
    written = [1, 2, *written]
    rows = [f"{place},Player {n}" for n, place in enumerate(written)]
    random.Random(rng.random()).shuffle(rows)
    path = tmp_path_factory.mktemp("order") / "file.csv"
    path.write_text("\n".join(["Place,Player", *rows]))
    found = dict(
        read_standings(path, ReadOptions(division="all")).rows.select("player", "place").rows()
    )
    assert found == {f"Player {n}": 1 + sum(o < p for o in written) for n, p in enumerate(written)}


@pytest.mark.parametrize(
    "written", ["2|1||4", "|2|3|4", "1|||", "1|2|about 3|4", "1|2|0|4", "1|2|-3|4", "1|2|#REF!|4"]
)
def test_a_place_that_cannot_be_known_is_refused_by_row(refusal, written):
    assert ", row" in str(refusal(with_places(*written.split("|"))))


def test_a_blank_at_the_end_repeats_unless_the_score_says_otherwise(places):
    text = "Place,Player,Pts\n1,Ann Ash,9\n2,Bo Birch,6\n,Cy Cole,{}\n,Di Dunn,1\n"
    assert places(text.format(6)) == TIED
    assert places(text.format(3)) == IN_ORDER


@pytest.mark.parametrize(
    "end",
    [
        "DNF,Cy Cole,\nDQ,Di Dunn,",
        ",Cy Cole (dropped),\n,Di Dunn [DQ],",
        ",Cy Cole - dropped R2,\n-,Di Dunn DQ,",
        ",Cy Cole,Dropped\n0,Di Dunn,disqualified",
        ",Cy Cole,Dropped after round 2 (ill)\n,Di Dunn (DQ - slow play),",
        "\nDropped\n,Cy Cole,\n,Di Dunn,",
    ],
)
def test_drops_with_no_place_tie_for_last(places, end):
    assert places(f"Place,Player,Status\n1,Ann Ash,\n2,Bo Birch,\n{end}\n") == LAST_TWO


@pytest.mark.parametrize(
    ("header", "no", "yes"),
    [("Dropped", "no", "R3"), ("Active", "yes", "no"), ("Info", "paid", "drop")],
)
def test_a_marked_drop_never_takes_the_place_above(places, header, no, yes):
    text = f"Place,Player,{header}\n1,Ann Ash,{no}\n,Di Dunn,{yes}\n2,Bo Birch,\n3,Cy Cole,{yes}\n"
    assert places(text) == IN_ORDER


@pytest.mark.parametrize(
    "row",
    [
        "2,BYE,",
        "2,*Bye 1*,",
        "2,Ringer,",
        "2,spielfrei,",
        "2,Bo Birch (ringer),",
        "2,Bo Birch,No show",
        "DNS,Bo Birch,",
        "999,Bo Birch,",
        "unranked,Bo Birch,",
        ",Bye,",
        "2,Bo Birch (no-show),",
    ],
)
def test_placeholders_no_shows_and_the_unranked_are_taken_out(places, row):
    assert places(f"Place,Player,Notes\n1,Ann Ash,\n{row}\n3,Cy Cole,\n4,Di Dunn,\n") == WITHOUT_BO


@pytest.mark.parametrize(
    "name",
    [
        "Anna Bye",
        "Bye Olsen",
        "Tom Ringer",
        "[TAG] Ace",
        "Ace (UK)",
        "Ace (NC)",
        "*Ace*",
        "Drop Bear",
        "Mic DROP",
        "Salt & Pepper",
        "AC/DC",
        "Total",
        "Ann Ash, Jr.",
        "NA",
        "None",
        "007",
        "<b>Ace</b>",
        "DQ",
        "Player",
    ],
)
def test_an_odd_name_is_still_a_name(places, name):
    assert places(with_places(1, 2, 3, 4).replace("Di Dunn", f'"{name}"')).endswith(f"; 4 {name}")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bye, Anna", "Anna Bye"),
        ("Ash,Ann", "Ann Ash"),
        ("Ash, Al, Jr.", "Al Ash Jr."),
        ("Ash, Ann (drop)", "Ann Ash"),
        ("van der Berg, Jan  Piet", "Jan Piet van der Berg"),
        ("Ash, Ann, Dr.", "Ann Ash"),
    ],
)
def test_the_given_name_comes_first_and_the_typed_one_is_kept(read, typed, name):
    rows = read(f'Place,Player\n1,"{typed}"\n2,Bo Birch\n').rows
    assert rows.select("player", "typed_name").row(0) == (name, typed)


@pytest.mark.parametrize(
    ("header", "scores", "expected"),
    [
        ("Points", "9|6|6|-1", TIED),
        ("Punkte", "9,5|6,25|6,25|0,5", TIED),
        ("Score", "1,250|980|980|12", TIED),
        ("Punkte", "1.250|980|980|12", TIED),
        ("Pts", "3½|2|2.0|½", TIED),
        ("Record", "3-0|2-1|2-1|0-3", TIED),
        ("Record", "3-0-0|2-0-1|2-1-0|0-3-0", IN_ORDER),
        ("W-D-L", "3-0-0|2-1-0|2-0-1|0-0-3", IN_ORDER),
        ("Result", "3-0|2-1|2-1|0-3", TIED),
        ("W;L;D", "3;0;0|2;0;1|2;1;0|0;3;0", IN_ORDER),
        ("Points;SoS", "9;1|6;2|6;1,5|0;3", IN_ORDER),
        ("Wins;Battle Points", "3;200|2;290|2;250|0;260", IN_ORDER),
        ("VP;TP", "50;9|90;6|90;6|70;0", TIED),
        ("R1;R2;Total", "1;8;9|5;1;6|2;4;6|3;0;3", TIED),
        ("Points", "9|6|drop|DQ", LAST_TWO),
    ],
)
def test_without_places_scores_decide_and_a_note_says_so(read, places, header, scores, expected):
    rows = [
        f"{n};{s}" for n, s in zip(lines("", "{name}").split("\n"), scores.split("|"), strict=False)
    ]
    text = "\n".join([f"Name;{header}", *rows])
    assert places(text) == expected
    assert "derived" in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("header", "cut"),
    [
        ("Top cut", "2|1|-|"),
        ("Final place", "2|1||"),
        ("Place after cut", "2|1||"),
        ("Playoffs", "Finalist|Winner|0|0"),
    ],
)
def test_a_top_cut_outranks_the_swiss_rank(places, header, cut):
    names = ["Bo Birch", "Ann Ash", "Cy Cole", "Di Dunn"]
    rows = [f"{n + 1},{names[n]},{finish}" for n, finish in enumerate(cut.split("|"))]
    assert places("\n".join([f"Rank,Name,{header}", *rows])) == IN_ORDER


@pytest.mark.parametrize("column", ["Club", "ID", "Player ID"])
def test_a_club_or_id_tells_namesakes_apart(read, column):
    a, b = ("Rooks", "Pawns") if column == "Club" else (1, 2)
    rows = read(f"Place,Player,{column}\n1,Ann Ash,{a}\n2,Ann Ash,{b}\n").rows
    assert rows.select("club", "external_id").n_unique() == 2


@pytest.mark.parametrize(
    ("column", "pattern", "first"),
    [
        ("FIDE ID", "99{seed}", "fide:993"),
        ("player_id", "pa{seed}", "pa3"),
        ("Member no", "{seed}", "3"),
        ("Player ID", "{seed}", None),
        ("ID", "70{seed}", None),
        ("User ID", "{given}@example.org", None),
    ],
)
def test_only_a_lasting_id_is_kept(read, column, pattern, first):
    rows = read(lines(f"Place,Player,{column}", "{n},{name}," + pattern)).rows
    assert rows["external_id"][0] == first


def test_columns_that_are_not_needed_never_leave_the_reader(read):
    reading = read(
        lines(
            "Place,Player,Email,Phone",
            "{n},{name},{given}@example.org,555-010{n}",
            "TO:,ed@example.org",
        )
    )
    everything = f"{reading.rows.rows()} {reading.notes}"
    assert "example.org" not in everything
    assert "555-01" not in everything
