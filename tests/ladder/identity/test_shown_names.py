import pytest

from ladder.errors import Refusal
from ladder.identity.answers import Answers
from ladder.identity.decisions import Mention, Rename, from_json, to_json
from ladder.identity.questions import with_names_if_same
from tests.ladder.identity.leagues import apart, directory, identify, merge, questions

NAME, TYPO = "Scott Mason", "Scott Masonn"


def merged(rows, a, b, keep=None, earlier=()):
    players = directory(rows, *earlier)
    answers = Answers(players)
    answers.same(players.find(a), players.find(b), keep)
    return [*earlier, *(from_json(to_json(each)) for each in answers.ruling().decisions)]


def shown(rows, decisions):
    return identify(rows, *decisions).players["player"].item()


@pytest.mark.parametrize("pair", [(NAME, TYPO), (TYPO, NAME)])
def test_the_name_on_the_ladder_stays_even_if_the_other_becomes_commoner(pair):
    decisions = merged(apart(NAME, TYPO), *pair)
    asked = with_names_if_same(questions(apart(NAME, TYPO)), identify(apart(NAME, TYPO)))
    assert asked["name_if_same"].item() == NAME
    assert shown(apart(NAME, TYPO), decisions) == NAME
    assert shown(apart(NAME, TYPO, TYPO, TYPO), decisions) == NAME


def test_a_slip_that_came_first_gives_way_to_a_name_with_more_results():
    rows = apart(TYPO, NAME, NAME)
    assert shown(rows, merged(rows, TYPO, NAME)) == NAME


def test_the_maintainer_may_pick_the_other_but_no_third():
    rows = apart(TYPO, NAME)
    assert shown(rows, merged(rows, TYPO, NAME, keep=NAME)) == NAME
    with pytest.raises(Refusal, match="The name to keep is"):
        merged(rows, TYPO, NAME, keep="Al Bo")


def test_of_two_chosen_names_that_of_the_established_player_stays():
    rows = apart(NAME, NAME, TYPO)
    renames = [Rename(Mention(NAME), "Scotty", True), Rename(Mention(TYPO), "S. M.", True)]
    assert shown(rows, merged(rows, TYPO, NAME, earlier=renames)) == "Scotty"


def test_a_merge_that_kept_no_name_shows_the_commonest_and_then_the_longest():
    assert shown(apart(NAME, TYPO), [merge(NAME, TYPO)]) == TYPO
