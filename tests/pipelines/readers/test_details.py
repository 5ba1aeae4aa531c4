"""An event's name, date, rounds and region."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.errors import Refusal
from pipelines.readers.reading import Ambiguous
from pipelines.readers.words.dates import parse_date
from tests.pipelines.readers.builders import lines

DAY = date(2025, 3, 14)
TABLE = lines("Place,Player", "{n},{name}")
HISTORY = """event,date,rounds,place,player
Spring,{0},5,1,Ann Ash
Spring,{0},5,2,Bo Birch
Spring,{0},5,3,Cy Cole
Autumn,{1},3,1,Bo Birch
Autumn,{1},3,2,Ann Ash
Autumn,{1},3,3,Cy Cole
"""
ISO_HISTORY = HISTORY.format("2025-03-14", "2025-09-20")


def details(reading):
    return reading.rows.select("event", "date", "rounds").unique(maintain_order=True).rows()


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-14",
        "2025/3/14",
        "2025.03.14",
        "20250314",
        "14/03/2025",
        "3/14/25",
        "14.03.2025",
        "14. 3. 2025",
        "14-03-2025",
        "14 March 2025",
        "14th of March, 2025",
        "Fri, Mar 14th 2025",
        "March 14, 2025",
        "14-Mar-25",
        "14MAR2025",
        "14. März 2025",
        "14 mars 2025",
        "14 de marzo de 2025",
        "14 maart 2025",
        "14 marca 2025",
        "14 марта 2025",
        "2025年3月14日",
        "2025-03-14T23:30:00-05:00",
        "3/14/2025 5:10:00 PM",
        "45730",
        "45730.0",
        "14-15 March 2025",
        "March 14–16, 2025",
        "14./15.03.2025",
        "14-15/03/2025",
        "2025/03/14 to 2025/03/16",
        "14 March - 2 April 2025",
        "March 14 - April 2, 2025",
        "Friday 14th & Saturday 15th March 2025",
    ],
)
def test_any_usual_spelling_gives_the_first_day(text):
    assert parse_date(text) == DAY


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)))
def test_a_written_date_reads_back(day):
    for spelling, order in (
        ("%d/%m/%Y", "day-first"),
        ("%m/%d/%y", "month-first"),
        ("%d %b %Y", "ask"),
    ):
        assert parse_date(day.strftime(spelling), order) == day


@pytest.mark.parametrize(
    "text", ["2025-02-30", "2025-14-03", "soon", "March 2025", "14 March", "2025", "31/31/2025"]
)
def test_what_is_not_a_whole_date_is_refused(text):
    with pytest.raises(Refusal, match="not a date"):
        parse_date(text)


def test_an_ambiguous_date_is_refused_by_name(refusal):
    question = refusal(HISTORY.format("03/04/2025", "05/06/2025"))
    assert isinstance(question, Ambiguous)
    assert "03/04/2025" in str(question)


@pytest.mark.parametrize(
    ("other", "setting", "month"),
    [
        ("25/06/2025", "ask", 4),
        ("06/25/2025", "ask", 3),
        ("05/06/2025", "month-first", 3),
        ("25/06/2025", "month-first", 4),
    ],
)
def test_other_dates_settle_a_date_and_otherwise_the_setting_does(read, other, setting, month):
    assert (
        read(HISTORY.format("03/04/2025", other), date_order=setting).rows["date"][0].month == month
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Event,Spring Open\nDate,14/03/2025\nRounds,5\n\n{TABLE}",
        f"Tournament: Spring Open\nDate: March 14, 2025\nNumber of rounds : 5\n{TABLE}",
        f"Turnier:,Spring Open,,Datum:,14.03.2025,Runden:,5\n{TABLE}",
        f"Event,Date,Rounds\nSpring Open,2025-03-14,5\n\n{TABLE}",
        f"Spring Open - 14 March 2025 - 5 rounds\n{TABLE}",
        f"Spring Open, 14 March 2025, 5 rounds\n{TABLE}",
        f"Spring Open final results\nFriday 14 March 2025 (5 rounds)\nExported 2025-04-01\n{TABLE}",
        f"# event: Spring Open\n# date: 2025-03-14\n# rounds: 5\n{TABLE}",
        f"{TABLE}\nEvent,Spring Open\nDate,2025-03-14\nRounds,5 Swiss + top 4",
        lines("Event: Spring Open\nDate: 14 March 2025\nRounds: 5\n", "{n}. {name}"),
        lines(
            "From: Ed\nDate: Mon, 17 Mar 2025 09:12:00 +0100\n"
            "Subject: Results of Spring Open, 14 March 2025, 5 rounds\n",
            "{n}. {name}",
        ),
        "Place,Player,,Event,Spring Open\n1,Ann Ash,,Date,2025-03-14\n"
        "2,Bo Birch,,Rounds,5\n3,Cy Cole\n",
        "event,date,rounds,place,player\nSpring Open,2025-03-14,5,1,Ann Ash\n"
        ",,,2,Bo Birch\n,,,3,Cy Cole\n",
    ],
)
def test_details_are_found_around_the_table(read, text):
    assert details(read(text)) == [("Spring Open", DAY, 5)]


@pytest.mark.parametrize(
    "name",
    [
        "2025-03-14 Spring Open 5 rounds.csv",
        "Spring_Open_2025-03-14_5_rounds.CSV",
        "2025-03-14-Spring-Open-5-rounds.csv",
        "Spring Open (5 rounds) 14 March 2025 results (1).txt",
    ],
)
@pytest.mark.parametrize("header", ["Place,Player", "Place,Player,Event,Date,Rounds"])
def test_a_file_name_can_carry_the_details(read, name, header):
    assert details(read(TABLE.replace("Place,Player", header), name)) == [("Spring Open", DAY, 5)]


@pytest.mark.parametrize("name", ["results.csv", "Spring Open.csv", "export_2025-03-14.csv"])
def test_any_other_file_name_gives_none(read, name):
    assert details(read(f"Final standings\n# Exported: 2025-03-14\n{TABLE}", name)) == [
        (None, None, None)
    ]


def test_flags_override_the_file_even_where_it_is_unreadable(read):
    text = lines("Region: South\nEvent,Date,Rounds,Place,Player", "Cup,03/04/2025,many,{n},{name}")
    reading = read(text, event="Spring Open", date="14 March 2025", rounds=5, region="North")
    assert details(reading) == [("Spring Open", DAY, 5)]
    assert set(reading.rows["region"]) == {"North"}


def test_flags_never_merge_the_events_of_a_history(refusal):
    assert "several events" in str(refusal(ISO_HISTORY, event="Cup", date="2025-03-14"))


def test_each_event_of_a_history_is_ranked_alone_however_rows_are_mixed(read):
    header, *rows = ISO_HISTORY.replace(
        "Spring,2025-03-14,5,2", "SPRING,14 Mar 2025,5,2"
    ).splitlines()
    reading = read("\n".join([header, *rows[::2], header, *rows[1::2]]))
    assert details(reading) == [("Spring", DAY, 5), ("Autumn", date(2025, 9, 20), 3)]
    assert reading.rows["place"].to_list() == [1, 2, 3, 1, 2, 3]


@pytest.mark.parametrize(
    "row",
    [
        ",2025-09-20,3,2,Ann Ash",
        "Autumn,,3,2,Ann Ash",
        "Autumn,soon,3,2,Ann Ash",
        "Autumn,2025-09-20,x,2,Ann Ash",
        "Autumn,2025-09-20,3,x,Ann Ash",
        "Autumn,2025-09-20,3,2,",
        "Autumn,2025-09-20",
        "Autumn,2025-09-20,2.5,2,Ann Ash",
    ],
)
@pytest.mark.parametrize("last", [False, True])
def test_a_bad_row_refuses_a_history_by_its_number(refusal, row, last):
    rows = ISO_HISTORY.splitlines()
    rows[5:] = [rows[6], row] if last else [row, rows[6]]
    assert f"row {7 if last else 6}:" in str(refusal("\n".join(rows)))


def test_a_region_that_differs_by_player_is_not_the_events(read):
    assert read(lines("Place,Player,Region", "{n},{name},North")).rows["region"][3] == "North"
    assert (
        read(lines("Place,Player,Region", "{n},{name},{surname}shire")).rows["region"].count() == 0
    )
