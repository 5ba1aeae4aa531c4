"""How two versions of some events differ, in words. Places come first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl
from rapidfuzz import fuzz

from ladder import remedies
from ladder.identity.keys import plain_key
from ladder.messages import Message
from ladder.wording import count, listing, ordinal
from pipelines.intake.details import DETAILS

Row = dict[str, Any]

OF_A_RESULT = (
    "player",
    "faction",
    "club",
    "external_id",
    "team",
    "wins",
    "draws",
    "losses",
    "score",
)
_LABELS = {"event": "name", "player": "name", "external_id": "id", "field_size": "field size"}
_MOST_LINES = 12
# Two names in one place that are at least this alike, out of 100, are one name respelt.
_RESPELT = 80


@dataclass(frozen=True)
class Differences:
    """The rows of some events before and after. An event has the same `event_id` in both."""

    before: pl.DataFrame
    after: pl.DataFrame

    def in_full(self) -> list[str]:
        lines = []
        for title, places, details, others in self._by_event(self.after):
            lines += [title, *(f"  {line}" for line in (*places, *details, *others))]
        return lines

    def in_brief(self) -> list[str]:
        """The first few, but every change to an event's own details."""
        event_ids = self.after["event_id"].unique(maintain_order=True)
        first = self.after.filter(pl.col("event_id").is_in(event_ids.head(_MOST_LINES).implode()))
        lines, cut = [], len(event_ids) > _MOST_LINES
        for title, places, details, others in self._by_event(first):
            shown = [*places[:_MOST_LINES], *details, *others[: max(0, _MOST_LINES - len(places))]]
            lines += [title, *(f"  {line}" for line in shown)]
            if (more := len(places) + len(others) - _MOST_LINES) > 0:
                lines.append(f"  and {count(more, 'more difference')}")
                cut = True
        if len(event_ids) > _MOST_LINES:
            lines.append(f"and {count(len(event_ids) - _MOST_LINES, 'more changed event')}")
        return [*lines, Message(remedies.SEE_ALL_DIFFERENCES)] if cut else lines

    def _by_event(
        self, after: pl.DataFrame
    ) -> Iterator[tuple[str, list[str], list[str], list[str]]]:
        stored = _by_id(self.before.join(after, on="event_id", how="semi"))
        for event_id, new in _by_id(after).items():
            old = stored[event_id]
            places, others = _of_results(old, new)
            yield f'"{old[0]["event"]}" on {old[0]["date"]}:', places, _of_details(old, new), others


def _by_id(rows: pl.DataFrame) -> dict[str, list[Row]]:
    events: dict[str, list[Row]] = {}
    for row in rows.with_columns(key=plain_key(rows["player"])).iter_rows(named=True):
        events.setdefault(row["event_id"], []).append(row)
    return events


def _of_details(old: list[Row], new: list[Row]) -> list[str]:
    def shown(rows: list[Row], name: str) -> str:
        text = listing(sorted({_shown(row[name]) for row in rows}))
        return f"{text} (assumed)" if name == "rounds" and rows[0]["rounds_assumed"] else text

    return [
        f"{_LABELS.get(name, name)} was {shown(old, name)}, now {shown(new, name)}"
        for name in DETAILS
        if shown(old, name) != shown(new, name)
    ]


def _of_results(old: list[Row], new: list[Row]) -> tuple[list[str], list[str]]:
    """The changes of place, and all others."""
    places, others = [], []
    several_regions = len({row["region"] for row in new}) > 1
    for was, now in _paired(old, new):
        if was and now:
            if was["place"] != now["place"]:
                moved = f"{ordinal(was['place'])}, now {ordinal(now['place'])}"
                places.append(f"{now['player']}: place was {moved}")
            others += [
                f"{now['player']}: {_LABELS.get(name, name)} was {_shown(was[name])}, "
                f"now {_shown(now[name])}"
                for name in (*OF_A_RESULT, *(["region"] if several_regions else []))
                if was[name] != now[name]
            ]
        elif now:
            places.append(f"{now['player']}: added, {ordinal(now['place'])}")
        elif was:
            places.append(f"{was['player']}: taken out, was {ordinal(was['place'])}")
    return places, others


def _paired(old: list[Row], new: list[Row]) -> list[tuple[Row | None, Row | None]]:
    """Each new row with its old one, by place, and then the rows that have gone."""
    before, after = _by_person(old), _by_person(new)
    gone = [row for person, row in before.items() if person not in after]
    pairs: list[tuple[Row | None, Row | None]] = []
    for person, row in after.items():
        was = before.get(person)
        if was is None and (was := next((it for it in gone if _respelt(it, row)), None)):
            gone.remove(was)
        pairs.append((was, row))
    return pairs + [(row, None) for row in gone]


def _respelt(was: Row, now: Row) -> bool:
    return was["place"] == now["place"] and fuzz.ratio(was["key"], now["key"]) >= _RESPELT


def _by_person(rows: list[Row]) -> dict[tuple[str, int], Row]:
    """By name and, among namesakes, by the order of their clubs and ids."""
    people: dict[tuple[str, int], Row] = {}
    for row in sorted(
        rows, key=lambda it: (it["club"] or "", it["external_id"] or "", it["place"])
    ):
        namesake = 0
        while (row["key"], namesake) in people:
            namesake += 1
        people[row["key"], namesake] = row
    return dict(sorted(people.items(), key=lambda person: (person[1]["place"], person[0])))


def _shown(value: object) -> str:
    if value is None:
        return "none"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
