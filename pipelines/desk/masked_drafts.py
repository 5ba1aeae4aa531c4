"""An organizer's upload, which they read and mend with hidden players behind stand-ins."""

from dataclasses import replace

import polars as pl

from ladder.errors import Refusal
from pipelines.desk.drafts import ReadDraft, examine_alone
from pipelines.intake.drafts import Draft
from pipelines.intake.file_reading import read
from pipelines.intake.grid import Cells
from pipelines.league import League
from pipelines.publish.hidden_names import league_mask
from pipelines.publish.stand_ins import StandIns

# These may be edited in a grid, so each hidden value needs a label that leads back to it.
_NAMES = ("player", "team", "club", "faction", "region", "tier", "event")


def examine_masked(league: League, draft: Draft) -> ReadDraft:
    stand_ins = _stand_ins(league, draft)
    file = examine_alone(league, _unmasked(draft, stand_ins)).file
    if file.reading:
        notes = tuple(map(stand_ins.message, file.reading.notes))
        doubts = tuple(map(stand_ins.message, file.reading.doubts))
        rows = _masked(file.rows, stand_ins)
        file = file.but(reading=replace(file.reading, rows=rows, notes=notes, doubts=doubts))
    if file.left_out is not None:
        file = file.but(left_out=_masked(file.left_out, stand_ins))
    if file.problem and (message := stand_ins.message(file.problem.message)) != str(file.problem):
        file = file.but(problem=Refusal(message))
    return ReadDraft(draft, file)


def unmasked(league: League, draft: Draft) -> Draft:
    """With the real names wherever the organizer has left a stand-in."""
    return _unmasked(draft, _stand_ins(league, draft))


def _stand_ins(league: League, draft: Draft) -> StandIns:
    [file] = read(league, [draft.but(grid=None)]).files
    rows = file.rows if file.reading else pl.DataFrame(schema=_NAMES)
    names = (name for column in _NAMES for name in rows[column].drop_nulls())
    return StandIns.of(names, league_mask(league))


def _masked(rows: pl.DataFrame, stand_ins: StandIns) -> pl.DataFrame:
    if not stand_ins.labels:
        return rows
    hidden = pl.col("player").is_in(list(stand_ins.labels))
    return rows.with_columns(
        pl.col(_NAMES).replace(stand_ins.labels), pl.when(~hidden).then("typed_name")
    )


def _unmasked(draft: Draft, stand_ins: StandIns) -> Draft:
    def real(cells: Cells) -> Cells:
        return tuple(
            tuple(stand_ins.real(cell) if isinstance(cell, str) else cell for cell in row)
            for row in cells
        )

    if draft.grid is None:
        return draft
    grid = replace(draft.grid, before=real(draft.grid.before), cells=real(draft.grid.cells))
    return replace(draft, grid=grid)
