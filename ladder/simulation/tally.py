"""Splitting a study into parts that any worker can play, and adding up what they find."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from ladder.simulation.loss import TOP, loss
from ladder.simulation.play import Luck, play
from ladder.simulation.study import Study
from ladder.tournament.arrays import Floats, Ints, inverse, pick

# Players times tournaments in a chunk: 4,000 tournaments of 28, and under 1 MB an array.
_CHUNK_SEATS = 112_000
_MOST_PARTS = 64
# The seed bias needs tournaments of its own, among equals: one for every four runs, up to this.
_MOST_RUNS_AMONG_EQUALS = 10_000


@dataclass(frozen=True)
class Tally:
    """Sums over tournaments. Arrays have one row for each format."""

    runs: int
    loss: Floats
    loss_products: Floats  # [formats, formats], for the error of any difference between two.
    best_wins: Ints
    best_top4: Ints
    finishes: Ints  # [formats, true rank, place]
    runs_among_equals: int
    seed_gain: Ints  # Places that seed 1 gained, and its square.

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


@dataclass(frozen=True)
class Part:
    study: Study
    chunks: range
    with_bias: bool

    @property
    def runs(self) -> int:
        size = _chunk_size(self.study)
        return min(self.chunks.stop * size, self.study.runs) - self.chunks.start * size


# Plays parts, wherever it likes, and gives their tallies back in the same order.
Runner = Callable[[Sequence[Part]], Iterable[Tally]]


def split(study: Study, with_bias: bool = True) -> list[Part]:
    """Parts depend on the study alone, so even rounding is the same on any number of workers."""
    chunks = range(-(-study.runs // _chunk_size(study)))
    step = -(-len(chunks) // _MOST_PARTS)
    return [Part(study, chunks[first : first + step], with_bias) for first in chunks[::step]]


def play_part(part: Part) -> Tally:
    # After freeing one large block, glibc keeps freed memory instead of handing it back after
    # every chunk and faulting it in again, which took a third of the time. It is never touched.
    np.empty(30 << 20, np.uint8)
    return total(_play_chunk(part, chunk) for chunk in part.chunks)


def one_by_one(parts: Sequence[Part]) -> Iterable[Tally]:
    return map(play_part, parts)


def total(tallies: Iterable[Tally]) -> Tally:
    stream = iter(tallies)
    return sum(stream, next(stream))


def _chunk_size(study: Study) -> int:
    return _CHUNK_SEATS // study.field.players


def _play_chunk(part: Part, chunk: int) -> Tally:
    study, size = part.study, _chunk_size(part.study)
    players, skills = study.field.players, np.array(study.field.skills)
    luck = Luck(study.field, study.seed, min(size, study.runs - chunk * size), chunk)
    best = int((skills == skills[0]).sum())  # If several are level at the top, any of them counts.
    losses, best_places, finishes = [], [], []
    for plan in study.plans:
        places = inverse(pick(luck.seeds, play(plan, luck)))
        losses.append(loss(skills, places))
        best_places.append(places[:, :best].min(axis=1))
        places += np.arange(players) * players
        finishes.append(np.bincount(places.ravel(), minlength=players**2).astype(np.int32))
    gains = _seed_gains(study, chunk) if part.with_bias else np.zeros((len(losses), 0), np.int64)
    return Tally(
        runs=luck.tournaments,
        loss=np.sum(losses, axis=1),
        loss_products=np.einsum("at,bt->ab", losses, losses),
        best_wins=(np.array(best_places) == 0).sum(axis=1),
        best_top4=(np.array(best_places) < TOP).sum(axis=1),
        finishes=np.reshape(finishes, (-1, players, players)),
        runs_among_equals=gains.shape[1],
        seed_gain=np.stack([gains.sum(axis=1), (gains**2).sum(axis=1)], axis=1),
    )


def _seed_gains(study: Study, chunk: int) -> Ints:
    """Among equal players: how far above their due seed 1 finishes, as [formats, tournaments].

    Their due is their place by total performance. That averages the middle place exactly, and
    takes out most of the luck.
    """
    size = _chunk_size(study)
    wanted = min(max(study.runs // 4, min(study.runs, 200)), _MOST_RUNS_AMONG_EQUALS)
    tournaments = min(size, wanted - chunk * size)
    if tournaments <= 0:
        return np.zeros((len(study.formats), 0), np.int64)
    luck = Luck(study.field, study.seed, tournaments, chunk, equal_players=True)
    performance = np.sum([luck.scores(number + 1) for number in range(study.rounds)], axis=0)
    due = (performance > performance[:, :1]).sum(axis=1)
    return np.array([due - play(plan, luck).argmin(axis=1) for plan in study.plans])
