from hashlib import blake2b

from ladder.identity.decisions import Mention, Merge, Rename, Result, Split
from ladder.identity.identities import resolve
from ladder.rules.names import NameRules
from tests.ladder.identity.leagues import SECRET, apart, day, identify, merge, standings


def ids(rows, *decisions):
    """Each row's player id."""
    identities = identify(rows, *decisions)
    return identities.players["player_id"].gather(identities.player_no).to_list()


def followed(player_id, rows, *decisions):
    """The rows that a link leads to."""
    identities = identify(rows, *decisions)
    return (identities.player_no == dict(identities.links.rows())[player_id]).arg_true().to_list()


def test_the_derivation_of_ids_is_fixed_for_ever():
    def keyed(text):
        key = blake2b(SECRET).digest()
        return "p" + blake2b(text.encode(), key=key, digest_size=7).hexdigest()

    rows = standings(["Núñez, José", "Tom A. Hall Jr.", "李 明", "Al Bo @Leeds", "Al Bo @York #7"])
    texts = ["josenunez", "tom.ahall,jr", "李明", "albo", "Al Bo\x1fYork\x1f7\x1f"]
    assert ids(rows) == [keyed(text) for text in texts]


def test_ids_cannot_be_worked_out_without_the_secret():
    other = resolve(apart("Ann Lee"), [], NameRules(), b"another")
    assert set(other.links["player_id"]).isdisjoint(identify(apart("Ann Lee")).links["player_id"])


def test_later_spellings_and_renames_leave_the_id_alone():
    [ann] = ids(apart("Lee Ann"))
    renamed = Rename(Mention("Lee Ann"), "Annie", new_spelling=True)
    assert ids(apart("Lee Ann", "Ann Lee", "Ann Lee", "Annie"), renamed) == [ann] * 4


def test_a_link_survives_older_files_and_the_removal_of_its_spelling():
    [ann] = ids(apart("Lee Ann"))
    assert followed(ann, apart("Ann Lee", "Lee Ann")) == [0, 1]
    assert followed(ann, apart("Bo Birch", "ANN LEE")) == [1]


def test_both_links_survive_a_merge_and_the_removal_of_either_name():
    rows, merged = apart("Matt Cox", "Matthew Cox"), merge("Matt Cox", "Matthew Cox")
    for link in ids(rows):
        assert followed(link, rows, merged) == [0, 1]
        assert followed(link, rows.tail(1), merged) == [0]


def test_a_new_namesake_does_not_take_the_link():
    [ann] = ids(apart("Ann Lee @York"))
    assert followed(ann, standings(["Ann Lee @York"], ["Ann Lee @Bath", "Ann Lee @York"])) == [0, 2]
    [thomas] = ids(apart("Thomas Martin"))
    assert followed(thomas, standings(["Martin Thomas", "Thomas Martin"])) == [1]


def test_a_namesakes_link_survives_a_merge_or_the_loss_of_the_other():
    rows = apart("Ann Lee #1", "Ann Lee #2")
    second = ids(rows)[1]
    merged = Merge(Mention("Ann Lee", external_id="1"), Mention("Ann Lee", external_id="2"))
    assert followed(second, rows, merged) == [0, 1]
    assert followed(second, rows.tail(1)) == [0]


def test_the_link_stays_with_the_player_whose_first_result_is_split_off():
    rows = apart("Ann Lee", "Ann Lee")
    split = Split((Result("E0", day(0), Mention("Ann Lee")),), "split 1")
    assert followed(ids(rows)[0], rows, split) == [1]
