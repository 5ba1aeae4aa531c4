"""Working through many names at once: the open questions, a file of answers, a list of aliases."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl

from ladder.errors import Refusal
from ladder.identity.answers import Answers
from ladder.identity.directory import Directory, Player, Ruling
from ladder.messages import Message
from ladder.wording import count
from pipelines.league import League
from pipelines.publish.state import LeagueState
from pipelines.readers.small_tables import table_in
from pipelines.steps.names import NameChange, decide, directory_of

_SAME = ["same", "yes", "y", "merge", "true", "1"]
_DIFFERENT = ["different", "no", "n", "distinct", "false", "0"]
_UNDECIDED = ["", "skip", "?"]
_ALIAS_HEADERS = {
    "alias": ["aliases", "alias 1", "spelling", "variant", "nickname", "aka", "from", "old name"],
    "player": ["canonical", "canonical name", "real name", "correct name", "to", "new name"],
}
_MORE_ALIASES = [f"alias {number}" for number in range(2, 10)]
_REFUSALS_SHOWN = 10


class Answer(NamedTuple):
    """Whether two players are the same person. With one player twice: whether they are one."""

    a: str
    b: str
    same: bool
    keep: str | None = None  # the name to show, if not the one that has precedence


def questions_in(state: LeagueState) -> pl.DataFrame:
    """The open questions, with the name that is `withheld` until each is answered, if any."""
    waiting = state.withheld.implode()
    hidden = state.identities.players.filter("hidden")["player_id"].implode()
    names = [
        pl.when(
            pl.col(f"player_id_{one}").is_in(waiting), pl.col(f"player_id_{other}").is_in(hidden)
        ).then(f"player_{one}")
        for one, other in ("ab", "ba")
    ]
    return state.questions().with_columns(withheld=pl.coalesce(names))


def review(league: League) -> pl.DataFrame:
    """The open questions, likeliest first, with a blank `answer` to fill in."""
    questions = questions_in(LeagueState.load(league))
    return questions.insert_column(5, pl.lit(None, pl.String).alias("answer"))


def answer(league: League, answers: Sequence[Answer]) -> NameChange:
    """Record answers as one change. Any that the league has since made impossible are left out."""
    refusals: dict[int, Refusal] = {}

    def rule(players: Directory) -> Ruling:
        checked, refused = _checked(players, answers)
        refusals.update(refused)
        if refusals and len(refusals) == len(answers):
            raise refusals[0]
        return checked.ruling()

    change = decide(league, "review", rule)
    left_out = (Message("Left out: ", refusal.message) for refusal in refusals.values())
    return NameChange(change.recorded, (*change.lines, *left_out))


def answer_file(league: League, source: str, content: bytes) -> NameChange:
    """Record a filled-in `review` table as one change, or nothing if any row is refused."""
    rows = table_in(source, content, ["player_id_a", "player_id_b", "answer"], ["name_if_same"])
    rows = rows.with_columns(pl.exclude("row").fill_null(""))
    verdict = pl.col("answer").str.to_lowercase()
    rows = rows.filter(~verdict.is_in(_UNDECIDED))
    unclear = rows.filter(~verdict.is_in(_SAME + _DIFFERENT))
    remedy = 'Write "same" or "different", or leave it blank.'
    problems = [Refusal(f'"{text}" is not an answer. {remedy}') for text in unclear["answer"]]
    _refuse_rows(source, unclear["row"], dict(enumerate(problems)))
    given = rows.select(
        "player_id_a", "player_id_b", verdict.is_in(_SAME), pl.col("^name_if_same$")
    )

    def rule(players: Directory) -> Ruling:
        checked, refusals = _checked(players, [Answer(*row) for row in given.rows()])
        _refuse_rows(source, rows["row"], refusals)
        return checked.ruling()

    return decide(league, "review", rule)


def import_aliases(league: League, source: str, content: bytes) -> NameChange:
    """Merge each `alias` of a sheet into its `player`, now and in files to come."""
    rows = read_aliases(source, content)

    def rule(players: Directory) -> Ruling:
        answers = Answers(players)
        _refuse_rows(source, rows["row"], answers.aliases(rows.select("alias", "player").rows()))
        return answers.ruling()

    return decide(league, "aliases", rule)


def read_aliases(source: str, content: bytes) -> pl.DataFrame:
    """(row, alias, player), from a sheet with one alias to a row or several."""
    rows = table_in(source, content, _ALIAS_HEADERS, _MORE_ALIASES)
    aliases = pl.concat_str(pl.exclude("row", "player"), separator=";", ignore_nulls=True)
    rows = rows.select("row", alias=aliases.str.split(";"), player=pl.col("player").fill_null(""))
    rows = rows.explode("alias").with_columns(pl.col("alias").str.strip_chars())
    rows = rows.filter(pl.col("alias") != "")
    if rows.is_empty():
        raise Refusal(f"{source} lists no aliases. It needs the columns alias and player.")
    return rows


class Sitting:
    """The questions one at a time. It holds no lock: `answer` records the `answers` afterwards."""

    def __init__(self, league: League) -> None:
        state = LeagueState.load(league)
        self.questions = questions_in(state)
        self.answers: list[Answer] = []
        self._players = directory_of(state)
        self._so_far = Answers(self._players)
        self._asked: list[tuple[int, bool]] = []  # each question passed, and if it was answered
        self._next = 0

    def __iter__(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The current question and its number, until `reply` has moved past the last."""
        while self._next < self.questions.height:
            question = self.questions.row(self._next, named=True)
            if self._so_far.settles(*self._pair()):
                self._next += 1
            else:
                yield self._next + 1, question

    def reply(self, same: bool | None, keep: str | None = None) -> None:
        """Answer the current question, or skip it with None."""
        if same is not None:
            a, b = self._pair()
            if same:
                self._so_far.same(a, b, keep)
            else:
                self._so_far.different(a, b)
            self.answers.append(Answer(a.id, b.id, same, keep))
        self._asked.append((self._next, same is not None))
        self._next += 1

    def back(self) -> None:
        """Return to the previous question, and forget its answer."""
        if self._asked:
            self._next, answered = self._asked.pop()
            if answered:
                self.answers.pop()
                self._so_far = _checked(self._players, self.answers)[0]

    def _pair(self) -> tuple[Player, Player]:
        ids = self.questions.select("player_id_a", "player_id_b").row(self._next)
        [a], [b] = self._players.look_up(ids)
        return a, b


