"""Which column holds what, judged by its header and checked against its cells."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pipelines.readers.exports.entrants import team_event
from pipelines.readers.marks import mark_of
from pipelines.readers.numerals import is_nothing, number_of, place_of, record_of
from pipelines.readers.reading import ROLES
from pipelines.readers.report import Report, quote, quoted
from pipelines.readers.table import Table
from pipelines.readers.vocabulary import NAME_KINDS, fold, word_key

_BY_HEADER = {
    "faction": ("faction", "deck"),
    "club": ("club", "team"),
    "id": ("lasting_id", "player_id", "entry_id"),
    "event": ("event",),
    "date": ("date",),
    "rounds": ("rounds",),
    "region": ("region",),
}
EMAIL = r"[\w.+-]+@[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}"


@dataclass
class Columns:
    """Roles, and the index of the column that has each."""

    table: Table
    # None where the maintainer said that no column has the role.
    chosen: Mapping[str, int | None]
    found: dict[str, int] = field(default_factory=dict)

    def get(self, role: str) -> int | None:
        return self.chosen[role] if role in self.chosen else self.found.get(role)

    def label(self, role: str) -> str:
        index = self.get(role)
        return "" if index is None else self.table.header[index]

    def free(self, *kinds: str | None) -> list[int]:
        """Columns of these kinds that have no role yet."""
        taken = {*self.chosen.values(), *self.found.values()}
        return [index for index in self.table.of_kind(*kinds) if index not in taken]

    def take(self, role: str, candidates: list[int]) -> None:
        if candidates and role not in self.chosen:
            self.found[role] = candidates[0]

    @property
    def name_parts(self) -> list[int]:
        whole = self.get("player")
        parts = [whole] if whole is not None else map(self.get, ("given", "middle", "surname"))
        return [index for index in parts if index is not None]

    def describe(self) -> str:
        used = [f"{role} from {quote(self.label(role))}" for role in ROLES if self.label(role)]
        return f"Columns: {', '.join(used)}."


def chosen_columns(table: Table, choices: Mapping[str, str], report: Report) -> Columns:
    chosen = {}
    for role, label in choices.items():
        if role not in ROLES:
            raise report.refusal(
                f"{quote(role)} is not a column's role.", f"Use {', '.join(ROLES)}."
            )
        chosen[role] = table.find(label) if label else None
        if label and chosen[role] is None:
            raise ask(table, role, f"there is no column {quote(label)}", table.filled, report)
    return Columns(table, chosen)


def ask(table: Table, role: str, problem: str, candidates: list[int], report: Report) -> Exception:
    labels = table.labels(candidates)
    flag = f"--{role}-column " if role in ("place", "player") else f"--column {role}="
    return report.question(
        f"{problem}.",
        f"Say which column holds the {role} with {flag}HEADER: {quoted(labels, 20)}.",
        role,
        labels,
        table.header,
    )


def find_names(columns: Columns, report: Report) -> None:
    table = columns.table
    if columns.get("player") is not None:
        return
    whole = [
        n
        for n in columns.free("full_name", "player", "name")
        if is_wordy(table, n) or table.kinds[n] != "name"
    ]
    whole = [n for n in whole if is_wordy(table, n)] or (
        whole if not columns.free("given", "surname", "handle") else []
    )
    columns.take("given", columns.free("given") if columns.free("surname") or whole else [])
    columns.take("surname", columns.free("surname"))
    columns.take("middle", columns.free("middle"))
    parts = [index for role in ("given", "surname") if (index := columns.get(role)) is not None]
    columns.take("handle", columns.free("handle"))
    if len(parts) == 2 and ("given" in columns.chosen or "surname" in columns.chosen):
        return
    complete = [n for n in whole if parts and _includes(table, n, parts[0])]
    if len(parts) == 2 and not complete:
        columns.take("handle", whole)
    elif len(parts) == 1 and whole and not complete:
        # Beside "First name", "Name" is the surname; beside "Surname", the given name.
        columns.take("surname" if columns.get("surname") is None else "given", whole[-1:])
    elif whole or not parts:
        for role in ("given", "middle", "surname"):
            columns.found.pop(role, None)
        columns.found["player"] = _whole_name(columns, complete or whole, report)


def find_others(columns: Columns) -> None:
    table = columns.table
    for role, kinds in _BY_HEADER.items():
        candidates = columns.free(*kinds)
        if role in ("faction", "club"):
            candidates = [n for n in candidates if is_wordy(table, n)]
        if role == "faction":
            candidates = [n for n in candidates if _names_factions(table.sample(n))]
        columns.take(role, candidates)


def status_columns(columns: Columns) -> list[int]:
    """Columns that may mark a drop. An unnamed one counts if it holds nothing else."""
    if "status" in columns.chosen:
        return [index for index in [columns.chosen["status"]] if index is not None]
    unnamed = [n for n in columns.free(None) if all(map(mark_of, columns.table.sample(n)))]
    unnamed = [
        n
        for n in unnamed
        if all(len(cell) > 2 or cell.upper() == "DQ" for cell in columns.table.sample(n))
    ]
    return columns.free("status", "dropped", "disqualified", "absent") + unnamed


def refuse_partners(columns: Columns, report: Report) -> None:
    table = columns.table
    for index in columns.free("partner"):
        names = [cell for cell in table.sample(index) if not is_nothing(cell)]
        if is_wordy(table, index) and len(names) * 2 > min(table.body.height, 500):
            if table.of_kind("first_of") and not table.of_kind("place", "final"):
                sign = (
                    f"it has two players to a row ({quote(table.header[index])}), or lists pairings"
                )
            else:
                sign = f"the column {quote(table.header[index])} names a second player"
            raise team_event(report, sign, "Send a singles event's final standings.")


def is_wordy(table: Table, index: int) -> bool:
    """Whether most cells are text, and not numbers, dates or e-mail addresses."""
    cells = [cell for cell in table.sample(index)[:100] if not is_nothing(cell)]
    other = sum(
        number_of(cell) is not None
        or bool(record_of(cell) or re.fullmatch(rf"{EMAIL}|[\d./:T -]+", cell))
        or (cell[0].isdigit() and place_of(cell) is not None)
        for cell in cells
    )
    return other * 2 < len(cells)


def _whole_name(columns: Columns, whole: list[int], report: Report) -> int:
    table = columns.table
    whole = [n for n in whole if table.kinds[n] == "full_name"] or whole
    whole = [n for n in whole if table.sample(n) != table.sample(whole[0]) or n == whole[0]]
    if len(whole) > 1:
        if (
            word_key(table.heading.cells[whole[0]]) == word_key(table.heading.cells[whole[1]])
            and len(table.of_kind("place", "number")) < 2
        ):
            raise team_event(
                report, "it has two columns of players", "If it is singles, give --player-column."
            )
        raise ask(
            table, "player", "more than one column could hold the players' names", whole, report
        )
    if "handle" in columns.found and not whole:
        return columns.found.pop("handle")
    if named := whole or columns.free("first_of", "given"):
        return named[0]
    unknown = [n for n in columns.free(None) if is_wordy(table, n)]
    distinct = [
        n for n in unknown if len(set(table.sample(n))) * 10 >= min(table.body.height, 500) * 8
    ]
    if teams := columns.free("team"):
        raise team_event(
            report,
            f"it has a {quote(table.header[teams[0]])} column and no column of players",
            "If one of its columns names single players, say which with --player-column.",
        )
    if set(table.kinds) & set(NAME_KINDS):
        raise report.refusal("the column of players' names is empty.", "Fill in the names.")
    spaced = [
        n
        for n in distinct
        if sum(" " in cell for cell in table.sample(n)) * 10 > len(table.sample(n)) * 7
    ]
    if len(distinct) == 1 or (not table.heading.filled and distinct and spaced[:1] == distinct[:1]):
        if not table.heading.filled or spaced:
            return distinct[0]
    raise ask(
        table,
        "player",
        "no column is headed Player, Name or the like",
        unknown or table.filled,
        report,
    )


def _includes(table: Table, whole: int, part: int) -> bool:
    """Whether one column's names already hold another's."""
    pairs = table.body.select(str(whole), str(part)).drop_nulls().head(100).rows()
    return sum(fold(b) in fold(a) and a != b for a, b in pairs) * 2 > len(pairs)


def _names_factions(cells: list[str]) -> bool:
    """A "Deck" or "Army" column may hold a link or the whole list."""
    named = [
        c for c in cells if '"faction"' in c or (len(c) <= 100 and not re.match(r"\{|https?:", c))
    ]
    return len(named) * 2 > len(cells)
