import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.identity.decisions import Distinct, Hide, Mention, Merge, Rename, Result, Split
from tests.ladder.identity.leagues import (
    apart,
    asked,
    day,
    identify,
    merge,
    people,
    questions,
    standings,
)

FIELD = ["Ada Ash", "Bo Birch", "Cy Cedar", "Di Dogwood", "Ed Elm", "Flo Fir"]


def with_ids(names, ids):
    return [f"{name} #{number}" for name, number in zip(names, ids, strict=False)]


def test_two_word_orders_that_met_are_two_people_everywhere():
    rows = standings(
        ["Thomas Martin"],
        ["Martin Thomas"],
        ["Thomas Martin", "Martin Thomas"],
        ["THOMAS MARTIN"],
        ["Thomas, Martin"],
    )
    assert people(rows) == "ababab"
    assert asked(rows) == []


def test_changing_or_omitting_a_club_leaves_one_player():
    assert people(apart("Ann Lee @Leeds", "Ann Lee", "Ann Lee @York")) == "aaa"


def test_clubs_that_met_tell_namesakes_apart_at_every_event():
    rows = standings(["Ann Lee @York"], ["Ann Lee @Leeds", "Ann Lee @York"], ["Lee, Ann @LEEDS"])
    assert people(rows) == "abab"


def test_two_clubs_on_one_day_are_two_people_unless_in_one_region():
    events = ["Ann Lee @Leeds"], ["Ann Lee @York"]
    assert people(standings(*events, dates=[0, 0])) == "ab"
    assert people(standings(*events, dates=[0, 0], regions=["North", "north"])) == "aa"


def test_a_result_that_fits_either_namesake_is_asked_about():
    rows = standings(["Ann Lee @Leeds", "Ann Lee @York"], ["Ann Lee"])
    assert people(rows) == "abc"
    assert asked(rows) == [("Ann Lee", "Ann Lee", "same name")] * 2
    assert people(rows, Merge(Mention("Ann Lee"), Mention("Ann Lee", "York"))) == "abb"


def test_not_being_one_namesake_does_not_make_somebody_the_other():
    rows = standings(["Ann Lee @Leeds", "Ann Lee @York"], ["Ann Lee"])
    assert people(rows, Distinct(Mention("Ann Lee"), Mention("Ann Lee", "York"))) == "abc"


def test_ids_tell_namesakes_apart_with_no_question():
    rows = standings(["Ann Lee #1"], ["Ann Lee #2"], ["ann lee #2", "Ann Lee #1"])
    assert people(rows) == "abba"
    assert people(apart("Ann Lee #1", "Ann Lee #2")) == "ab"
    assert asked(apart("Ann Lee #1", "Ann Lee #2")) == []


def test_omitting_an_id_or_using_another_platforms_leaves_one_player():
    assert people(apart("Ann Lee #bcp:71", "Ann Lee", "Ann Lee #startgg:5")) == "aaa"


def test_a_lasting_id_follows_a_change_of_name():
    assert people(apart("Jane Doe #482113", "Jane Rivers #482113")) == "aa"


def test_a_short_id_shared_by_two_names_is_only_a_question():
    rows = apart("Jane Doe #7", "Bob Rivers #7")
    assert people(rows) == "ab"
    assert asked(rows) == [("Bob Rivers", "Jane Doe", "same id")]


def test_numbers_given_out_at_each_event_neither_join_nor_split():
    for first in (1, 1001):
        rows = standings(*(with_ids(FIELD[n:] + FIELD[:n], range(first, 2000)) for n in range(3)))
        assert people(rows) == "abcdef" + "bcdefa" + "cdefab"
        assert asked(rows) == []


def test_codes_that_are_new_at_each_event_split_nobody():
    rows = standings(with_ids(FIELD, range(51000, 52000)), with_ids(FIELD, range(73000, 74000)))
    assert people(rows) == "abcdef" * 2


def test_even_a_passing_number_separates_two_rows_of_its_event():
    rows = standings(with_ids(FIELD, range(1, 9)), with_ids(["Jo Oak"] * 2 + FIELD, range(1, 9)))
    assert people(rows) == "abcdef" + "gh" + "abcdef"


def test_placeholder_ids_join_nobody():
    assert people(apart("Ada Ash #none", "Bo Birch #none")) == "ab"
    assert people(apart(*with_ids(FIELD, [99999] * 6))) == "abcdef"


