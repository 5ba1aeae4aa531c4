"""What a commit did, for the person who asked for it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ladder import remedies
from ladder.messages import Message
from ladder.wording import count
from pipelines.intake.arrivals import Fate
from pipelines.intake.filing import Filed

_MOST_FILES = 10


@dataclass
class Report:
    files: list[Filed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    published: str = ""  # a sentence about the new ladder, if one was published
    questions: int = 0
    afterwards: list[str] = field(default_factory=list)

    @property
    def refused(self) -> list[Filed]:
        return [file for file in self.files if file.refusal]

    @property
    def unanswered(self) -> list[Filed]:
        return [file for file in self.files if file.fate == Fate.WAITING]

    def followed_by(self, later: "Report") -> "Report":
        """As one report, which tells of the last ladder that was published."""
        return replace(
            later if later.published else self,
            files=[*self.files, *later.files],
            notes=[*self.notes, *later.notes],
        )

    def lines(self) -> list[str]:
        """Every refusal and warning. A long list of ordinary files is only counted."""
        lines = []
        shown = self.files
        if len(shown) > _MOST_FILES:
            shown = [file for file in shown if _needs_a_look(file)]
            fates = Counter(file.fate for file in self.files)
            counts = (f"{fates[it]:,} {it}" for it in Fate if fates[it] or it != Fate.WAITING)
            lines.append(f"{count(len(self.files), 'file')}: {', '.join(counts)}.")
        lines += [line for file in shown for line in file.lines()]
        lines += self.notes
        if self.published:
            lines.append(self.published)
        if self.questions:
            lines.append(Message(remedies.answer_questions(self.questions)))
        return lines + self.afterwards

    def headlines(self) -> list[str]:
        """Without the notes and differences of each file, for somebody who has seen a preview."""
        later = [line for file in self.files for line in file.afterwards]
        return [*(line for line in self.lines() if not line.startswith(" ")), *later]


def _needs_a_look(file: Filed) -> bool:
    return file.refusal is not None or len(file.lines()) > 1
