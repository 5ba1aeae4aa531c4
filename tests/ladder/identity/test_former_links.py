import polars as pl
import pytest

from ladder.identity.identities import resolve
from ladder.identity.past import Past
from ladder.identity.splits import Selection, split
from ladder.rules.names import NameRules
from tests.ladder.identity.leagues import SECRET, apart, directory, identify, standings


def ids(identities):
    """The id that each row's player goes by."""
    return identities.players["player_id"].gather(identities.player_no).to_list()


def led_to(identities, player_id):
    """The rows of the player to whom a link leads."""
    player = identities.links.filter(player_id=player_id)["player_no"].implode()
    return identities.player_no.is_in(player).arg_true().to_list()


def without(rows, number):
    """The league after an edit took one row out of its event."""
    replaced = rows.filter(event=rows["event"][number]).rename({"player": "name"})
    past = Past(replaced.select("name", "club", "external_id", "date"))
    return resolve(rows.filter(pl.int_range(pl.len()) != number), [], NameRules(), SECRET, past)


@pytest.mark.parametrize("to", [None, "Bea Ross"])
def test_after_a_split_is_undone_both_links_lead_to_the_one_player(to):
    rows = apart("Ann Lee", "Ann Lee")
    players = directory(rows)
    made = split(players, players.find("Ann Lee"), Selection(events=("E1",)), to).decisions
    undone = resolve(rows, [], NameRules(), SECRET, Past(undone=made))
    assert [led_to(undone, link) for link in ids(identify(rows, *made))] == [[0, 1], [0, 1]]
    assert ids(undone) == ids(identify(rows))


def test_a_link_survives_the_removal_of_the_only_result_under_its_spelling():
    rows = apart("Jane Doe #482113", "Jane Rivers #482113")
    assert led_to(without(rows, 0), ids(identify(rows))[0]) == [0]


def test_losing_their_first_result_does_not_pass_a_link_to_a_namesake():
    rows = apart("Al Bo #1111", "Al Bo #2222", "Al Bo #1111")
    assert ids(without(rows, 0)) == ids(identify(rows))[1:]


def test_a_link_survives_when_two_spellings_no_longer_meet():
    rows = standings(["Thomas Martin", "Martin Thomas"], ["Martin Thomas"], ["Thomas Martin"])
    assert led_to(without(rows, 0), ids(identify(rows))[0]) == [0, 1, 2]
    assert led_to(without(rows, 0), ids(identify(rows))[1]) == [0, 1, 2]


def test_the_link_of_a_player_who_has_gone_leads_to_nobody_else():
    rows = apart("Al Bo #1111", "Al Bo #2222")
    assert led_to(without(rows, 1), ids(identify(rows))[1]) == []