def ruling_on(players: Directory, answers: Sequence[Answer]) -> Ruling:
    """The decisions that these answers come to. If any is impossible, all are refused."""
    checked, refusals = _checked(players, answers)
    for refusal in refusals.values():
        raise refusal
    return checked.ruling()


def _checked(players: Directory, answers: Sequence[Answer]) -> tuple[Answers, dict[int, Refusal]]:
    checked, refusals = Answers(players), {}
    names = [name for a, b, *_ in answers for name in (a, b)]
    matches = dict(zip(names, players.look_up(names), strict=True))
    for number, (first, second, same, keep) in enumerate(answers):
        try:
            a, b = (players.only(name, matches[name]) for name in (first, second))
            # A file may be taken twice, and by then a doubt about one player is gone.
            if first == second and checked.settles(a, b):
                continue
            if same:
                checked.same(a, b, keep)
            else:
                checked.different(a, b)
        except Refusal as refusal:
            refusals[number] = refusal
    return checked, refusals


def _refuse_rows(source: str, rows: pl.Series, refusals: dict[int, Refusal]) -> None:
    lines: list[str] = [
        Message(f"{source}, row {rows[number]}: ", refusal.message)
        for number, refusal in refusals.items()
    ]
    if len(lines) > _REFUSALS_SHOWN:
        lines[_REFUSALS_SHOWN:] = [f"And {count(len(lines) - _REFUSALS_SHOWN, 'more row')}."]
    if lines:
        raise Refusal(Message.of_lines(lines))