def test_our_own_player_ids_choose_among_namesakes():
    meeting = ["Ann Lee @Leeds", "Ann Lee @York"]
    before = identify(standings(meeting))
    leeds, york = before.players["player_id"].gather(before.player_no)
    rows = standings(meeting, [f"Ann Lee #{york}"], [f"Ann Lee #{york}", f"Lee Ann #{leeds}"])
    assert people(rows) == "abbba"


def test_our_own_id_beside_a_strangers_name_is_only_a_question():
    ann = identify(apart("Ann Lee")).players["player_id"][0]
    rows = apart("Ann Lee", f"Bo Birch #{ann}")
    assert people(rows) == "ab"
    assert asked(rows) == [("Ann Lee", "Bo Birch", "same id")]


def test_rows_that_nothing_separates_are_still_two_people():
    assert people(standings(["Ann Lee", "ann lee"])) == "ab"


def test_a_merge_gives_way_when_both_names_later_meet():
    rows = standings(["Matt Cox"], ["Matthew Cox"], ["Matt Cox", "Matthew Cox"])
    merged = merge("Matt Cox", "Matthew Cox")
    assert people(rows, merged) == "abab"
    assert asked(rows, merged) == [
        ("Matt Cox", "Matthew Cox", "merged, but both played in one event")
    ]
    assert asked(rows, merged, Distinct(merged.a, merged.b)) == []


def test_the_later_of_two_contrary_decisions_counts():
    rows, merged = apart("Matt Cox", "Matthew Cox"), merge("Matt Cox", "Matthew Cox")
    assert people(rows, merged, Distinct(merged.a, merged.b)) == "ab"
    assert people(rows, Distinct(merged.a, merged.b), merged) == "aa"


def test_merges_chain_through_a_name_that_is_no_longer_stored():
    assert people(apart("Al", "Cy"), merge("Al", "Bo"), merge("Bo", "Cy")) == "aa"


def test_a_decision_about_a_removed_namesake_does_not_pass_to_the_other():
    merged = Merge(Mention("Ann Lee", external_id="1"), Mention("Sparky"))
    assert people(apart("Ann Lee #2", "Sparky"), merged) == "ab"


def test_nicknames_merge_only_on_request_and_only_where_unambiguous():
    rows = apart("Matt Cox", "Matthew Cox", "Chris Day", "Christopher Day", "Christine Day")
    assert people(rows) == "abcde"
    assert people(rows, merge_nicknames=True) == "aabcd"
    refused = Distinct(Mention("Matt Cox"), Mention("Matthew Cox"))
    assert people(rows, refused, merge_nicknames=True) == "abcde"
    assert people(standings(["Matt Cox", "Matthew Cox"]), merge_nicknames=True) == "ab"


NAMES = st.sampled_from(["Al Bo", "Bo Al", "AL BO", "Bo, Al", "Alan Bo", "Cy Dee"])
MENTIONS = st.builds(
    Mention, NAMES, st.sampled_from([None, "X", "Y"]), st.sampled_from([None, None, "1", "4711"])
)
RESULTS = st.integers(0, 3).flatmap(
    lambda n: st.tuples(st.builds(Result, st.just(f"E{n}"), st.just(day(n // 2)), MENTIONS))
)
DECISIONS = st.one_of(
    st.builds(Merge, MENTIONS, MENTIONS),
    st.builds(Distinct, MENTIONS, MENTIONS),
    st.builds(Split, RESULTS, st.sampled_from(["split 1", "split 2"]), st.none() | MENTIONS),
    st.builds(Rename, MENTIONS, NAMES, st.booleans()),
    st.builds(Hide, st.tuples(MENTIONS)),
)


@settings(max_examples=15)
@given(
    st.lists(st.lists(MENTIONS, min_size=1, max_size=4), min_size=2, max_size=5),
    st.lists(DECISIONS, max_size=4),
    st.integers(0, 99),
)
def test_load_order_never_matters_and_nobody_plays_an_event_twice(events, decisions, seed):
    typed = [[f"{m.name} @{m.club or ''} #{m.external_id or ''}" for m in e] for e in events]
    rows = standings(*typed, dates=[0, 0, 1, 1, 2]).with_row_index("n")
    shuffled = rows.sample(fraction=1, shuffle=True, seed=seed)
    first, second = identify(rows, *decisions), identify(shuffled, *decisions)

    assert second.player_no.equals(first.player_no.gather(shuffled["n"]))
    assert second.players.equals(first.players)
    assert questions(shuffled, *decisions).equals(questions(rows, *decisions))
    assert not pl.DataFrame([rows["event"], first.player_no]).is_duplicated().any()
    assert first.players["player_no"].to_list() == list(range(first.player_no.n_unique()))
    assert first.links["player_id"].is_unique().all()
