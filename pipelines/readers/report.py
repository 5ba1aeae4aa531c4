"""What a reader has to say about a file: notes if it can be read, a refusal if not."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ladder.errors import Refusal
from ladder.wording import listing, row_list
from pipelines.readers.reading import Ambiguous


@dataclass
class Report:
    source: str
    notes: list[str] = field(default_factory=list)

    def note(self, text: str, rows: Iterable[int] = ()) -> None:
        """Notes may be stored, so they point at skipped rows and never quote them."""
        rows = list(rows)
        text = f"{row_list(rows).capitalize()}: {text}" if rows else text
        if text not in self.notes:
            self.notes.append(text)

    def refusal(self, problem: str, remedy: str, rows: Iterable[int] = ()) -> Refusal:
        return Refusal(self._message(problem, remedy, rows))

    def question(
        self,
        problem: str,
        remedy: str,
        role: str,
        choices: Sequence[str],
        header: Sequence[str] = (),
        rows: Iterable[int] = (),
    ) -> Ambiguous:
        return Ambiguous(self._message(problem, remedy, rows), role, choices, header)

    def _message(self, problem: str, remedy: str, rows: Iterable[int]) -> str:
        rows = list(rows)
        where = f"{self.source}, {row_list(rows)}" if rows else self.source
        return f"{where}: {problem}\n{remedy}"


def quote(text: object) -> str:
    """A cell in quotation marks, short enough for a message."""
    shown = str(text)
    return f'"{shown if len(shown) <= 60 else shown[:57] + "..."}"'


def quoted(texts: Iterable[object], limit: int = 8) -> str:
    return listing(map(quote, texts), limit)


def unfinished(report: Report, sign: str, remedy: str = "") -> Refusal:
    return report.refusal(
        f"the event is unfinished, with no final standings: {sign}.",
        f"Export it again once the last round is in. {remedy}".strip(),
    )


def team_event(report: Report, sign: str, remedy: str = "") -> Refusal:
    return report.refusal(
        f"this looks like a doubles or team event: {sign}.",
        f"The ladder rates single players only. {remedy}".strip(),
    )
