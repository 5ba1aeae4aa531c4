"""A reading is known or guessed, and accounts for its file."""

import pytest
from pydantic import TypeAdapter

from pipelines.readers import ReadOptions
from tests.pipelines.readers.builders import ROWS, lines, xlsx

PLAIN = lines("Place,Player,Points", "{n},{name},{points}")
NUMBERED = lines("#,Player,Points", "{n},{name},{points}")
GAMES = "Round,Player 1,Player 2,Result\n1,Ann Ash,Bo Birch,1-0\n2,Bo Birch,Ann Ash,0-1\n"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        lines("Spring Cup\n\nRANK;NAME", "{n};{name}\n", "Total;4"),
        lines("No,Pos,First name,Surname,Seed", "{n},{n},{given},{surname},{seed}"),
        xlsx({"Results": ROWS, "About": [["Date", "2025-03-08"]]}),
    ],
)
def test_one_plain_table_with_known_headers_is_known(read, content):
    assert read(content).guesses == ()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (NUMBERED, "No column is headed Place"),
        (lines("Place,Wizard", "{n},{name}"), "No column is headed Player"),
        (lines("Player,Points", "{name},{points}"), 'worked out from "Points"'),
        (lines("", "{n},{name}"), "no header"),
        (lines("", "{n}. {name}"), "a list"),
        (lines("Place,Player,Zeta", "{n},{name},{seed}"), '"Zeta" could hold the places'),
        (lines("Place,Real name,Player", "{n},{name},{given}x"), "could hold the names"),
        (xlsx({"Final results": ROWS, "Saturday": ROWS[:4]}), "several tables"),
        (GAMES, "lists games"),
        ("Place,Player\n1,Ann Ash\n2,Bo Birch\n,Cy Cole\n", "no place"),
        ("Place,Player,Wins\n1,Ann Ash,3\n,Bo Birch,3\n2,Cy Cole,1\n", "no place"),
    ],
)
def test_anything_else_is_guessed_and_says_why(read, content, reason):
    reading = read(content)
    assert reason in " ".join(reading.guesses)
    assert reading.layout_key


def test_divisions_that_a_score_puts_in_one_order_are_a_guess(read):
    rows = "1,Ann Ash,A,9\n2,Cy Cole,A,3\n1,Bo Birch,B,6\n2,Di Dunn,B,0\n"
    assert read(f"Place,Player,Division,Points\n{rows}", division="all").guesses


def test_a_column_that_the_maintainer_named_is_no_guess(read):
    assert read(NUMBERED, columns={"place": "#"}).guesses == ()


def test_files_of_one_layout_share_a_key(read):
    key = read(NUMBERED).layout_key
    assert read("Cup\n#;PLAYER;Points\n1;Ed Elm;9\n2;Flo Fir;3\n3;Gus Gum;1\n").layout_key == key
    assert read(NUMBERED.replace("Points", "Score")).layout_key != key
    assert read(NUMBERED, columns={"place": ""}).layout_key != key
    assert read(xlsx([line.split(",") for line in NUMBERED.splitlines()])).layout_key != key


def test_every_row_that_gave_no_result_is_listed(read):
    reading = read(PLAIN + "5,Bye,0\n\n,Total,30\n")
    assert reading.left_out == ((6, "5,Bye,0"), (8, ",Total,30"))


def test_the_first_and_last_results_come_with_their_own_lines(read):
    reading = read("".join(f"{n}) Ann {letter}sh\n" for n, letter in enumerate("ABCDEFGH", 1)))
    assert sorted(reading.own_lines) == [1, 2, 3, 6, 7, 8]
    assert reading.own_lines[8] == "8) Ann Hsh"


def test_the_leagues_names_are_neither_compared_nor_stored():
    options = ReadOptions(known_names=frozenset({"Ann Ash"}))
    assert options == ReadOptions()
    assert b"Ann" not in TypeAdapter(ReadOptions).dump_json(options)
