"""Reading a name and bytes, and asking what a file offers."""

import pytest

from ladder.errors import Refusal
from pipelines.readers import ReadOptions
from pipelines.readers.entry_lists import entry_list_in
from pipelines.readers.reading import Offers
from pipelines.readers.small_tables import table_in
from pipelines.readers.standings import offers_in, standings_in
from tests.pipelines.readers.builders import IN_ORDER, NAMES, ROWS, lines, xlsx

HALLS = [["Place", "Player", "Division"], [1, "Ed Elm", "East"], [2, "Flo Fir", "East"]]
HALLS += [[*row, "West"] for row in ROWS[1:]]


def test_bytes_are_read_under_their_name():
    content = xlsx(ROWS)
    assert standings_in("2025-03-08 Cup.xlsx", content).rows["event"].to_list() == ["Cup"] * 4
    assert tuple(entry_list_in("entries", content)["player"]) == NAMES
    assert table_in("t", content, ["place"], numbers=["place"])["place"].to_list() == [1, 2, 3, 4]


def test_bytes_have_the_limits_of_files():
    with pytest.raises(Refusal, match=r"^big\.json: too large"):
        standings_in("big.json", b" " * (20 * 2**20 + 1))


def test_a_file_that_is_refused_still_says_what_it_offers():
    content = xlsx({"Monday": ROWS, "Friday": HALLS})
    assert offers_in("cup.xlsx", content) == Offers(sheets=("Monday", "Friday"))
    assert offers_in("cup.xlsx", content, ReadOptions(sheet="Friday")) == Offers(
        ("Monday", "Friday"), ("East", "West", "all"), ("Place", "Player", "Division")
    )
    assert offers_in("cup.png", b"\x89PNG") == Offers()


@pytest.mark.parametrize("role", ["group", "division"])
def test_the_column_of_divisions_has_two_names(read, places, role):
    text = lines("Place,Player,Side", "{n},{name},A", "5,Ed Elm,B")
    assert places(text, columns={role: "Side"}, division="A") == IN_ORDER
    first = read(text, columns={role: "Side"})
    assert first.columns == {"group": "Side"}
    assert places(text, remembered={first.header_key: {role: "Side"}}, division="A") == IN_ORDER
