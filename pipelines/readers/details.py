"""Each row's event, date, rounds and region.

Flags come first, then columns, the export's own fields, labelled cells, the file's name and titles.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from ladder.identity.keys import plain_key
from pipelines.readers import dates, limits, titles
from pipelines.readers.columns import Columns
from pipelines.readers.exports.entrants import unfinished
from pipelines.readers.numerals import is_nothing, number_of
from pipelines.readers.players import labels, refuse_errors
from pipelines.readers.reading import ReadOptions
from pipelines.readers.report import Report, quote, quoted
from pipelines.readers.sheet import Line, coded, each, lines_of, per_value, share, tidy
from pipelines.readers.table import Table
from pipelines.readers.vocabulary import kind_of


@dataclass(frozen=True)
class Surroundings:
    """Text outside the players' rows: above the header, and below it or on other sheets."""

    above: Sequence[Line]
    elsewhere: Sequence[Line]


def details_beside(table: Table) -> tuple[list[Line], list[int]]:
    """A block of labels and values to the right of a table, and the columns that it takes."""
    for index in range(2, len(table.header) - 1):
        cells = [table.heading.cells[index], *table.sample(index)]
        kinds = [kind_of(cell) for cell in cells]
        if len(cells) < 12 and len(set(kinds) & set(titles.DETAILS)) > 1:
            lines = [table.heading, *lines_of(table.body.head(12))]
            return [Line(line.row, line.cells[index : index + 2]) for line in lines], [
                index,
                index + 1,
            ]
    return [], []


def with_details(
    rows: pl.DataFrame, columns: Columns, around: Surroundings, options: ReadOptions, report: Report
) -> pl.DataFrame:
    """Adds event, date, rounds, region and event_no."""
    flags = _flags(options, report)
    stated = _stated(columns, around, flags, report)
    cells = {}
    for detail in titles.DETAILS:
        index = columns.get(detail)
        if index is not None and rows[str(index)].count():
            if detail not in flags and detail != "region":
                refuse_errors(rows, index, columns, report)
            cells[detail] = rows[str(index)]
    _refuse_merging(cells, flags, report)
    for detail, text in (stated | flags).items():
        cells[detail] = coded(pl.Series([text])).new_from_index(0, rows.height)
    nothing = coded(pl.Series([None], dtype=pl.String)).new_from_index(0, rows.height)
    event = _filled_down(cells.get("event", nothing))
    event_key = per_value(event, lambda names: coded(plain_key(names)).to_physical())
    written = cells.get("date", nothing)
    day = _dates(_filled_down(written, event_key), rows["row"], around, options, report)
    rows = rows.with_columns(event=event, date=day, event_key=event_key)
    _refuse_gaps(rows, report)
    first_row = pl.col("row").first().over("event_key", "date")
    rows = rows.with_columns(event_no=first_row).drop("event_key")
    rounds = _rounds(
        _filled_down(cells.get("rounds", nothing), rows["event_no"]), rows["row"], report
    )
    rows = rows.with_columns(
        rounds=rounds, region=_regions(rows, cells.get("region"), columns, report)
    )
    _refuse_unfinished(rows, columns.table, around, report)
    return rows.with_columns(event=_event_names(rows, report))


def _flags(options: ReadOptions, report: Report) -> dict[str, str]:
    given = {
        d: str(v).encode(errors="replace").decode()
        for d in titles.DETAILS
        if (v := getattr(options, d)) is not None
    }
    flags = {detail: tidy(pl.Series([text]))[0] for detail, text in given.items()}
    if flags.get("date"):
        flags["date"] = dates.parse_date(flags["date"], options.date_order).isoformat()
    return {detail: text for detail, text in flags.items() if text}


def _stated(
    columns: Columns, around: Surroundings, flags: dict[str, str], report: Report
) -> dict[str, str]:
    own = {key: tidy(pl.Series([text]))[0] for key, text in columns.table.sheet.details.items()}
    elsewhere = titles.labelled(
        [line for line in around.elsewhere if kind_of("".join(line.filled[:1])) != "name"]
    )
    sources = {
        "the export": own,
        "a labelled cell": elsewhere | titles.labelled(around.above),
        "the file's name": titles.in_file_name(report.source),
        "the title": titles.in_titles(around.above),
    }
    stated: dict[str, str] = {}
    for source, found in sources.items():
        taken = {
            detail: text
            for detail, text in found.items()
            if text
            and not is_nothing(text)
            and detail not in stated | flags
            and columns.get(detail) is None
        }
        if taken:
            report.note(f"From {source}: {', '.join(f'{d} {quote(t)}' for d, t in taken.items())}.")
        stated |= taken
    return stated


def _refuse_merging(cells: dict[str, pl.Series], flags: dict[str, str], report: Report) -> None:
    if "event" not in cells or not flags.keys() & {"event", "date"}:
        return
    names = cells["event"].drop_nulls().unique(maintain_order=True).cast(pl.String)
    one_day = "date" not in cells or cells["date"].drop_nulls().n_unique() == 1
    if plain_key(names).n_unique() > 1 and ("event" in flags or not one_day):
        raise report.refusal(
            f"it holds several events ({quoted(names, 3)}), and --event and --date describe one.",
            "Leave those flags out, or put the event in a file of its own.",
        )


