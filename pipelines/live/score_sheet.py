"""The scores that one organizer has typed and not yet saved."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from pydantic import TypeAdapter, ValidationError

from ladder.live.event import Event
from ladder.live.merge import Clash, Mark, TypedScore, in_words, mark_of, merge_scores
from ladder.live.scores import score_receipt
from pipelines.live.packed import pack, unpack

Seat = tuple[int, int]  # a round, and a player's number
Change = Callable[[Callable[[Event], Event]], Event]  # applies a step to the stored event

_AS_JSON = TypeAdapter(list[TypedScore])


@dataclass
class ScoreSheet:
    """A typed score stays here until it is stored, or whoever typed it lets it go."""

    typed: dict[Seat, TypedScore] = field(default_factory=dict)
    clashes: dict[Seat, Clash] = field(default_factory=dict)  # from the last save
    receipt: str = ""  # of the last save, if all of it was stored

    @classmethod
    def unpacked(cls, packed: str) -> "ScoreSheet":
        try:
            scores = _AS_JSON.validate_json(unpack(packed))
        except ValidationError:
            return cls()
        return cls({_seat(score): score for score in scores})

    def packed(self) -> str:
        """For the browser to keep. It names nobody."""
        return pack(_AS_JSON.dump_json(list(self.typed.values())).decode()) if self.typed else ""

    def mark(self, shown: Event, round_no: int, name: str) -> Mark:
        """What a player's box holds."""
        typed = self.typed.get((round_no, shown.numbers[name]))
        return typed.typed if typed else mark_of(shown.round(round_no), name)

    def side_mark(self, shown: Event, round_no: int, name: str) -> Mark:
        """The score in the box that a player may share with a partner. Without one, blank."""
        sides = (side for table in shown.round(round_no).tables for side in shown.sides(table))
        side = next(side for side in sides if name in side)
        marks = (self.mark(shown, round_no, each) for each in side)
        return next((mark for mark in marks if not isinstance(mark, str)), "blank")

    def enter(self, shown: Event, round_no: int, name: str, mark: Mark) -> None:
        score = TypedScore.at(shown, round_no, name, mark)
        # While a box holds typing, it does not show what others have saved since.
        score = self.typed.get(_seat(score), score).but(typed=score.typed)
        self.let_go([score])
        if score.typed != score.shown:
            self.typed[_seat(score)] = score

    def let_go(self, scores: Iterable[TypedScore]) -> None:
        self.receipt = ""
        for score in scores:
            self.typed.pop(_seat(score), None)
            self.clashes.pop(_seat(score), None)

    def insist(self, clashes: Iterable[Clash]) -> None:
        self.typed |= {_seat(clash.score): clash.insisted for clash in clashes if clash.insisted}

    def save(self, change: Change) -> None:
        scores = list(self.typed.values())
        if not scores:
            self.receipt = self.receipt or "There is nothing new to save."
            return
        merges = []

        def step(event: Event) -> Event:
            merges.append(merge_scores(event, scores))
            return merges[-1].event

        event = change(step)
        self.let_go(score for score in merges[-1].stored if self.typed.get(_seat(score)) == score)
        self.clashes = {_seat(clash.score): clash for clash in merges[-1].clashes}
        if not self.clashes:
            rounds = sorted({score.round_no for score in scores})
            self.receipt = "\n".join(score_receipt(event, round_no) for round_no in rounds)

    def clashes_by_table(self) -> list[list[Clash]]:
        def table(clash: Clash) -> tuple[int, int]:
            return clash.score.round_no, clash.score.table_no

        return [list(each) for _, each in groupby(sorted(self.clashes.values(), key=table), table)]


def described(score: TypedScore, event: Event | None = None) -> str:
    """'Round 2, table 4, Ada: you entered 15'. Without the event, a seat stands for the name."""
    names = {number: name for name, number in event.numbers.items()} if event else {}
    seat = score.table.index(score.player) + 1 if score.player in score.table else "?"
    who = names.get(score.player, f"seat {seat}")
    entered = in_words(score.typed)
    return f"Round {score.round_no}, table {score.table_no}, {who}: you entered {entered}"


def _seat(score: TypedScore) -> Seat:
    return score.round_no, score.player
