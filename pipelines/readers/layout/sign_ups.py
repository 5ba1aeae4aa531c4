"""Lists of players that are not results: sign-ups, pairings, a table not yet filled in."""

import re

from ladder import remedies
from ladder.wording import quote
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns, is_wordy, place_candidates
from pipelines.readers.layout.scores import falling_column, score_columns
from pipelines.readers.layout.table import Table
from pipelines.readers.words.titles import speaks_of_results
from pipelines.readers.words.vocabulary import PLACE_KINDS, fold

_SIGN_UP = re.compile(
    r"sign(ed)?.?ups?|regist(ered|rations?)|entry list|entrants|attendees|seedings?|waiting list"
    r"|starting (rank|list)\b(?! cross)|anmeld|teilnehmerliste|startliste|inscri(t|pc|pt)|roster"
)


def has_results_title(table: Table, file_name: str = "") -> bool:
    return speaks_of_results(f"{_title(table)} {table.sheet.name} {file_name}")


def is_sign_up(table: Table) -> bool:
    titled = bool(_SIGN_UP.search(fold(_title(table)))) and not has_results_title(table)
    return titled or "sign_up" in table.kinds


def refuse_without_results(columns: Columns, findings: Findings) -> None:
    """A table with no places needs scores that sum up the event."""
    table = columns.table
    scores = score_columns(columns)
    if scores and "points" in columns.chosen:
        return
    if "opponent" in table.kinds:
        raise findings.refusal(
            "it lists games and opponents, with no column of places.", "Send the final standings."
        )
    # On a sign-up list, "Points" is the size of an army.
    if scores and not (is_sign_up(table) and all(table.kinds[n] == "points" for n in scores)):
        return
    for index, kind in enumerate(table.kinds):
        if kind in PLACE_KINDS and index not in table.filled:
            raise findings.refusal(
                f"the place column {quote(table.header[index])} is empty, "
                "so this is a sign-up list or an unfinished event.",
                "Fill in each player's final place.",
            )
    places = () if is_sign_up(table) else tuple(table.labels(place_candidates(columns)))
    numbers = [] if is_sign_up(table) else columns.free("outcome", None)
    numbers = [n for n in numbers if table.heading.cells[n] or n == falling_column(columns)]
    points = tuple(table.labels([index for index in numbers if not is_wordy(table, index)]))
    raise findings.question(
        "it has no column of places, and no points or record to derive them from. "
        "It looks like a sign-up list, not final standings.",
        [
            "Add a Place column.",
            remedies.choose_column("place", places, "If it has one,"),
            remedies.choose_column("points", points, "To derive places from a score,"),
        ],
        "place" if places else "points",
        places or points,
        table.header,
    )


def _title(table: Table) -> str:
    return " ".join(cell for line in table.above for cell in line.filled)
