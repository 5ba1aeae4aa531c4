"""Sorting out entries that look like one person and cannot all be.

Few entries come here, so this is plain Python. No step depends on the order of the files.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import polars as pl

# How much a claim weighs. A decision weighs its place in the log, so a later one overrules it.
BY_NAME, BY_ID_OR_CLUB = -2, -1
Claim = tuple[int, int, int]  # two entries, and the weight

# What entries may have in common, from the surest sign of one person to the weakest.
_LIKENESSES = (
    ("name_no", "club_no", "external_id"),
    ("plain", "club_no", "external_id"),
    ("plain", "club_no"),
    ("written", "club_no"),
    ("plain",),
    ("written",),
    ("group", "club_no"),
    ("group",),
)
# Past this many people of one name, comparing each with each costs much and settles nothing.
_MOST_RIVALS = 40


@dataclass(eq=False)
class _Person:
    entries: set[int]
    events: set[int]
    ids: dict[str, set[str]]  # by issuer
    shuns: dict[int, int] = field(default_factory=dict)  # entry: weight

    def may_be(self, other: "_Person", weight: int, *, by_files_alone: bool = False) -> bool:
        if not self.events.isdisjoint(other.events):
            return False
        objections = (w for entry, w in self.shuns.items() if entry in other.entries)
        if any(w > weight and (w < 0 or not by_files_alone) for w in objections):
            return False
        issuers = self.ids.keys() & other.ids.keys()
        return weight >= BY_ID_OR_CLUB or all(self.ids[i] & other.ids[i] for i in issuers)

    def absorb(self, other: "_Person") -> None:
        self.entries |= other.entries
        self.events |= other.events
        for issuer, ids in other.ids.items():
            self.ids.setdefault(issuer, set()).update(ids)
        for entry, weight in other.shuns.items():
            self.shuns[entry] = max(weight, self.shuns.get(entry, weight))


def sort_out(entries: pl.DataFrame, same: list[Claim], apart: list[Claim]) -> list[int]:
    """For each entry, the lowest entry of the same person.

    `entries` are the roster's, with their `events`, and `issuer` and `rival_id` to compare ids by.
    """
    table = entries.to_dicts()
    people = {
        e["entry_no"]: _Person(
            {e["entry_no"]},
            set(e["events"] or ()),
            {e["issuer"]: {e["rival_id"]}} if e["rival_id"] else {},
        )
        for e in table
    }
    same = [claim for claim in same if claim[0] in people]
    _join_alike(people, table, ("branch", *_LIKENESSES[0]))
    for a, b, weight in apart:
        if a in people and b in people:
            people[a].shuns[b] = max(weight, people[a].shuns.get(b, weight))
            people[b].shuns[a] = max(weight, people[b].shuns.get(a, weight))

    # Brackets alone part nobody.
    _join_alike(people, table, ("branch", "name_no", "stated_club_no", "external_id"))
    _join_claimed(people, (claim for claim in same if claim[2] == BY_ID_OR_CLUB))
    with_id = [entry for entry in table if entry["external_id"] and not entry["branch"]]
    _join_alike(people, with_id, ("external_id", "group"))
    _join_alike(people, [entry for entry in with_id if entry["lasting"]], ("external_id",))
    _join_alike(people, [entry for entry in table if entry["branch"]], ("branch",))
    unbranched = [entry for entry in table if not entry["branch"]]
    merges = [claim for claim in same if claim[2] > BY_ID_OR_CLUB]
    # Once more after the merges, since a name that fitted two people may now fit one.
    for claims in (merges, []) if merges else ([],):
        for likeness in _LIKENESSES[1:]:
            _join_alike(people, unbranched, likeness)
        _join_claimed(people, claims)
    _join_claimed(people, (claim for claim in same if claim[2] == BY_NAME))
    lowest = {person: min(person.entries) for person in set(people.values())}
    return [lowest[people[entry["entry_no"]]] for entry in table]


def _join_claimed(people: dict[int, _Person], claims: Iterable[Claim]) -> None:
    for a, b, weight in claims:
        if people[a] is not people[b] and people[a].may_be(people[b], weight):
            _join(people, [people[a], people[b]])


def _join_alike(
    people: dict[int, _Person], entries: list[dict[str, Any]], likeness: tuple[str, ...]
) -> None:
    alike = defaultdict(list)
    for entry in entries:
        alike[tuple([entry[column] for column in likeness])].append(entry["entry_no"])
    for members in alike.values():
        if len(members) > 1:
            rivals = list(dict.fromkeys(people[entry] for entry in members))
            # "Not the first John Smith" is no reason to become the second, so decisions may
            # only narrow what the files allow.
            for allowed in _unambiguous(rivals, by_files_alone=True):
                for clique in _unambiguous(allowed, by_files_alone=False):
                    _join(people, clique)


def _unambiguous(rivals: list[_Person], *, by_files_alone: bool) -> list[list[_Person]]:
    """Sets who may all be one another and nobody else. Whoever could be either of two is left."""
    if len(rivals) < 2:
        return []
    everyone = _Person(set(), set(), {})
    for person in rivals:
        if not everyone.may_be(person, BY_NAME, by_files_alone=by_files_alone):
            break
        everyone.absorb(person)
    else:
        return [rivals]
    if len(rivals) > _MOST_RIVALS:
        return []
    options = {person: {person} for person in rivals}
    for a, b in combinations(rivals, 2):
        if a.may_be(b, BY_NAME, by_files_alone=by_files_alone):
            options[a].add(b)
            options[b].add(a)
    closed = {frozenset(s) for s in options.values() if all(options[other] == s for other in s)}
    return [list(clique) for clique in closed]


def _join(people: dict[int, _Person], clique: list[_Person]) -> None:
    largest = max(clique, key=lambda person: len(person.entries))
    for person in clique:
        if person is not largest:
            largest.absorb(person)
            people.update(dict.fromkeys(person.entries, largest))
