"""Moving some of a player's results to somebody else."""

from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from itertools import count as counting

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.identity.decisions import Decision, Distinct, Mention, Merge, Result, Split
from ladder.identity.directory import Directory, Player, Ruling, mentions_of, refuse_meeting
from ladder.identity.edits import checked_name
from ladder.identity.keys import plain_key, search_key
from ladder.identity.suspects import club_changes, double_bookings
from ladder.wording import count, listing


@dataclass(frozen=True)
class Selection:
    """Which results: those that meet every condition given."""

    events: tuple[str, ...] = ()
    dates: tuple[date, ...] = ()
    region: str | None = None
    club: str | None = None
    spelling: str | None = None
    event_ids: tuple[str, ...] = ()


def split(directory: Directory, player: Player, which: Selection, to: str | None) -> Ruling:
    """Give results to the player or new name `to`, or else to a namesake."""
    results = directory.results_of(player)
    moved = _selected(results, which, player)
    if moved.height == results.height:
        raise Refusal(f'That is every result of "{player.name}". ', remedies.MERGE_OR_RENAME)
    target = None if to is None else _target(directory, player, to, moved)
    whom = f'"{target.name}"' if target else "a namesake"
    summary = f'Moved {count(moved.height, "result")} of "{player.name}" to {whom}'
    entries = directory.entries_of(player).filter(pl.col("results") > 0)
    going = pl.col("entry_no").is_in(moved["entry_no"].implode())
    if which == Selection(club=which.club) and not entries["branch"].count():
        # Going by the club, and not by the events, also sorts the results that are yet to come.
        return Ruling(_by_club(entries.filter(~going), entries.filter(going), target), summary)
    quoted = tuple(
        Result(event, day, Mention(*who))
        for event, day, *who in moved.select(
            "event", "date", "player", "known_club", "external_id"
        ).rows()
    )
    return Ruling((Split(quoted, _new_branch(directory, quoted), target),), summary)


def split_in_two(directory: Directory, player: Player) -> Ruling:
    """Act on "this is two people", moving the results of the rarer region or club."""
    results = directory.results_of(player)
    booked = double_bookings(directory.identities)["row"].implode()
    clashing = results.filter(pl.col("row_no").is_in(booked))
    if clashing.height:
        region = _rarest(results["region"], among=clashing["region"])
        ruling = split(directory, player, Selection(region=region), None)
        return Ruling(ruling.decisions, f"{ruling.summary} in {region}")
    if player.number in club_changes(directory.identities)["player_no"]:
        club = _rarest(results["known_club"], among=results["known_club"])
        ruling = split(directory, player, Selection(club=club), None)
        return Ruling(ruling.decisions, f"{ruling.summary} of {club}")
    raise Refusal(f'Both of those are "{player.name}". ', remedies.CHOOSE_RESULTS)


def _rarest(labels: pl.Series, among: pl.Series) -> str:
    used = pl.DataFrame({"label": labels, "key": search_key(labels)}).drop_nulls()
    used = used.with_columns(uses=pl.len().over("key")).filter(
        pl.col("label").is_in(among.implode())
    )
    return str(used.reverse().sort("uses", maintain_order=True)["label"][0])


def _selected(results: pl.DataFrame, which: Selection, player: Player) -> pl.DataFrame:
    if which == Selection():
        raise Refusal("Choose the results to move: by event, date, region, club or spelling.")
    conditions = (
        ("event", which.events, plain_key, 'no result at "{}"'),
        ("date", which.dates, lambda days: days, "no result on {}"),
        ("event_id", which.event_ids, lambda ids: ids, "no result in the event {}"),
        ("region", [which.region], search_key, 'no result in "{}"'),
        ("known_club", [which.club], search_key, 'no result for the club "{}"'),
        ("player", [which.spelling], plain_key, 'no result under the spelling "{}"'),
    )
    moved = results
    for column, values, key, complaint in conditions:
        wanted = pl.Series([value for value in values if value is not None])
        if wanted.is_empty():
            continue
        missing = wanted.filter(~key(wanted).is_in(key(moved[column]).implode()))
        if len(missing):
            latest = [f"{event} ({day})" for event, day in moved.select("event", "date").rows()]
            raise Refusal(
                f'"{player.name}" has {complaint.format(missing[0])}. '
                f"Choose among {listing(reversed(latest))}."
            )
        moved = moved.filter(key(moved[column]).is_in(key(wanted).implode()))
    recurring = moved.filter(plain_key(moved["event"]).is_duplicated())
    if which.events and not which.dates and recurring.height:
        raise Refusal(
            f'"{player.name}" played {recurring["event"][0]} more than once: '
            f"{listing(recurring['date'])}. Give the date too."
        )
    return moved


def _target(directory: Directory, player: Player, to: str, moved: pl.DataFrame) -> Mention:
    matches = directory.look_up([to])[0]
    if not matches:
        return Mention(checked_name(to))
    others = [match for match in matches if match.number != player.number]
    if not others:
        raise Refusal(f'"{to}" is "{player.name}" already. ', remedies.PART_SPELLINGS)
    target = directory.only(to, others)
    shared = moved.join(directory.results_of(target), on="event_id", how="semi")
    refuse_meeting(player.name, target.name, shared.sort("date"))
    return target.mention


def _by_club(
    staying: pl.DataFrame, going: pl.DataFrame, target: Mention | None
) -> tuple[Decision, ...]:
    stayers, leavers = mentions_of(staying), mentions_of(going)
    decisions: list[Decision] = [Distinct(a, b) for a in stayers for b in leavers]
    for first, *others in (stayers, (*leavers, target) if target else leavers):
        decisions += [Merge(first, other) for other in others]
    return tuple(decisions)


def _new_branch(directory: Directory, results: tuple[Result, ...]) -> str:
    """A label that no other split has. The namesake's player id is made from it."""
    taken = {earlier.branch for earlier in directory.decisions if isinstance(earlier, Split)}
    quoted = "\n".join(f"{r.event} {r.date} {r.player.name}" for r in results)
    digest = sha256(quoted.encode()).hexdigest()[:12]
    return next(label for n in counting(1) if (label := f"split {digest}-{n}") not in taken)
