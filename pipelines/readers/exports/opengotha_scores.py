"""OpenGotha's rules for scores and tie-breaks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from pipelines.readers.exports.records import DRAW, WIN, places_by
from pipelines.readers.sources.markup import Element
from pipelines.readers.words.numerals import number_of

_DIRECT = ("DC", "SDC")


@dataclass(eq=False)
class Player:
    element: Element
    start: float  # the McMahon score before the first round
    category: int
    results: dict[int, float] = field(default_factory=dict)  # by round
    opponents: dict[int, tuple["Player", float]] = field(default_factory=dict)  # and handicap
    played: set[int] = field(default_factory=set)  # the rounds that were not decided by default
    byes: set[int] = field(default_factory=set)


Criterion = Callable[[Player], float]


class Scores:
    """A `kind` of score is "W" for wins, or "M" for McMahon."""

    def __init__(self, rounds: int, settings: Mapping[str, str]) -> None:
        self._rounds, self._settings = range(1, rounds + 1), settings
        # By OpenGotha's names. More is better.
        self._criteria: dict[str, Criterion] = {
            "NBW": lambda player: self.of(player, "W"),
            "MMS": lambda player: self.of(player, "M"),
            "CAT": lambda player: -player.category,
            "RANK": lambda player: grade_of(player.element.get("rank")),
            "RATING": lambda player: number_of(player.element.get("rating", "")) or 0,
            **self._tie_breaks("W"),
            **self._tie_breaks("M"),
        }

    def knows(self, criterion: str) -> bool:
        return criterion in self._criteria or criterion in _DIRECT

    def of(self, player: Player, kind: str, after: int | None = None) -> float:
        """The settings give what a bye, or an absence that was announced, is worth in halves."""
        rounds, name = self._rounds[:after], {"W": "NBW", "M": "MMS"}[kind]
        taking_part = player.element.get("participating", "")
        reasons = [
            "Bye" if number in player.byes else "Absent"
            for number in rounds
            if number in player.byes
            or (number not in player.results and taking_part[number - 1 : number] != "1")
        ]
        halves = sum(number_of(self._settings.get(f"gen{name}2Value{r}", "")) or 0 for r in reasons)
        extra = halves // 2 if self._settings.get("genRoundDownNBWMMS") != "false" else halves / 2
        return _base(player, kind) + sum(player.results.get(n, 0) for n in rounds) + extra

    def places(self, players: Sequence[Player], criteria: Sequence[str]) -> dict[Player, int]:
        plain = [self._criteria[name] for name in criteria if name not in _DIRECT]
        merits = {player: [criterion(player) for criterion in plain] for player in players}
        if (at := next((n for n, it in enumerate(criteria) if it in _DIRECT), None)) is not None:
            level: dict[tuple[float, ...], list[Player]] = {}
            for player in players:
                level.setdefault(tuple(merits[player][:at]), []).append(player)
            for group in level.values():
                later = {player: merits[player][at:] for player in group}
                direct = _direct(later) if criteria[at] == "DC" else _simply_direct(group)
                for player in group:
                    merits[player].insert(at, direct[player])
        return places_by(merits)

    def _as_opponent(self, player: Player, kind: str) -> float:
        if self._settings.get("genCountNotPlayedGamesAsHalfPoint") != "true":
            return self.of(player, kind)
        games = (player.results[n] if n in player.played else DRAW for n in self._rounds)
        return _base(player, kind) + sum(games)

    def _tie_breaks(self, kind: str) -> dict[str, Criterion]:
        rounds = self._rounds

        def faced(player: Player, number: int) -> float:
            """The opponent's score. In a missed round, that is the player's own starting score."""
            if number not in player.opponents:
                return _base(player, kind)
            opponent, handicap = player.opponents[number]
            return self._as_opponent(opponent, kind) + (handicap if kind == "M" else 0)

        def sos(player: Player, dropping: int = 0) -> float:
            return sum(sorted(faced(player, number) for number in rounds)[dropping:])

        def sosos(player: Player) -> float:
            met, missed = player.opponents, _base(player, kind) * len(rounds)
            return sum(sos(met[n][0]) if n in met else missed for n in rounds)

        return {
            f"SOS{kind}": sos,
            f"SOS{kind}-1": lambda player: sos(player, 1),
            f"SOS{kind}-2": lambda player: sos(player, 2),
            f"SOSOS{kind}": sosos,
            f"SODOS{kind}": lambda p: sum(faced(p, n) * won for n, won in p.results.items()),
            f"CUSS{kind}": lambda player: sum(self.of(player, kind, n) for n in rounds),
        }


def grade_of(grade: str | None) -> float:
    """1 kyu is -1, and 1 dan is 0. A professional counts as 9 dan."""
    grade = (grade or "").strip().upper()
    level = number_of(grade[:-1]) or 0
    return {"K": -level, "D": level - 1, "P": 8}.get(grade[-1:], -30)


def _base(player: Player, kind: str) -> float:
    return player.start if kind == "M" else 0


def _beaten(group: Sequence[Player]) -> dict[Player, set[Player]]:
    """Whom each has beaten among the others, on balance. Only even games count."""
    beaten = {}
    for player in group:
        balance = dict.fromkeys(group, 0.0)
        for number, (opponent, handicap) in player.opponents.items():
            if opponent in balance and not handicap:
                balance[opponent] += player.results[number] - opponent.results[number]
        beaten[player] = {opponent for opponent, lead in balance.items() if lead >= WIN}
    return beaten


def _simply_direct(group: Sequence[Player]) -> dict[Player, int]:
    """Wins among those who are level, if every two of them have a winner."""
    beaten = _beaten(group)
    is_whole = all(a in beaten[b] or b in beaten[a] for a, b in combinations(group, 2))
    return {player: len(beaten[player]) * is_whole for player in group}


def _direct(later: Mapping[Player, list[float]]) -> dict[Player, int]:
    """From the bottom up: of those who beat nobody still left, the last by the `later` criteria.

    Wins that go round in a circle do not count.
    """
    above = _beaten(list(later))
    for middle in later:
        for below in above.values():
            below |= above[middle] if middle in below else set()
    beaten = {player: {it for it in above[player] if player not in above[it]} for player in later}
    steps: dict[Player, int] = {}
    while free := [it for it in later if it not in steps and beaten[it] <= steps.keys()]:
        lowest = min(later[player] for player in free)
        steps |= dict.fromkeys((it for it in free if later[it] == lowest), len(steps))
    return steps
