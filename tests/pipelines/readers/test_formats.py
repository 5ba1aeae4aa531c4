"""Workbooks, web pages and tournament programs' exports."""

import json
from datetime import date

import pytest

from pipelines.readers.reading import Ambiguous
from tests.pipelines.readers.builders import IN_ORDER, NAMES, ROWS, SAMPLES, TIED, lines, ods, xlsx

NOTES = [["Thanks for coming"], ["Event", "Spring Open"], ["Date", date(2025, 3, 14)]]
ENTRIES = [["Name", "Paid"], *([name, "yes"] for name in NAMES)]
OTHER = [["Place", "Player"], [1, "Ed Elm"], [2, "Flo Fir"]]
HTML_ROWS = lines(
    "<tr><th>Pos<th>Player</tr>",
    "<tr><td>{n}</td><td><a href=x>{given}</a>&nbsp;{surname}</td></tr>",
)


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def test_results_are_found_on_a_later_sheet_and_details_on_another(read, places):
    book = xlsx({"Info": NOTES, "Entries": ENTRIES, "Round 1": OTHER, "Empty": [], "Sheet5": ROWS})
    assert places(book, "cup.xlsx") == IN_ORDER
    assert read(book).rows.select("event", "date").row(0) == ("Spring Open", date(2025, 3, 14))


def test_two_sheets_of_standings_need_a_choice(places, refusal):
    book = xlsx({"Juniors": OTHER, "Open": ROWS})
    question = refusal(book)
    assert (question.role, question.choices) == ("sheet", ("Juniors", "Open"))
    assert places(book, sheet="open") == places(book, sheet="2") == IN_ORDER
    assert isinstance(refusal(book, sheet="Masters"), Ambiguous)


def test_a_hidden_sheet_is_passed_over(places):
    def hide(book):
        book["Old"].sheet_state = "hidden"
        book.active = 1

    assert places(xlsx({"Old": OTHER, "New": ROWS}, hide)) == IN_ORDER


def test_a_merged_place_belongs_to_each_of_its_rows(places):
    rows = [ROWS[0], ROWS[4], ROWS[2], ROWS[3], ROWS[1]]
    assert places(xlsx(rows, lambda book: book.active.merge_cells("A3:A4"))) == TIED


@pytest.mark.parametrize(
    "place",
    [
        "=RANK(E{row},$E$2:$E$5)",
        "=_xlfn.RANK.EQ(E{row},E:E,0)",
        "=IF(E{row}=E{above},A{above},ROW()-1)",
        '=COUNTIF(E$2:E$5,">"&E{row})+1',
    ],
)
def test_formulas_saved_without_values_are_worked_out(places, place):
    rows = [["Place", "Player", "R1", "R2", "Total", "Bonus"]]
    for row, (name, score) in enumerate(zip(NAMES, (9, 6, 6, 1), strict=True), 2):
        joined = '="{}"&" "&"{}"'.format(*name.split())
        rows.append(
            [
                place.format(row=row, above=row - 1),
                joined,
                score,
                1,
                f"=SUM(C{row}:D{row})",
                "=FOO(1)",
            ]
        )
    assert places(xlsx(rows)) == TIED


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("=VLOOKUP(B4,X:Y,2)", "formula"),
        ("=A4", "formula"),
        ("#N/A", "#N/A"),
        (date(2025, 3, 4), "dates"),
    ],
)
def test_a_place_that_the_workbook_lost_is_never_taken_for_a_blank(refusal, cell, cause):
    message = str(refusal(xlsx([*ROWS[:3], [cell, "Cy Cole"], ROWS[4]])))
    assert "row 4" in message
    assert cause in message


def test_text_pasted_into_one_column_is_read_as_text(places):
    assert places(xlsx([[f"{place};{name}"] for place, name in ROWS])) == IN_ORDER
    assert places(xlsx([[f"{place}. {name}"] for place, name in ROWS[1:]])) == IN_ORDER


def test_an_open_document_sheet_is_read(read, places):
    book = ods([["Date", date(2025, 3, 4)], [], *ROWS, []], repeat_last=1_000_000)
    assert places(book, "cup.ods") == IN_ORDER
    assert read(book).rows.select("row", "date").row(0) == (4, date(2025, 3, 4))


@pytest.mark.parametrize(
    "page",
    [
        f"<table>{HTML_ROWS}</table>",
        f"<!DOCTYPE html><table><tr><td>Home<td>About</table><script>'<table>'</script>"
        f"<table>{HTML_ROWS}</table>",
        f"<html><table><tr><td>Menu</td><td><table>{HTML_ROWS}</table></td></tr></table>",
        f"<html><table>{HTML_ROWS}</table><table>{HTML_ROWS}</table>",
        lines(
            "<table><tr><th>Rank<th colspan=2>Player<th>Pts",
            "<tr><td>{n}<td><img src=flag><td>{name}<td>{points}",
            "</table>",
        ),
        lines(
            "<table><tr><th>Rank<th>Player",
            "<tr><td>{n}<td>{name}<span hidden>x</span>",
            "</table>",
        ),
        lines("<table><tr><th>Rank<th>Player</table><table>", "<tr><td>{n}<td>{name}", "</table>"),
        lines("<table><tr><th>Rank<th>Player", "<tr><td>{n}<td>{name}<br>Skaven", "</table>"),
        lines(
            '<?xml version="1.0"?><standings>', '<player rank="{n}" name="{name}"/>', "</standings>"
        ),
        lines("<html><h1>Results</h1><ol>", "<li>{name}</li>", "</ol>"),
        lines("<html><table><tr><td>Menu</table><pre>Rank  Name", "{n}     {name}", "</pre>"),
        lines(
            '<?xml version="1.0"?><Workbook xmlns="urn:x"><Worksheet><Table>',
            "<Row><Cell><Data>{n}</Data></Cell><Cell><Data>{name}</Data></Cell></Row>",
            "</Table></Worksheet></Workbook>",
        ),
    ],
)
def test_a_saved_page_is_read_whatever_it_is_called(places, page):
    assert places(page, "export.xls") == IN_ORDER


