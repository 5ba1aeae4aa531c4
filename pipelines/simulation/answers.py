"""The two questions that the lab answers."""

from collections.abc import Callable, Iterator, Sequence

from ladder import remedies
from ladder.errors import Refusal
from ladder.simulation.advice import advise
from ladder.simulation.outcomes import StudyResult, simulate
from ladder.simulation.points_search import points_advice
from ladder.simulation.study import Study
from ladder.simulation.tally import Part, Runner, Tally, one_by_one, play_part
from pipelines.simulation.findings import Findings
from pipelines.simulation.request import Request

# The page is open to anyone, so one visitor's question may take only about this many seconds.
VISITOR_WORK, VISITOR_PLAYERS, VISITOR_ROUNDS = 3.0, 128, 12


def compare_formats(study: Study, runner: Runner = one_by_one) -> Findings:
    return advised(simulate(study, runner), runner)


def advised(result: StudyResult, runner: Runner = one_by_one) -> Findings:
    advice = advise(result, runner)
    return Findings.of(result, advice.best, advice.sentences)


def compare_points(study: Study, runner: Runner = one_by_one) -> Findings:
    """`study` comes from `points_study`."""
    result = simulate(study, runner, with_bias=False)
    return Findings.of(result, result.ranked[0].name, [points_advice(result)])


def visitor_study(request: Request) -> Study:
    """The study for a question asked on the dashboard, within the cap on work."""
    study = request.study(VISITOR_WORK)
    too_large = study.field.players > VISITOR_PLAYERS or study.rounds > VISITOR_ROUNDS
    if too_large or study.work > 2 * VISITOR_WORK:
        raise Refusal(
            f"This page simulates up to {VISITOR_PLAYERS} players and {VISITOR_ROUNDS} rounds, "
            "for a few seconds. Ask for less. ",
            remedies.SIMULATE_APART,
        )
    return study


def answer_visitor(request: Request, checkpoint: Callable[[], None]) -> Findings:
    """Call it within a visitor's turn, whose checkpoint may end the work between two parts."""

    def runner(parts: Sequence[Part]) -> Iterator[Tally]:
        for part in parts:
            checkpoint()
            yield play_part(part)

    return compare_formats(visitor_study(request), runner)
