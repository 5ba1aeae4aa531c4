import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.identity.keys import plain_key, search_key
from ladder.identity.spellings import tidy_labels
from tests.ladder.identity.leagues import apart, identify, people

PLAINLY_EQUAL = [
    ("Ann Lee", "ANN  LEE "),
    ("Ann Lee", "Ann\u00a0Lee\u200b"),
    ("Yi Fan Zhou", "Yifan Zhou"),
    ("José Núñez", "Jose Nunez"),
    ("José Núñez", "Jose\u0301 Nu\u0301n\u0303ez"),
    ("José Núñez", "JosÃ© NÃºÃ±ez"),
    ("Иван", "Ð˜Ð²Ð°Ð½"),
    ("Łukasz Sørensen", "Lukasz Sorensen"),
    ("Strauß", "STRAUSS"),
    ("İsmail Işık", "ISMAIL ISIK"),
    ("Đặng Thảo", "Dang Thao"),
    ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
    ("Фёдор", "федор"),
    ("أحمد", "احمد"),
    ("שָׁלוֹם", "שלום"),
    ("山田 太郎", "山田太郎"),
    ("ｶﾞｸ", "ガク"),
    ("Ａｎｎ", "Ann"),
    ("❤️", "❤"),
]
SAFELY_EQUAL = [
    ("Ann Lee", "Lee, Ann"),
    ("Ann Lee", "Lee Ann"),
    ("Yi Fan Zhou", "Zhou Yifan"),
    ("Sean O'Neil", "Sean O Neil"),
    ("Sean O’Neil", "ONeil, Sean"),
    ("A.J. Cook", "AJ Cook"),
    ("Jean-Luc Roy", "Roy Jean Luc"),
    ("Tom Hall Jr", "Hall, Tom, Jr."),
    ("Tom Hall Jnr", "Hall Jr., Tom"),
    ("dark_lord", "DarkLord"),
    ("山田 太郎", "太郎 山田"),
]
DIFFERENT = [
    ("李明", "黎明"),
    ("김민준", "김민주"),
    ("がく", "かく"),
    ("राम", "रमा"),
    ("सुनील", "सनील"),
    ("นิด", "นุด"),
    ("Андрей", "Андреи"),
    ("🐉", "🐺"),
    ("Ann 🐉", "Ann 🐺"),
    (":)", ":("),
    ("???", "!!!"),
    ("-", "--"),
    ("Player 1", "Player 2"),
    ("Player 1 2", "Player 12"),
    ("Player 1 2", "Player 2 1"),
    ("Player 1.2", "Player 12"),
    ("1a2b", "a1b2"),
    ("Tom Hall", "Tom Hall Jr"),
    ("Tom Hall Sr", "Tom Hall Jr"),
    ("Tom Hall II", "Tom Hall III"),
    ("JR Hall", "Hall Jr"),
    ("Eric A.", "Erica"),
    ("Paul A Cook", "Paula Cook"),
    ("Robert O", "Roberto"),
    ("Amy", "Mya"),
    ("Ji-min Park", "Min-ji Park"),
    ("José García López", "José López García"),
]


@pytest.mark.parametrize("pair", PLAINLY_EQUAL)
def test_case_accents_spacing_and_mojibake_make_no_difference(pair):
    assert plain_key(pl.Series(pair)).n_unique() == 1
    assert people(apart(*pair)) == "aa"


@pytest.mark.parametrize("pair", SAFELY_EQUAL)
def test_punctuation_and_word_order_join_but_are_not_listing_twice(pair):
    assert plain_key(pl.Series(pair)).n_unique() == 2
    assert people(apart(*pair)) == "aa"


@pytest.mark.parametrize("pair", DIFFERENT)
def test_different_names_stay_apart_in_any_script(pair):
    assert plain_key(pl.Series(pair)).n_unique() == search_key(pl.Series(pair)).n_unique() == 2
    assert people(apart(*pair)) == "ab"


def test_a_search_key_ignores_order_and_keeps_nulls():
    keys = search_key(pl.Series(["Lee, Ann", None, "ANN LEE", "Lee Ann"])).to_list()
    assert keys == ["annlee", None, "annlee", "annlee"]


@settings(max_examples=15)
@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), min_size=1, max_size=6))
def test_any_text_is_a_name_with_an_id_of_its_own(names):
    identities = identify(apart(*names))
    assert identities.player_no.null_count() == 0
    assert identities.players["player_id"].n_unique() == identities.player_no.n_unique()


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [
        (["ANN LEE", "ANN LEE", "ann lee", "Ann Lee"], "Ann Lee"),
        (["Ann lee", "Ann lee", "Ann LEE", "Ann Lee"], "Ann Lee"),
        (["Jose Nunez", "Jose Nunez", "José Núñez"], "José Núñez"),
        (["Lee, Ann", "Lee, Ann", "Ann Lee"], "Ann Lee"),
        (["Lee Ann", "Lee Ann", "Ann Lee"], "Lee Ann"),
        (["Jan de Vries", "Jan de Vries", "Jan De Vries"], "Jan de Vries"),
        (["Yi Fan Zhou", "Yi Fan Zhou", "YiF an Zhou"], "Yi Fan Zhou"),
        ([" JosÃ©  Ruiz"], "José Ruiz"),
    ],
)
def test_the_best_written_common_spelling_is_shown(spellings, shown):
    assert identify(apart(*spellings)).players["player"].to_list() == [shown]


def test_labels_are_tidied_like_names():
    labels = pl.Series(["dark elves", "Dark Elves", "Elves, Dark", None, " ", "ID", "ID", "Id"])
    assert tidy_labels(labels).to_list() == ["Dark Elves"] * 3 + [None, None] + ["ID"] * 3
