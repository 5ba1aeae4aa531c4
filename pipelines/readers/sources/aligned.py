"""Tables with no separator: lined up with spaces, or with one cell to a line."""

import re
from itertools import pairwise

from pipelines.readers.sheet import Sheet
from pipelines.readers.words.numerals import place_of
from pipelines.readers.words.vocabulary import NAME_KINDS, kind_of


def read_aligned(lines: list[str]) -> Sheet | None:
    """Columns under a header, with at least two spaces between some of them."""
    lines = [line.expandtabs().rstrip() for line in lines]
    split = [re.split(r" {2,}", line.strip()) for line in lines]
    top = next((n for n, cells in enumerate(split[:300]) if _is_header(cells, lines[n])), None)
    if top is None:
        return None
    body = [n for n in range(top, len(lines)) if len(split[n]) > 1 and re.search(r"\w", lines[n])]
    if any(len(split[n]) != len(split[top]) for n in body):
        edges = _column_edges(lines[top], [lines[n] for n in body])
        if len(edges) <= len(split[top]) or len(body) < 2:
            return None
        for n in range(top, body[-1] + 1):
            split[n] = [lines[n][start:end] for start, end in pairwise(edges)]
    rows = [(n + 1, cells) for n, cells in enumerate(split) if re.search(r"\w", lines[n])]
    return Sheet.of("", rows)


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


def read_one_cell_per_line(lines: list[str]) -> Sheet | None:
    """What copying a table from some web pages gives: every cell on a line of its own."""
    cells = [(row, line.strip()) for row, line in enumerate(lines, 1) if line.strip()]
    if len(cells) < 6 or kind_of(cells[0][1]) not in ("place", "number"):
        return None
    width = next((n for n, (_, cell) in enumerate(cells[:30]) if place_of(cell) == 1), 0)
    if width < 2 or len(cells) % width:
        return None
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return Sheet.of("", [(row[0][0], [cell for _, cell in row]) for row in rows])
