"""Which column or columns hold the players' names."""

import re

from ladder import remedies
from ladder.wording import quote
from pipelines.readers.findings import TEAM_EVENT, Findings
from pipelines.readers.layout.columns import Columns, ask, is_wordy
from pipelines.readers.layout.known_names import are_known
from pipelines.readers.layout.table import Table
from pipelines.readers.sheet import matching, share
from pipelines.readers.words.pairs import JOINED
from pipelines.readers.words.vocabulary import NAME_KINDS, fold, word_key


def find_names(columns: Columns, findings: Findings, in_teams: bool = False) -> None:
    """Give the role "player", or else "given" and "surname"; and "handle" for a blank name."""
    columns.partners = _partner_columns(columns)
    if columns.get("player") is not None:
        return
    table = columns.table
    whole = _wordy(columns, "full_name") or _wordy(columns, "player", "name")
    if not _wordy(columns, "full_name", "player"):
        whole += _wordy(columns, "persona")
    for role in ("given", "middle", "surname", "handle"):
        columns.take(role, _wordy(columns, role))
    parts = [index for role in ("given", "surname") if (index := columns.get(role)) is not None]
    complete = [n for n in whole if parts and _includes(table, n, parts[0])]
    if len(parts) == 2 and (not complete or columns.chosen.keys() & {"given", "surname"}):
        columns.take("handle", whole)
    elif parts and whole and not complete and _are_halves(table, whole[-1], parts[0]):
        # Beside "First name", "Name" is the surname; beside "Surname", the given name.
        columns.take("surname" if columns.get("surname") is None else "given", whole[-1:])
    elif whole or not parts:
        for role in ("given", "middle", "surname"):
            columns.found.pop(role, None)
        whole = complete or whole
        index = (
            _one_of(columns, whole, findings)
            if whole
            else _last_resort(columns, findings, in_teams)
        )
        columns.found["player"] = index


def _wordy(columns: Columns, *kinds: str | None) -> list[int]:
    return [index for index in columns.free(*kinds) if is_wordy(columns.table, index)]


def _partner_columns(columns: Columns) -> list[list[int]]:
    """ "Player 2", "Partner", or "First name 2" with "Last name 2"."""
    by_number: dict[str, list[int]] = {}
    for index in _wordy(columns, "partner"):
        number = re.search(r"\d", columns.table.header[index])
        by_number.setdefault(number[0] if number else f"column {index}", []).append(index)
    partners = []
    for group in by_number.values():
        keys = {index: word_key(columns.table.header[index]) for index in group}
        halves = [n for half in ("firstname", "lastname") for n in group if half in keys[n]]
        partners.append(halves if len(halves) == 2 else group[:1])
    return partners


def _one_of(columns: Columns, whole: list[int], findings: Findings) -> int:
    table = columns.table
    rivals = [index for index in whole[1:] if table.sample(index) != table.sample(whole[0])]
    keys = {word_key(table.heading.cells[index]) for index in (whole[0], *rivals)}
    if len(keys) == 1:
        columns.partners += [[index] for index in rivals]
        return whole[0]
    if len(known := _of_the_league(columns, [whole[0], *rivals])) == 1:
        return known[0]
    problem = "more than one column could hold the players' names"
    raise ask(table, "player", problem, [whole[0], *rivals], findings)


def _of_the_league(columns: Columns, candidates: list[int]) -> list[int]:
    return [index for index in candidates if are_known(columns.table.sample(index), columns.known)]


def _last_resort(columns: Columns, findings: Findings, in_teams: bool) -> int:
    table = columns.table
    if "handle" in columns.found:
        return columns.found.pop("handle")
    unknown = _wordy(columns, None)
    if len(known := _of_the_league(columns, unknown)) == 1:
        return known[0]
    # A header that is merged over a flag and a name stands above the flag.
    merged = [
        index
        for index in unknown
        if index and not table.heading.cells[index] and table.kinds[index - 1] in NAME_KINDS
    ]
    if named := merged or columns.free("first_of", "full_name", "player", "name", "handle"):
        return named[0]
    if set(table.kinds) & set(NAME_KINDS):
        raise findings.refusal("the column of players' names is empty.", "Fill in the names.")
    distinct = [index for index in unknown if _is_varied(table, index)]
    if columns.partners:  # "Members" or "Pair" names them all.
        return columns.partners.pop(0)[0]
    if teams := columns.free("team"):
        if in_teams or table.of_kind("format") or _are_pairs(table, teams[0]):
            return teams[0]
        # A team's name comes again for each of its players.
        if (
            len(distinct) == 1
            and _spaced(table, distinct[0]) > 0.7
            and not _is_varied(table, teams[0])
        ):
            return distinct[0]
        sign = f"it has a {quote(table.header[teams[0]])} column and no column of players"
        singles = remedies.choose_column(
            "player", tuple(table.labels(distinct)), "If they played alone,"
        )
        raise findings.refusal(TEAM_EVENT.format(sign), [remedies.READ_AS_TEAMS, singles])
    spaced = bool(distinct) and _spaced(table, distinct[0]) > 0.7
    alone, headed = len(distinct) == 1, bool(table.heading.filled)
    if (alone and spaced) if headed else (alone or spaced):
        return distinct[0]
    problem = "no column is headed Player, Name or the like"
    # Side by side, two columns of single words may each be half of the name.
    single = {
        index for index in unknown if _spaced(table, index) < 0.3 and not table.heading.cells[index]
    }
    if whole := [n for n in unknown if n not in single or not single & {n - 1, n + 1}]:
        raise ask(table, "player", problem, whole, findings)
    raise findings.refusal(
        f"{problem}.", 'Write "Player" above the names, or "First name" and "Surname".'
    )


def _are_pairs(table: Table, index: int) -> bool:
    return share(matching(table.column(index).drop_nulls().head(500), JOINED)) > 0.6


def _are_halves(table: Table, one: int, other: int) -> bool:
    """Beside full names, "Last" is more likely last round's result."""
    return _spaced(table, one) < 0.7 or (table.kinds[one] == "name" and _is_varied(table, other))


def _is_varied(table: Table, index: int) -> bool:
    return len(set(table.sample(index))) >= 0.8 * min(table.body.height, 500)


def _spaced(table: Table, index: int) -> float:
    return share(table.column(index).drop_nulls().head(500).cast(str).str.contains(" "))


def _includes(table: Table, whole: int, part: int) -> bool:
    """Whether one column's names already hold another's."""
    pairs = table.body.select(str(whole), str(part)).drop_nulls().head(100).rows()
    return sum(fold(b) in fold(a) and a != b for a, b in pairs) * 2 > len(pairs)
