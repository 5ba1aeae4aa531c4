"""What a study means for the organizer, in plain words."""

import math
from dataclasses import dataclass, replace

from ladder.simulation.outcomes import NOISE, Outcome, StudyResult, simulate
from ladder.simulation.study import MOST_ROUNDS, sorting_bound
from ladder.simulation.tally import Runner, one_by_one
from ladder.tournament.catalogue import format_title
from ladder.wording import count, listing

# A round is worth many standard errors, so it needs fewer runs than telling formats apart does.
_MOST_RUNS_FOR_ANOTHER_ROUND = 20_000


@dataclass(frozen=True)
class Advice:
    best: str
    by_hand: str | None
    sentences: tuple[str, ...]


def advise(report: StudyResult, runner: Runner = one_by_one) -> Advice:
    """The best format, the best that needs no computer, and what one more round would buy."""
    ranked = [o for o in report.ranked if o.plan.format.seating] or report.ranked
    # A head start for high seeds is the organizer's decision, so it is mentioned, not advised.
    fair = [o for o in ranked if not o.plan.format.seed_prior] or ranked
    simple = [o for o in fair if not o.plan.needs_computer]
    best = fair[0]

    sentences = [f"Best format: {_figures(best)}{_ties(report, fair)}"]
    if not simple:
        sentences.append("Every format compared here needs a computer.")
    elif simple[0] is best:
        sentences.append(f"It needs no computer: {_title(best)} can be run on paper.")
    else:
        sentences.append(f"Best without a computer: {_figures(simple[0])}{_ties(report, simple)}")
    if not report.tied(ranked[0].name, best.name):
        sentences.append(
            f"{_title(ranked[0])} has a lower loss ({ranked[0].loss:.2f}), but it gives high "
            "seeds a head start. Choose it only if your players accept that."
        )
    sentences += _seed_bias(best, report.study.field.players)
    sentences += _another_round(report, fair, runner)
    players, size = report.study.field.players, report.study.table_size
    sentences.append(
        f"Even with no luck in the game, sorting {players} players at tables of {size} takes "
        f"about {count(sorting_bound(players, size), 'round')}."
    )
    return Advice(best.name, simple[0].name if simple else None, tuple(sentences))


def _title(outcome: Outcome) -> str:
    return format_title(outcome.name)


def _figures(outcome: Outcome) -> str:
    return (
        f"{_title(outcome)}, with a loss of {outcome.loss:.2f}. "
        f"The best player wins {outcome.best_wins:.0%} of the time."
    )


def _ties(report: StudyResult, ranked: list[Outcome]) -> str:
    level = [_title(other) for other in ranked[1:] if report.tied(other.name, ranked[0].name)]
    return f" It is a tie with {listing(level, 4)}: the difference is within noise." * bool(level)


def _seed_bias(outcome: Outcome, players: int) -> list[str]:
    format, middle = outcome.plan.format, (players + 1) / 2
    biased = outcome.seed_bias > NOISE * outcome.seed_bias_se
    if not biased or format.draws_lots or format.seed_prior:
        return []
    return [
        "Ties go to the better seed, so among equal players seed 1 would average place "
        f"{middle - outcome.seed_bias:.1f}, not {middle:g}. Settling ties by lot is fairer, and "
        "can change which format is best."
    ]


def _another_round(report: StudyResult, ranked: list[Outcome], runner: Runner) -> list[str]:
    study, rounds = report.study, report.study.rounds + 1
    able = [o for o in ranked if not replace(o.plan, rounds=rounds).misfit(study.field.players)]
    if rounds > MOST_ROUNDS or not able:
        return []
    now, runs = able[0], min(study.runs, _MOST_RUNS_FOR_ANOTHER_ROUND)
    longer = replace(study, formats=(now.plan.format,), rounds=rounds, runs=runs)
    then = simulate(longer, runner, with_bias=False).outcomes[now.name]
    if now.loss - then.loss <= NOISE * math.hypot(now.loss_se, then.loss_se):
        return [f"One more round of {_title(now)} would buy nothing that these runs can measure."]
    return [
        f"One more round of {_title(now)} would cut its loss by {1 - then.loss / now.loss:.0%}, "
        f"to {then.loss:.2f}, and the best player would win {then.best_wins:.0%} of the time."
    ]
