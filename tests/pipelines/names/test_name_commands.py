import duckdb
import pytest

from pipelines.steps import commit


def test_merge_then_undo_gives_the_same_ratings_as_before(load, cli, ladder):
    load(["Matt Cox"], ["Matthew Cox"])
    before = cli("show", "--csv").out
    ids = [row["player_id"] for row in cli("show", "--csv").rows if "Cox" in row["player"]]

    assert cli("names", "merge", "cox, matt", "Matthew Cox").code == 0
    assert ladder() == [("Matt Cox", 2)]
    assert [len(cli("results", "--player", link, "--csv").rows) for link in ids] == [2, 2]
    assert cli("log", "--csv").rows[-1]["kind"] == "merge"

    assert cli("undo").code == 0
    assert cli("show", "--csv").out == before


def test_merging_two_who_met_is_refused_naming_the_event(load, cli):
    load(["Jon Marsh"], ["Jon Marsh", "John Marsh"])
    refused = cli("names", "merge", "Jon Marsh", "John Marsh")
    assert refused.code == 1
    assert "both played in Open 2" in refused.err
    assert len(cli("log", "--csv").rows) == 1


def test_split_and_rename_take_effect_at_once_and_keep_the_link(load, cli, ladder):
    load(["Ann Lee"], ["Ann Lee"], ["Ann Lee"])
    link = cli("show", "--csv").rows[0]["player_id"]
    assert cli("names", "split", "Ann Lee", "--event", "open 1", "--to", "Anne Leigh").code == 0
    assert cli("names", "rename", "Ann Lee", "Ann Ross").code == 0
    assert ladder() == [("Ann Ross", 2), ("Anne Leigh", 1)]
    assert {row["player"] for row in cli("results", "--player", link, "--csv").rows} == {"Ann Ross"}
    assert cli("names", "split", "Ann Ross").code == 2


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (("merge", "Al Bo", "Cy Dee"), [("Al Bo", 3)]),
        (("split", "Al Bo", "--event", "Open 1"), [("Al Bo", 1), ("Al Bo", 1), ("Cy Dee", 1)]),
        (("split", "Al Bo", "--club", "York"), [("Al Bo", 1), ("Al Bo", 1), ("Cy Dee", 1)]),
    ],
)
def test_a_decision_repeated_after_a_crash_is_published_and_logged_once(
    load, cli, ladder, monkeypatch, command, expected
):
    load(["Al Bo"], [{"player": "Al Bo", "club": "York"}], ["Cy Dee"])

    def crash(_):
        raise OSError("the disk went away")

    with monkeypatch.context() as broken:
        broken.setattr(commit, "rate", crash)
        assert cli("names", *command).code == 1
    assert cli("names", *command).code == 0
    assert ladder() == expected
    assert len(cli("log", "--csv").rows) == 2


def published_content(league):
    """Every published byte, and the snapshot's tables too, since DuckDB compresses them."""
    files = [path for path in league.published.rglob("*") if path.is_file()]
    content = b"".join(path.name.encode() + path.read_bytes() for path in files)
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH '{league.snapshot}' AS published (READ_ONLY)")
        tables = connection.sql("SELECT table_name FROM duckdb_tables()").fetchall()
        for (table,) in tables:
            content += repr(connection.sql(f'FROM published."{table}"').fetchall()).encode()
    return content.lower()


def test_no_published_byte_holds_a_hidden_name_and_no_rating_moves(league, load, cli, ladder):
    load(["Zephyrine Quillfeather"], ["QUILLFEATHER, Zéphyrine"], ["Zeph Quillfeather"], ["Xyzzy"])
    cli("names", "merge", "Xyzzy", "Zephyrine Quillfeather")
    cli("names", "rename", "Xyzzy", "Zephyrine Plughwick")
    before = cli("show", "--csv").rows
    [link] = (row["player_id"] for row in before if row["player"] == "Zephyrine Plughwick")
    secrets = ["zeph", "phyrine", "quillfeather", "xyzzy", "plughwick", link]
    assert all(word.encode() in published_content(league) for word in secrets)

    hiding = cli("names", "hide", "xyzzy")
    assert 'perhaps the same person: "Zeph Quillfeather"' in hiding.err
    assert [r["rating"] for r in cli("show", "--csv").rows] == [r["rating"] for r in before]
    cli("names", "merge", "Zeph Quillfeather", "Xyzzy")
    load(["Plughwick Zephyrine"])
    cli("names", "split", "Xyzzy", "--event", "Open 1")

    assert ladder() == [("Hidden player", 1), ("Hidden player", 4)]
    content = published_content(league)
    for word in secrets:
        assert not any(word.encode(code) in content for code in ("utf-8", "utf-16-le")), word
    assert cli("results", "--player", "Xyzzy").code == 1

    assert len(cli("names", "list", "--hidden", "--csv").rows) == 2
    assert cli("names", "unhide", "Xyzzy").code == 0
    assert ("Zephyrine Plughwick", 4) in ladder()
