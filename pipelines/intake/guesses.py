"""What a person is shown of a guessed reading, and the layouts that they have confirmed."""

import json
from collections.abc import Mapping, Sequence

from ladder.wording import count, listing
from pipelines.intake.arrivals import Arrival
from pipelines.intake.habits import LAYOUTS

A_GUESS = "How it is read is a guess."


def confirming(file: Arrival) -> Mapping[str, Sequence[str]]:
    """The records of the change that loads it. Undoing that change forgets the layout."""
    reading = file.reading
    new = reading and reading.guesses and file.draft.seen and not file.layout_confirmed
    return {LAYOUTS: [json.dumps(reading.layout_key)]} if reading and new else {}


def ends_of(file: Arrival) -> list[tuple[int | None, str | None, str]]:
    """The first and last results as (place, player, the file's own line)."""
    lines = file.reading.own_lines if file.reading else {}
    rows = file.rows.filter(file.rows["row"].is_in(list(lines)))
    return [(place, name, lines[row]) for place, name, row in rows["place", "player", "row"].rows()]


def left_out_lines(file: Arrival) -> list[str]:
    left_out = file.reading.left_out if file.reading else ()
    return [f"Row {row} is left out: {text}" for row, text in left_out] or ["No row is left out."]


def evidence_lines(file: Arrival) -> list[str]:
    """Which columns were used, and how well the names fit the league."""
    assert file.reading is not None
    lines = [] if file.layout_confirmed else list(file.reading.guesses)
    if used := [f'{role} from "{name}"' for role, name in file.reading.columns.items() if name]:
        lines.append(f"It takes {listing(used, len(used))}.")
    if file.new_names is not None:
        names = count(file.rows["player"].n_unique(), "name")
        lines.append(f"New to the league: {file.new_names:,} of its {names}.")
    return lines


def guess_lines(file: Arrival, *, notes: bool = True) -> list[str]:
    """What a person judges a reading by. It quotes the file, so it is shown and never stored."""
    ends = [(f"{place or '?'}. {name or ''}", line) for place, name, line in ends_of(file)]
    width = max((len(result) for result, _ in ends), default=0)
    beside = [f"{result:<{width}}  <-  {line}" for result, line in ends]
    said = file.reading.notes if file.reading and notes else ()
    return [*evidence_lines(file), *said, *beside, *left_out_lines(file)]