def test_a_cell_that_spans_rows_is_a_tie(places):
    page = f"<table>{HTML_ROWS}</table>".replace("<td>2", "<td rowspan=2>2").replace(
        "<td>3</td>", ""
    )
    assert places(page) == TIED


@pytest.mark.parametrize(
    "shape",
    [
        lambda rows: json.dumps(rows),
        lambda rows: "\n".join(map(json.dumps, rows)),
        lambda rows: "// saved\n" + json.dumps({"standings": rows}).replace("}]", "},]"),
        lambda rows: json.dumps(
            {"results": [{"rank": r["place"], "user": {"name": r["player"]}} for r in rows]}
        ),
        lambda rows: json.dumps(
            [
                {"participant": {"final_rank": r["place"], "name": r["player"], "seed": 1}}
                for r in rows
            ]
        ),
        lambda rows: json.dumps([["place", "player"], *(list(r.values()) for r in rows)]),
    ],
)
def test_any_json_list_of_players_with_places_is_read(places, shape):
    assert places(shape([{"place": place, "player": name} for place, name in ROWS[1:]])) == IN_ORDER


def test_a_trf_without_ranks_is_ranked_by_points(read):
    text = "\n".join(
        f"{line[:85]}    {line[89:]}" if line[:3] == "001" else line
        for line in sample("fide.trf").splitlines()
    )
    assert read(text).rows["place"].to_list() == [1, 1, 1, 4, 4, 6, 7, 7, 7, 10, 10, 10, 13, 13]


def edited(name, change):
    data = json.loads(sample(name))
    change(data)
    return json.dumps(data)


def standings(data):
    return data["data"]["event"]["standings"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sample("fide.trf").replace("XXR 5", "XXR 7"), "unfinished"),
        (sample("fide.trf").replace("10 b =", "10 b  "), "unfinished"),
        (sample("fide.trf") + "013 Rooks    1 2\n", "team"),
        (sample("fide.trf").rsplit("001   14", 1)[0], "announces 14"),
        (
            edited(
                "nrtm_top_cut.json", lambda d: d["eliminationPlayers"][0].update(id=None, name=None)
            ),
            "unfinished",
        ),
        (edited("nrtm_top_cut.json", lambda d: d.update(rounds=d["rounds"][:2])), "unfinished"),
        (edited("startgg.json", lambda d: standings(d).update(pageInfo={"total": 40})), "one page"),
        (edited("startgg.json", lambda d: d["data"]["event"].update(state="ACTIVE")), "unfinished"),
        (
            edited(
                "startgg.json",
                lambda d: standings(d)["nodes"][0]["entrant"].update(participants=[{}, {}]),
            ),
            "doubles",
        ),
        (
            edited("bcp_players.json", lambda d: [p.pop("placing") for p in d["active"]]),
            "unfinished",
        ),
        (edited("bcp_players.json", lambda d: d["active"][1].pop("placing")), "no place"),
        (sample("pokemon.tdf").replace('id="9100548" place', 'id="1" place'), "not in its list"),
    ],
    ids=range(12),
)
def test_an_incomplete_export_is_refused(refusal, text, cause):
    assert cause in str(refusal(text))


def test_a_dropped_player_with_no_placing_is_last(places):
    text = edited("bcp_players.json", lambda d: d["active"][1].update(placing=None, dropped=True))
    assert places(text).endswith("16 Emeric Wrenfield")


def test_pokemon_age_divisions_need_a_choice(places, refusal):
    last_two = '<player id="9101096" place="11" />'
    text = sample("pokemon.tdf").replace(
        last_two, f'</pod><pod category="0" type="finished">{last_two}'
    )
    text = text.replace('place="11"', 'place="1"').replace('place="12"', 'place="2"')
    assert refusal(text).choices == ("Masters", "Juniors")
    assert places(text, division="juniors") == "1 Caspian Pennywhistle; 2 Leofric Hartwhistle"


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("fide.trf", "fide:99000104"),
        ("bcp_players.json", "bcp:u0057"),
        ("pokemon.tdf", "pokemon:9100548"),
        ("nrtm_top_cut.json", None),
        ("startgg.json", None),
        ("melee.csv", None),
    ],
)
def test_an_exports_id_is_kept_only_if_it_outlasts_the_event(read, name, first):
    assert read(sample(name)).rows["external_id"][0] == first
