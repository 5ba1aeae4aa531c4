"""Files that are too large, too deep or damaged get a refusal, never a traceback."""

import io
import zipfile
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.errors import Refusal
from ladder.events import STANDINGS
from pipelines.readers import read_standings
from pipelines.readers.small_tables import read_table
from tests.pipelines.readers.builders import ROWS, SAMPLES, lines, ods, read_entry_list, xlsx

FILES = {
    path.name: path.read_bytes()
    for path in sorted(SAMPLES.iterdir())
    if not path.name.endswith((".expected.csv", ".reading.txt", ".refused.txt", ".gitattributes"))
}
FILES["sheet.ods"] = ods(ROWS)
FILES["page.html"] = lines(
    "<html><table><tr><th>Pos<th>Name", "<tr><td>{n}<td>{name}", "</table>"
).encode()
FILES["aligned.txt"] = lines("Pos  Name       Pts", "{n:<5}{name:<11}{points}").encode()
FILES["history.csv"] = lines(
    "event,date,rounds,place,player", "Cup {seed},14/3/2025,5,1,{name}"
).encode()

DAMAGE = st.lists(
    st.tuples(
        st.randoms(use_true_random=True),
        st.sampled_from([0, 1, 8, 10**6]),
        st.binary(max_size=3)
        | st.sampled_from([b'"', b",", b"\n", b"<", b"[", b"null", b"99999999999"]),
    ),
    min_size=1,
    max_size=3,
)


def repacked(content, change):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in old.namelist():
            part = old.read(name)
            archive.writestr(
                name, change(part) if name.endswith(("sheet1.xml", "content.xml")) else part
            )
    return new.getvalue()


def damaged(content, damage):
    for rng, lost, added in damage:
        at = rng.randrange(len(content) + 1)
        content = content[:at] + added + content[at + lost :]
    return content


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=10)
@given(damage=DAMAGE, inside=st.booleans())
def test_a_garbled_file_gives_standings_or_a_refusal(saved, name, damage, inside):
    content = FILES[name]
    if inside and content.startswith(b"PK"):
        content = repacked(content, lambda part: damaged(part, damage))
    else:
        content = damaged(content, damage)
    if reading := unless_refused(read_standings, saved(content, name)):
        rows = reading.rows
        assert rows.schema == STANDINGS
        assert rows["place"].min() == 1
        assert rows["place"].count() == rows["player"].count() == rows.height


@given(name=st.sampled_from(sorted(FILES)), damage=DAMAGE)
def test_a_garbled_file_gives_a_small_table_or_a_refusal(saved, name, damage):
    path = saved(damaged(FILES[name], damage), name)
    for read in (read_entry_list, partial(read_table, required=["player"])):
        table = unless_refused(read, path)
        assert table is None or not table["player"].has_nulls()


def unless_refused(read, path):
    try:
        return read(path)
    except Refusal as refusal:
        cause, _, remedy = str(refusal).partition("\n")
    assert cause.startswith(path.name)
    assert remedy
    return None


@pytest.mark.parametrize(
    ("name", "start", "size", "limit"),
    [
        ("big.csv", b"Place,Player\n", 2**30, "1 GB"),
        ("big.xlsx", b"PK\x03\x04", 20 * 2**20, "20 MB"),
        ("big.txt", b'{"a"', 20 * 2**20, "20 MB"),
    ],
)
def test_a_file_over_the_size_limit_is_refused(saved, name, start, size, limit):
    path = saved(start, name)
    with path.open("r+b") as file:
        file.truncate(size + 1)
    with pytest.raises(Refusal, match=limit):
        read_standings(path)


def test_a_workbook_that_unpacks_too_large_is_refused(refusal):
    with (
        zipfile.ZipFile(
            book := io.BytesIO(xlsx(ROWS)), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/more.xml", "w") as part,
    ):
        for _ in range(201):
            part.write(bytes(2**20))
    assert "200 MB" in str(refusal(book.getvalue()))


def test_a_small_workbook_with_a_vast_sheet_is_refused(refusal):
    assert "cells" in str(
        refusal(xlsx(ROWS, lambda book: book.active.cell(1_048_576, 16_384, "x")))
    )
    assert "cells" in str(refusal(ods(ROWS, repeat_last=10**9)))


def test_formatting_far_from_the_table_does_not_count(read):
    def format_corner(book):
        book.active.cell(1_048_576, 16_384).number_format = "0.00"

    assert read(xlsx(ROWS, format_corner)).rows.height == 4


def test_an_event_may_have_20000_players_and_no_more(read, refusal):
    text = "Place,Player\n" + "".join(f"{n},Player {n}\n" for n in range(1, 20_001))
    assert read(text).rows["place"].to_list() == list(range(1, 20_001))
    assert "20,000" in str(refusal(text + "20001,One More\n"))


def test_a_name_may_have_200_characters_and_no_more(read, refusal):
    assert read(f"Place,Player\n1,{'é' * 200}\n").rows["player"][0] == "é" * 200
    assert "200 characters" in str(refusal(f"Place,Player\n1,{'é' * 201}\n"))


@pytest.mark.parametrize("depth", [65, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}"), ("<a>", "</a>")])
def test_nesting_past_64_is_refused(refusal, opening, closing, depth):
    assert "64" in str(refusal(opening * depth + "1" + closing * depth))


def test_a_page_nested_without_end_is_refused(refusal):
    assert "nested" in str(refusal("<html>" + "<div>" * 5000 + "<table></table>"))


def test_xml_entities_are_refused(refusal):
    declaration = '<!DOCTYPE t [<!ENTITY a "aaaa">]>'
    assert "entities" in str(
        refusal(f'<?xml version="1.0"?>{declaration}<tournament>&a;</tournament>')
    )
    assert "entities" in str(
        refusal(repacked(xlsx(ROWS), lambda part: declaration.encode() + part))
    )


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "nothing.csv"):
        with pytest.raises(Refusal, match=path.name):
            read_standings(path)
