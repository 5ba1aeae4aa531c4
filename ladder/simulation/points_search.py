"""Which points table ranks players best?"""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from ladder.errors import Refusal
from ladder.simulation.outcomes import StudyResult
from ladder.simulation.study import Study
from ladder.tournament.points import points_table
from ladder.wording import listing

_BENDS = (1 / 3, 1 / 2, 2 / 3, 5 / 6, 1.2, 1.5, 2, 3)


def candidate_tables(table_size: int) -> list[tuple[float, ...]]:
    """Tables from 10 down to 1, equal steps first. Scaling or shifting one changes no ranking.

    Up to four seats, these are all the tables of whole numbers. Beyond that there are too many,
    so they are curves that favour the top, the bottom, both ends or the middle.
    """
    line = np.linspace(1, 0, table_size)
    tables = [tuple((1 + 9 * line).round(6).tolist())]
    if table_size <= 4:
        middles = combinations_with_replacement(range(10, 0, -1), table_size - 2)
        tables += [(10.0, *map(float, middle), 1.0) for middle in middles]
    else:
        centred = 2 * line - 1
        curves = [line**bend for bend in _BENDS]
        curves += [(1 + np.sign(centred) * abs(centred) ** bend) / 2 for bend in _BENDS]
        curves += [np.floor(line), np.ceil(line)]  # Only winning counts; only losing does.
        tables += [tuple((1 + 9 * curve).round(1).tolist()) for curve in curves]
    return list(dict.fromkeys(tables))


def points_study(study: Study) -> Study:
    """The study's one format under its own points table and every candidate, named by table."""
    if len(study.formats) > 1:
        raise Refusal("Points tables are searched for one format at a time. Name only one.")
    plan = study.plans[0]
    if not plan.format.ranking.startswith("points"):
        raise Refusal(
            f"The format {plan.format.name} does not rank by points, so there is nothing to "
            "search. Choose one that does, such as swiss."
        )
    if study.table_size == 2:
        raise Refusal("At tables of 2 every points table ranks alike: there is nothing to search.")
    tables = [points_table(plan, study.table_size), *candidate_tables(study.table_size)]
    formats = {}
    for table in reversed(tables):
        name = ",".join(f"{points:.3g}" for points in table)
        formats[name] = plan.format.changed(name=name[:60], points=table, short_points=None)
    own = formats.pop(name).model_copy(update={"short_points": plan.format.short_points})
    return replace(study, formats=(own, *reversed(formats.values())))


def points_advice(report: StudyResult) -> str:
    """The verdict on a `points_study`."""
    own, (best, *others) = report.study.formats[0].name, report.ranked
    level = [other.name for other in others if report.tied(other.name, best.name)]
    verdict = f"Best points table: {best.name}, with a loss of {best.loss:.2f}."
    if level:
        verdict += f" It is a tie with {listing(level, 4)}."
    if own == best.name or own in level:
        return f"{verdict} Keep {own}."
    return f"{verdict} The present one, {own}, has {report.outcomes[own].loss:.2f}."
