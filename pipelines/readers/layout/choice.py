"""Which table of a file holds the standings."""

import re
from collections.abc import Sequence

from ladder import remedies
from ladder.wording import quote
from pipelines.readers.findings import Findings, quoted
from pipelines.readers.layout.columns import is_wordy
from pipelines.readers.layout.table import Table
from pipelines.readers.reading import Offers
from pipelines.readers.words.numerals import place_of
from pipelines.readers.words.vocabulary import NAME_KINDS, PLACE_KINDS, SCORE_KINDS, fold, word_key

_FINAL = re.compile(r"\b(final (standings?|results?|ranking|placings?)|overall|endstand|gesamt)\b")
_RESULTS = re.compile(r"result|standing|ranking|placing|ergebnis|classement|clasifica|classifica")
_ASIDE = re.compile(
    r"\b(round|rd|r|runde|ronde|day|game) ?\d|pairing|seed|sign.?up|regist|example|template"
    r"|paint|sportsm|award|\bbest\b"
)


def choose_table(tables: Sequence[Table], wanted: str | None, findings: Findings) -> Table:
    tables = [table for table in tables if table.body.height] or tables
    names = [table.name for table in tables]
    findings.offers = Offers(sheets=tuple(names))
    if wanted is not None:
        return _named(tables, wanted, findings)
    best = max(map(_promise, tables))
    likely = [table for table in tables if _promise(table) == best]
    likely = [table for table in likely if not _ASIDE.search(fold(table.name))] or likely
    final = [table for table in likely if _FINAL.search(fold(table.name))]
    if len(final) == 1:
        likely = final
    if len(likely) > 1 and best[0] and not all(_is_copy(t, likely[0]) for t in likely[1:]):
        choices = [table.name for table in likely]
        raise findings.question(
            f"several sheets or tables could be the standings: {quoted(choices)}.",
            remedies.choose_sheet(tuple(choices)),
            "sheet",
            choices,
        )
    rivals = (table for table in tables if table is not likely[0] and _promise(table)[0] > 1)
    if not all(_is_copy(table, likely[0]) for table in rivals):
        findings.guess("It holds several tables, and the likeliest was taken for the standings.")
    if others := [name for name in names if name != likely[0].name]:
        findings.note(
            f"Read {quote(likely[0].name)} and not {quoted(others)}.",
            remedy=remedies.choose_sheet(tuple(others), "To read another,"),
        )
    return likely[0]


def _named(tables: Sequence[Table], wanted: str, findings: Findings) -> Table:
    names = [table.name for table in tables]
    for match in (
        [table for table in tables if table.name == wanted],
        [table for table in tables if word_key(table.name) == word_key(wanted)],
        [table for table in tables if str(table.sheet.number) == wanted.strip()],
    ):
        if match:
            return match[0]
    raise findings.question(
        f"no sheet called {quote(wanted)} holds a table.",
        remedies.choose_sheet(tuple(names)),
        "sheet",
        names,
    )


def _promise(table: Table) -> tuple[int, bool]:
    """Names with places outrank names with scores, which outrank names alone."""
    named = any(is_wordy(table, index) for index in table.of_kind(*NAME_KINDS))
    named = named and not table.of_kind("partner")
    placed = any(any(map(place_of, table.sample(n))) for n in table.of_kind(*PLACE_KINDS))
    scored = bool(table.of_kind(*SCORE_KINDS, "outcome"))
    titled = bool(_RESULTS.search(fold(table.name)) or _FINAL.search(fold(table.name)))
    if _ASIDE.search(fold(table.name)) and not titled:
        promise = int(named)
    elif named and (placed or (scored and titled)):
        promise = 3
    elif (named and scored) or placed or (titled and not named):
        promise = 2
    else:
        promise = int(named or not table.heading.filled)
    return promise, not table.sheet.hidden


def _is_copy(one: Table, other: Table) -> bool:
    """Pages often hold a table twice, for wide and narrow screens."""
    return (
        one.header == other.header and one.body.drop("row").rows() == other.body.drop("row").rows()
    )
