"""A refusal offers only choices that have been tried on the file, and that give a sound reading."""

from collections.abc import Callable

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message, Remedy
from ladder.wording import quote
from pipelines.readers.reading import Ambiguous, Contradiction, Faulty, Reading, ReadOptions

_Choice = tuple[str, str]
# A choice may lead to another question, and that to a third.
_MOST_QUESTIONS = 3
_MOST_EXPLAINED = 3
_OTHERWISE = remedies.mend_file("Send final standings with one column of places and one of names.")


class Trials:
    """`attempt` reads the file strictly: it takes nobody's word against the file's own."""

    def __init__(
        self, attempt: Callable[[ReadOptions], Reading], options: ReadOptions, most: int
    ) -> None:
        self._attempt, self._options, self._left = attempt, options, most
        self._outcomes: dict[tuple[_Choice, ...], Reading | Refusal | None] = {}

    def offering_what_works(self, refusal: Refusal) -> Refusal:
        message = self._pruned(refusal.message)
        if isinstance(refusal, Faulty):
            faults = tuple(f._replace(message=self._pruned(f.message)) for f in refusal.faults)
            return Faulty(message, faults, refusal.reading, refusal.sound)
        if isinstance(refusal, Contradiction):
            return self._as_question(message)
        if isinstance(refusal, Ambiguous) and refusal.role == "date_order":
            return self._whatever_the_order(refusal)
        if not isinstance(refusal, Ambiguous):
            refusal.args = (message,)
            return refusal
        working = self._working(refusal.role, refusal.choices)
        message = Message(message, *self._failures(refusal, working))
        if not working:
            return Refusal(message)
        return Ambiguous(message, refusal.role, working, refusal.header)

    def _whatever_the_order(self, question: Ambiguous) -> Refusal:
        """The question, unless neither answer would help. Then it is what else is wrong."""
        trials = [((question.role, order),) for order in question.choices]
        outcomes = [self._outcome(trial) for trial in trials]
        # Rows can be mended once the dates are known.
        if any(map(self._works, trials)) or any(isinstance(it, Faulty | None) for it in outcomes):
            return question
        assert isinstance(outcomes[0], Refusal)
        return Refusal(self._pruned(outcomes[0].message))

    def _as_question(self, message: Message) -> Refusal:
        asked = [it for it in message.remedies if it.role not in ("", "sheet", "division")]
        choices = [choice for remedy in asked for choice in remedy.choices]
        return Ambiguous(message, asked[0].role, choices) if asked else Refusal(message)

    def _failures(self, question: Ambiguous, working: tuple[str, ...]) -> list[str]:
        """Faults that hide behind a choice, which may be the right one once they are mended."""
        failures: dict[str, str] = {}
        for choice in question.choices:
            outcome = self._outcomes.get(((question.role, choice),))
            worth_saying = isinstance(outcome, Faulty) or not working or question.role == "sheet"
            if choice not in working and isinstance(outcome, Refusal) and worth_saying:
                failures.setdefault(_first_line(outcome), choice)
        said = [
            f"\n{quote(c) if c else 'No column'} would not do. {why}" for why, c in failures.items()
        ]
        return said[:_MOST_EXPLAINED]

    def _pruned(self, text: str) -> Message:
        given = Message(text).parts
        parts: list[str | Remedy] = []
        for part in given:
            if (kept := self._what_works(part)) is not None:
                parts.append(kept)
            elif parts[-1:] == [" "]:
                parts.pop()
        if len(parts) < len(given) and not any(isinstance(part, Remedy) for part in parts):
            parts.append(_OTHERWISE)
        return Message(*parts)

    def _what_works(self, part: str | Remedy) -> str | Remedy | None:
        if part == remedies.READ_AS_TEAMS:
            outcome = self._outcome((("teams", "yes"),))
            if self._works((("teams", "yes"),)) or not isinstance(outcome, Refusal):
                return part
            return remedies.mend_file(
                f"Read as teams, it has this to mend first: {_first_line(outcome)}"
            )
        if isinstance(part, str) or not part.role or (part.role == "division" and not part.choices):
            return part
        working = self._working(part.role, part.choices)
        return remedies.among(part, working) if working else None

    def _working(self, role: str, choices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(choice for choice in choices if self._works(((role, choice),)))

    def _works(self, chosen: tuple[_Choice, ...]) -> bool:
        outcome = self._outcome(chosen)
        if not isinstance(outcome, Ambiguous):
            return isinstance(outcome, Reading)
        is_new = outcome.role not in dict(chosen) and len(chosen) < _MOST_QUESTIONS
        return is_new and any(self._works((*chosen, (outcome.role, c))) for c in outcome.choices)

    def _outcome(self, chosen: tuple[_Choice, ...]) -> Reading | Refusal | None:
        """None once the trials that the file's size allows are used up."""
        if chosen not in self._outcomes:
            self._left -= 1
            options = self._options
            for role, choice in chosen:
                options = options.choosing(role, choice)
            try:
                self._outcomes[chosen] = self._attempt(options) if self._left >= 0 else None
            except Refusal as refusal:
                self._outcomes[chosen] = refusal.with_traceback(None)
        return self._outcomes[chosen]


def _first_line(refusal: Refusal) -> str:
    return refusal.problem.partition("\n")[0]
