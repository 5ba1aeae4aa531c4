"""Tables with no separator: lined up with spaces, or with one cell to a line."""

import re
from itertools import pairwise

from pipelines.readers.findings import Findings
from pipelines.readers.sheet import Sheet
from pipelines.readers.sources.pasted import read_list
from pipelines.readers.words.numerals import place_of
from pipelines.readers.words.vocabulary import NAME_KINDS, kind_of

_WIDEST, _FEWEST_ROWS = 30, 3


def read_aligned(lines: list[str]) -> Sheet | None:
    """Columns under a header, with at least two spaces between some of them."""
    lines = [line.expandtabs().rstrip() for line in lines]
    split = [re.split(r" {2,}", line.strip()) for line in lines]
    top = next((n for n, cells in enumerate(split[:300]) if _is_header(cells, lines[n])), None)
    if top is None:
        return None
    body = [n for n in range(top, len(lines)) if len(split[n]) > 1 and re.search(r"\w", lines[n])]
    guess = ""
    if any(len(split[n]) != len(split[top]) for n in body):
        guess = "Its columns were told apart by how its words line up."
        edges = _column_edges(lines[top], [lines[n] for n in body])
        if len(edges) <= len(split[top]) or len(body) < 2:
            return None
        for n in range(top, body[-1] + 1):
            split[n] = [lines[n][start:end] for start, end in pairwise(edges)]
    rows = [(n + 1, cells) for n, cells in enumerate(split) if re.search(r"\w", lines[n])]
    return Sheet.of("", rows, guess=guess, text=lines)


def _is_header(cells: list[str], line: str) -> bool:
    kinds = [kind for word in line.split() if (kind := kind_of(word))]
    return (
        len(cells) > 1 and len(kinds) > 1 and bool(set(kinds) & set(NAME_KINDS)) and ":" not in line
    )


def _column_edges(header: str, lines: list[str]) -> list[int]:
    """Where columns start: after a strip that is blank in every line and parts two headers."""
    used = {at for line in lines for at, sign in enumerate(line) if sign != " "}
    edges = [0]
    for at in sorted(used)[1:]:
        left, right = header[edges[-1] : at], header[at:]
        if at - 1 in used or not left.strip() or not right.strip():
            continue
        two_headers = kind_of(left) and not kind_of(f"{left} {right.split()[0]}")
        if left.endswith("  ") or right.startswith(" ") or two_headers:
            edges.append(at)
    return [*edges, max(used) + 1]


def read_one_cell_per_line(lines: list[str], findings: Findings) -> Sheet | None:
    """What copying a table from some web pages gives: every cell on a line of its own."""
    cells = [(row, line.strip()) for row, line in enumerate(lines, 1) if line.strip()]
    places = [place_of(cell) for _, cell in cells]
    if 1 not in places[:_WIDEST]:
        return None
    start = places.index(1)
    is_headed = start > 1 and kind_of(cells[0][1]) in ("place", "number")
    if is_headed and len(cells) % start == 0 and len(cells) >= _FEWEST_ROWS * start:
        rows = [cells[at : at + start] for at in range(0, len(cells), start)]
        guess = "It has one cell to a line, and these were gathered into rows."
        return Sheet.of("", [(row[0][0], [cell for _, cell in row]) for row in rows], guess=guess)
    # With no header, the places show how long a row is: they count up at even steps.
    width = next((n for n in range(2, _WIDEST) if _counts_up(places[start::n])), None)
    if width is None or (len(cells) - start) % width:
        return None
    joined = [*lines[: cells[start][0] - 1], *[""] * (len(lines) - cells[start][0] + 1)]
    for at in range(start, len(cells), width):
        joined[cells[at][0] - 1] = "\t".join(cell for _, cell in cells[at : at + width])
    return read_list(joined, findings)


def _counts_up(places: list[float | None]) -> bool:
    """1, 2, 2, 4."""
    steps = enumerate(pairwise([0, *places]), 1)
    runs = all(place in (at, before) for at, (before, place) in steps)
    return runs and len(set(places)) >= _FEWEST_ROWS
