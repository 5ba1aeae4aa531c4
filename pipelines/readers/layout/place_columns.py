"""Which column holds the place, among row numbers, seeds, Swiss ranks and top cuts.

Every column that could is weighed once. The heaviest is taken, and a refusal offers those that
weigh the same.
"""

from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from ladder.wording import quote
from pipelines.readers.findings import Findings
from pipelines.readers.layout.columns import Columns, ask, is_wordy, place_candidates
from pipelines.readers.layout.rankings import Ranking
from pipelines.readers.layout.scores import (
    falling_column,
    main_scores,
    score_columns,
    with_tie_breaks,
)
from pipelines.readers.layout.sign_ups import has_results_title, is_sign_up, refuse_without_results
from pipelines.readers.words.marks import mark_of
from pipelines.readers.words.vocabulary import PLACE_KINDS, word_key


class Claim(IntEnum):
    """What says that a column holds places. A header outranks any sign."""

    NUMBERS_ALONE = 1
    SIGNS = 2  # such as "2nd", ties, or scores that fall as it counts up
    SWISS = 3
    PLACE = 4
    FINAL = 5


class Weight(NamedTuple):
    """Compared in this order."""

    claim: Claim
    fits_field: bool = True
    is_overall: bool = False
    agrees_with_scores: bool = True


def find_places(columns: Columns, findings: Findings) -> None:
    """Give the roles "place" and "cut". With neither, places come from scores."""
    table = columns.table
    columns.take("cut", [n for n in columns.free("cut") if Ranking(columns, n).orders_a_cut])
    if "place" not in columns.chosen:
        weighed = _weighed(columns)
        lesser = [it for it in weighed if Claim.SWISS <= it[0].claim < weighed[0][0].claim]
        if lesser and columns.get("cut") is None and weighed[0][1].is_cut:
            columns.take("cut", [_heaviest(weighed, findings).index])
            weighed = lesser
        if weighed:
            columns.take("place", [_heaviest(weighed, findings).index])
        elif not score_columns(columns):
            # Its cells will be refused one by one, which says more than "no places".
            columns.take("place", columns.free("final", "place", "swiss"))
    if columns.get("place") is None:
        # Under any other title, names sorted by a number may be entrants with their ratings.
        if has_results_title(table, findings.source) and not is_sign_up(table):
            columns.take("points", [n for n in [falling_column(columns)] if n is not None])
        refuse_without_results(columns, findings)
    elif table.sheet.listed and "place" not in columns.confirmed and is_sign_up(table):
        # A pasted list is numbered whether it is of results or of entries.
        raise ask(table, "place", "its title says that this is a sign-up list", [0], findings)
    if columns.get("cut") is None and "cut" not in columns.chosen:
        _find_unnamed_cut(columns, findings)


def rival_places(columns: Columns) -> list[int]:
    """Other columns that rank some of the players in another way, and do not just count rows."""
    index = columns.get("place")
    assert index is not None
    taken = Ranking(columns, index)
    outranked = ("place", "swiss") if taken.kind == "final" else ()

    def is_rival(other: Ranking) -> bool:
        counts_rows = other.counts_top_rows and None not in other.places
        ranks = len(other.numbers) > 1 and other.runs and not counts_rows
        return (ranks or other.kind in PLACE_KINDS) and other.places != taken.places

    others = (Ranking(columns, n) for n in place_candidates(columns))
    return [it.index for it in others if it.kind not in outranked and is_rival(it)]


def _weighed(columns: Columns) -> list[tuple[Weight, Ranking]]:
    """The heaviest first. Evidence is only gathered where there is something to decide."""
    claims: dict[int, Claim] = {}
    for kinds in (("final", "place", "swiss", "outcome"), ("number", "outcome", None)):
        for ranking in (Ranking(columns, index) for index in columns.free(*kinds)):
            if claim := _by_header(ranking) if "place" in kinds else _by_cells(ranking):
                claims.setdefault(_with_guests(ranking, claim), claim)
        if claims:
            break
    rankings = [(claim, Ranking(columns, index)) for index, claim in claims.items()]

    def weight(claim: Claim, ranking: Ranking) -> Weight:
        peers = [other for its_claim, other in rankings if its_claim == claim]
        if len(peers) == 1 or claim == Claim.SIGNS:
            return Weight(claim)
        if claim == Claim.NUMBERS_ALONE:
            # Counts of wins may start at 1 too, and they do not run through the whole field.
            return Weight(claim, ranking.is_full)
        whole = [other for other in peers if other.fits_field and not other.is_partial]
        is_overall = word_key(columns.table.header[ranking.index]) == "overall"
        is_overall &= [other.index for other in whole] == [ranking.index]
        return Weight(claim, ranking.fits_field, is_overall, not ranking.is_contradicted)

    weighed = [(weight(claim, ranking), ranking) for claim, ranking in rankings]
    return sorted(weighed, key=lambda pair: pair[0], reverse=True)


