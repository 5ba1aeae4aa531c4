"""The suite. To add a check, add an expectation whose description says what is wrong.

The description is what a maintainer reads when a row fails, unless `refusals` has fuller words
for it. `gates` makes the table that the suite sees.
"""

import sys
from datetime import date, datetime, time

import great_expectations.expectations as expect
from great_expectations import ExpectationSuite
from great_expectations.expectations import Expectation

from ladder.events import COLUMNS, EARLIEST
from pipelines.quality.flaws import SAME_THROUGHOUT, Flaw, impossible, missing, mixed

_LARGEST = sys.float_info.max


def standings_suite(today: date) -> ExpectationSuite:
    """One row per result, from any number of files, before it is stored.

    The columns are those of `ladder.events`. `person` is a number that is the same for one person
    in one event of one file, whatever the case, accents or spacing of their name. Each row also
    has its event's `players`, `entrants` (the players or teams, whichever are placed) and first
    details, such as `event_rounds`. In an event with teams, `has_team` is 1 or 0.
    """
    checks = [
        *(
            expect.ExpectColumnValuesToNotBeNull(column=name, description=missing(column))
            for name, column in COLUMNS.items()
            if column.needed
        ),
        expect.ExpectColumnValuesToBeBetween(
            column="date",
            min_value=datetime.combine(EARLIEST, time()),
            max_value=datetime.combine(today, time()),
            description=Flaw.DATE,
        ),
        *(
            expect.ExpectColumnValuesToBeBetween(
                column=name,
                min_value=-_LARGEST if column.least is None else column.least,
                max_value=_LARGEST if column.most is None else column.most,
                description=impossible(column),
            )
            for name, column in COLUMNS.items()
            if column.kind != "ours" and column.dtype.is_numeric()
        ),
        _at_least("players", "place", impossible(COLUMNS["place"])),
        expect.ExpectColumnValuesToBeUnique(column="person", description=Flaw.LISTED_TWICE),
        *(
            expect.ExpectColumnPairValuesToBeEqual(
                column_A=column.name,
                column_B=f"event_{column.name}",
                ignore_row_if="either_value_is_missing",
                description=mixed(column),
            )
            for column in SAME_THROUGHOUT
        ),
        _at_least("field_size", "entrants", Flaw.FIELD_SIZE),
        expect.ExpectColumnValuesToBeBetween(
            column="has_team", min_value=1, description=Flaw.HALF_TEAMS
        ),
    ]
    return ExpectationSuite(name="standings", expectations=checks)


def _at_least(larger: str, smaller: str, flaw: str) -> Expectation:
    return expect.ExpectColumnPairValuesAToBeGreaterThanB(
        column_A=larger,
        column_B=smaller,
        or_equal=True,
        ignore_row_if="either_value_is_missing",
        description=flaw,
    )
