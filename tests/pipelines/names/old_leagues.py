"""Leagues that hold names which a reader would tidy."""

from ladder.events import Details, Event, Result
from pipelines.intake.drafts import Draft
from pipelines.intake.sources import Source
from pipelines.steps.commit import load
from tests.leagues import days_ago


def store_as_they_are(league, names):
    results = (Result(n, name, typed_name=name, row=n) for n, name in enumerate(names, 1))
    event = Event(Details("Old", days_ago(60), 5), tuple(results))
    report = load(league, [Draft(Source("old.csv", b"old", (event,)))])
    assert [file.stored for file in report.files] == [True], report.lines()