def _by_header(ranking: Ranking) -> Claim | None:
    if ranking.kind == "outcome":
        return Claim.PLACE if ranking.is_readable and ranking.is_full else None
    return Claim[str(ranking.kind).upper()] if ranking.is_readable or ranking.is_mangled else None


def _by_cells(ranking: Ranking) -> Claim | None:
    """A column such as "#" is the place if something besides its numbers says so."""
    if not (ranking.is_readable and ranking.is_plausible):
        return None
    scored = score_columns(ranking.columns)
    if ranking.is_written_as_places or ranking.follows(scored):
        return Claim.SIGNS
    return None if scored or is_sign_up(ranking.columns.table) else Claim.NUMBERS_ALONE


def _heaviest(weighed: list[tuple[Weight, Ranking]], findings: Findings) -> Ranking:
    weight, best = weighed[0]
    table = best.columns.table
    level = [ranking for its_weight, ranking in weighed if its_weight == weight]
    agree = all(ranking.places == best.places for ranking in level)
    label = quote(table.header[best.index])
    if weight.claim == Claim.NUMBERS_ALONE and not (agree and _is_borne_out(best, findings.source)):
        problem = f"no column is headed Place, and {label} might only number the rows"
    elif weight.claim > Claim.SIGNS and not agree:
        problem = "more than one column could hold the final place, and they disagree"
    else:
        if weight.agrees_with_scores and any(
            other == weight._replace(agrees_with_scores=False) for other, _ in weighed
        ):
            findings.note(
                f"Of its columns of places, only {label} agrees with the rest of the file."
            )
        return best
    raise ask(table, "place", problem, [ranking.index for ranking in level], findings)


def _is_borne_out(ranking: Ranking, file_name: str) -> bool:
    """A first column is by a title or, with no header, by the order of rows or of some numbers."""
    table = ranking.columns.table
    if ranking.index != table.filled[0]:
        return False
    if table.heading.filled:
        return ranking.kind == "number" and has_results_title(table, file_name)
    others = [n for n in table.filled[1:] if not is_wordy(table, n)]
    return ranking.is_in_order or ranking.follows(others)


def _with_guests(ranking: Ranking, claim: Claim) -> int:
    """The column, or one that ranks in the same order and has the guests whom it leaves blank."""
    columns, places = ranking.columns, ranking.places
    has_gaps = 0 < places.count(None) <= len(places) / 2
    if not has_gaps or claim == Claim.NUMBERS_ALONE or any(map(mark_of, ranking.cells)):
        return ranking.index
    scores = with_tie_breaks(columns.table, ranking.rows, main_scores(ranking.rows, columns))
    for other in (Ranking(columns, index) for index in place_candidates(columns)):
        everyone = other.numbers
        only_rows = other.kind == "number" and not score_columns(columns)
        if only_rows or len(everyone) < len(places) or not other.is_full:
            continue
        order = sorted(range(len(places)), key=everyone.__getitem__)
        written = [(place, everyone[at]) for at in order if (place := places[at])]
        # Ties would leave room for the blanks, or have the score of the row above.
        are_ties = bool(score_columns(columns)) and all(
            scores[at] == scores[above] for above, at in pairwise(order) if not places[at]
        )
        if written == sorted(written) and not are_ties and any(own < all_ for own, all_ in written):
            return other.index
    return ranking.index


def _find_unnamed_cut(columns: Columns, findings: Findings) -> None:
    """A few places under any header may be the top cut, unless another is plainly the final one."""
    table, place = columns.table, columns.get("place")
    kind = None if place is None else table.kinds[place]
    named = [] if place is None else columns.free("outcome")
    for index in named + ([] if kind in ("final", "place") else columns.free(None)):
        ranking = Ranking(columns, index)
        if not (1 in ranking.places and ranking.orders_a_cut and ranking.is_cut):
            continue
        if index not in named and kind == "swiss":
            problem = f"{quote(table.header[index])} may be a top cut"
            raise ask(table, "cut", problem, [index], findings, or_none=True)
        if index in named or (ranking.counts_top_rows and len(ranking.numbers) > 1):
            columns.take("cut", [index])
