"""How the ladder works, and how well it has predicted the league's own events."""

from ladder.rating.backtest import Backtest
from ladder.rules import Rules
from ladder.wording import count
from pipelines.site.method import backtest_in_words, method_in_words
from pipelines.site.tables import Part, Row
from pipelines.site.text import Figure, bullets, figures, heading, notice, paragraph, subheading
from pipelines.snapshot.backtest import backtest_record
from pipelines.snapshot.reader import Snapshot

TITLE = "How it works"
LEAD = "Finish higher than the ratings expected, and your rating rises."


def how_parts(snapshot: Snapshot) -> list[Part]:
    record = backtest_record(snapshot)
    return [heading(TITLE, LEAD), *method_parts(snapshot.rules), *backtest_parts(record)]


def method_parts(rules: Rules) -> list[Part]:
    topics = method_in_words(rules)
    return [part for topic in topics for part in (subheading(topic.title), bullets(topic.lines))]


def backtest_parts(record: Backtest) -> list[Part]:
    title = subheading("Does it predict anything?")
    scored = record.summary.drop_nulls("pair_accuracy")
    if scored.is_empty():
        early = "It is too early to tell. This needs events at which returning players meet."
        return [title, notice(early)]
    parts: list[Part] = [
        title,
        paragraph(
            "Each past event was predicted from that morning's ratings. This is how often the "
            "higher-rated of two returning players finished ahead. A coin toss would score 50%."
        ),
        figures(_accuracy(row) for row in scored.iter_rows(named=True)),
    ]
    if verdict := backtest_in_words(record.summary):
        parts.append(paragraph(verdict))
    return parts


def _accuracy(record: Row) -> Figure:
    note = f"over {count(record['events'], 'event')}"
    if record["low"] is not None:
        note = f"likely {record['low']:.0%} to {record['high']:.0%}, {note}"
    return Figure(f"{record['model'].capitalize()} model", f"{record['pair_accuracy']:.1%}", note)