def _filled_down(cells: pl.Series, within: pl.Series | None = None) -> pl.Series:
    """Organizers often write an event's details on its first row only."""
    if not 0 < share(cells.is_not_null()) <= 0.5:
        return cells
    if within is None:
        return cells.fill_null(strategy="forward")
    frame = pl.DataFrame({"cell": cells, "within": within})
    return frame.select(pl.col("cell").forward_fill().over("within")).to_series()


def _dates(
    cells: pl.Series, rows: pl.Series, around: Surroundings, options: ReadOptions, report: Report
) -> pl.Series:
    found = {
        text: dates.cell_date(text)
        for text in cells.drop_nulls().unique(maintain_order=True)
        if not is_nothing(text)
    }
    lines = [*around.above, *around.elsewhere][:300]
    others = [dates.find_date(cell) for line in lines for cell in line.filled[:10]]
    evidence = [day for day in found.values() if day and day.shows]
    order = dates.order_shown(
        evidence or [day for day in others if day and not day.dotted], options.date_order
    )
    days = {}
    for text, day in found.items():
        days[text] = day and day.settle(order)
        if not days[text]:
            where = list(rows.filter(cells == text)) if len(found) > 1 else []
            if day is None:
                raise dates.not_a_date(text, report, where)
            dates.settled(day, order, report, where)
    if doubtful := [
        t for t, day in found.items() if day and not day.shows and day.day_first != day.month_first
    ]:
        report.note(f"The date {quote(doubtful[0])} was read as {days[doubtful[0]]}.")
    return each(cells, days.get, pl.Date)


def _refuse_gaps(rows: pl.DataFrame, report: Report) -> None:
    for detail, words in (("event", "event name"), ("date", "date")):
        if 0 < rows[detail].count() < rows.height:
            missing = rows["row"].filter(rows[detail].is_null())
            raise report.refusal(
                f"the {words} is missing.", "Fill it in, as on the other rows.", missing
            )


def _rounds(cells: pl.Series, rows: pl.Series, report: Report) -> pl.Series:
    rounds = each(cells, _round_count, pl.Int32)
    wrong = rounds.is_null() & ~each(cells, is_nothing, pl.Boolean).fill_null(True)
    if wrong.any():
        raise report.refusal(
            f"{quote(cells.filter(wrong)[0])} is not a number of rounds.",
            "Write a whole number, or give --rounds.",
            [] if wrong.all() else rows.filter(wrong),
        )
    return rounds


def _round_count(text: str) -> int | None:
    """The 5 of "5", "5.0", "5 rounds" or "5 Swiss + top 8"."""
    worded = re.fullmatch(r"(\d+) ?(?:[(+x]|[^\W\de]).*", text)
    number = number_of(worded[1] if worded else text)
    words = "one two three four five six seven eight nine ten".split()
    if number is None and text.lower() in words:
        return words.index(text.lower()) + 1
    return int(number) if number is not None and number % 1 == 0 and abs(number) < 1e9 else None


def _regions(
    rows: pl.DataFrame, cells: pl.Series | None, columns: Columns, report: Report
) -> pl.Series | pl.Expr:
    if cells is None:
        return pl.lit(None, pl.String)
    region = labels(cells)
    frame = rows.select(
        "event_no",
        region=region,
        key=per_value(region, lambda v: coded(plain_key(v)).to_physical()),
    )
    if (frame.drop_nulls().group_by("event_no").agg(pl.col("key").n_unique())["key"] > 1).any():
        report.note(
            f"{quote(columns.label('region'))} differs within an event, so it was taken to be the "
            "players' homes and not used. --region says where the event was held."
        )
        columns.found.pop("region", None)
        return pl.lit(None, pl.String)
    return frame.select(pl.col("region").drop_nulls().first().over("event_no")).to_series()


def _event_names(rows: pl.DataFrame, report: Report) -> pl.Series:
    too_long = per_value(rows["event"], lambda names: names.str.len_chars() > limits.NAME_LENGTH)
    if too_long.any():
        raise report.refusal(
            f"an event's name is too long: the limit is {limits.NAME_LENGTH} characters.",
            "Shorten it.",
        )
    first = rows.select(pl.col("event").first().over("event_no")).to_series()
    return per_value(first, lambda names: names.str.replace_all("  +", " "))


def _refuse_unfinished(
    rows: pl.DataFrame, table: Table, around: Surroundings, report: Report
) -> None:
    played, planned, under_way = titles.progress(around.above)
    if under_way:
        raise unfinished(report, "its title says so")
    planned = planned or rows["rounds"][0]
    by_round = [index for index, kind in enumerate(table.kinds) if kind == "round_result"]
    if played is None and planned and len(by_round) >= planned > 0 and by_round[0] in table.filled:
        played = sum(index in table.filled for index in by_round)
    final = any(
        re.search(r"(?i)\bfinal\b|\bendstand", cell)
        for line in around.above
        for cell in line.filled
    )
    if played and planned and played < planned and not final and rows["event_no"].n_unique() == 1:
        raise unfinished(report, f"it stops after round {played} of {planned}")
