"""What the names, the alphabet, ratings and records say about a table that reads well."""

import pytest

from tests.pipelines.readers.builders import IN_ORDER, NAMES, lines

BY_ALPHABET = [f"Ann {letter}ash" for letter in "ABCDEFGHIJKLMNOP"]
MIXED = [BY_ALPHABET[n] for n in (3, 7, 0, 5, 2, 6, 1, 4)]
LEAGUE = frozenset(NAMES)


def table(header, names, more=lambda n: ""):
    return header + "".join(f"\n{n},{name}{more(n)}" for n, name in enumerate(names, 1))


def said(reading):
    return " ".join(reading.doubts)


@pytest.mark.parametrize("name", ["Ed Elm (1850)", "Ed Elm 1850", "12 Ed Elm", "Ed [Otters] Elm"])
def test_digits_or_brackets_left_in_a_name_are_a_doubt_until_the_league_knows_it(read, name):
    text = table("Place,Player", [*NAMES, name])
    assert "brackets are left in" in said(read(text))
    assert read(text, known_names=frozenset({name})).doubts == ()


def test_a_handle_may_have_digits(read):
    assert read(table("Place,Player", ["Ace99", "Moth 99", "4ce"])).doubts == ()


def test_places_that_follow_the_alphabet_are_a_doubt_unless_scores_bear_them_out(read):
    assert "follow the alphabet" in said(read(table("Rank,Name", BY_ALPHABET)))
    assert read(table("Rank,Name", [*BY_ALPHABET[1:], BY_ALPHABET[0]])).doubts == ()
    assert read(table("Rank,Name,Pts", BY_ALPHABET, lambda n: f",{20 - n}")).doubts == ()


def test_places_that_follow_a_rating_exactly_are_a_doubt_and_are_never_offered(read, refusal):
    by_rating = table("Rank,Name,Elo", MIXED, lambda n: f",{2000 - 10 * n}")
    assert 'follow "Elo" exactly' in said(read(by_rating))
    assert read(by_rating, columns={"place": "Rank"}).doubts == ()
    assert not hasattr(refusal(by_rating.replace("Rank", "No")), "choices")


def test_ranks_under_the_title_of_a_start_list_are_a_doubt(read):
    assert "its title says so" in said(read(table("Starting list\nRank,Name", NAMES)))


def test_the_leagues_players_show_which_column_holds_the_names(places, refusal):
    text = lines("Place,Beast,Wizard", "{n},Moth {surname},{name}")
    assert refusal(text).role == "player"
    assert places(text, known_names=LEAGUE) == IN_ORDER


def test_the_leagues_players_in_a_column_that_was_not_read_are_a_doubt(read):
    text = lines("Place,Name,Wizard", "{n},Moth {surname},{name}")
    assert 'players are under "Wizard"' in said(read(text, known_names=LEAGUE))


def test_known_names_with_more_words_are_a_doubt(read):
    text = lines("Place,Player", "{n},{name} Otters")
    assert read(text).doubts == ()
    assert '"Ann Ash Otters"' in said(read(text, known_names=LEAGUE))


def test_far_more_wins_than_losses_show_that_the_bottom_is_missing(read):
    text = table("Place,Player,Record", MIXED, lambda n: ",5-0" if n < 3 else ",4-1")
    assert "only the top" in said(read(text))
    assert read(text, field_size=64).doubts == ()


def test_points_that_a_crosstable_has_no_cells_for_show_the_same(read):
    def games(n):  # Each of the top four beat one of the next four, and won once elsewhere.
        met = (n + 3) % 8 + 1
        cells = [str(int(n < 5)) if other == met else "" for other in range(1, 9)]
        return f",{','.join(cells)},{1.5 if n < 5 else 0.5}"

    assert "only the top" in said(read(table("Rank,Name,1,2,3,4,5,6,7,8,Score", MIXED, games)))


def test_standings_at_an_early_round_are_a_doubt_until_the_rounds_are_given(read):
    text = table("Standing at round 2\nPos,Name,Pts", BY_ALPHABET, lambda n: f",{2 - n // 6}")
    assert "may be unfinished" in said(read(text))
    assert read(text, rounds=2).doubts == ()
