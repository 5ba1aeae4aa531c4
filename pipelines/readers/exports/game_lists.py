"""Standings worked out from sheets that list only games."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import polars as pl
from rapidfuzz import fuzz, process

from ladder.identity.keys import plain_key
from ladder.wording import count, quote
from pipelines.readers import limits
from pipelines.readers.exports.entrants import (
    Export,
    export_of,
)
from pipelines.readers.exports.game_columns import GameColumns, game_columns
from pipelines.readers.exports.game_ranks import ListedGame, ranked_by_games, rounds_in
from pipelines.readers.exports.game_results import Round, result_said, round_of, scoreline_of
from pipelines.readers.exports.records import DRAW, LOSS, WIN, result_of
from pipelines.readers.findings import Findings, unfinished
from pipelines.readers.layout.headers import table_under
from pipelines.readers.roles import DETAILS
from pipelines.readers.sheet import Line, Sheet, lines_of
from pipelines.readers.words.marks import (
    PLACEHOLDER_NAME,
)
from pipelines.readers.words.numerals import is_nothing, number_of
from pipelines.readers.words.vocabulary import (
    NAME_KINDS,
    PLACE_KINDS,
    SCORE_KINDS,
    kind_of,
    word_key,
)

_HEADER_WITHIN = 30
_MOST_GAMES = 10 * limits.PLAYERS
# Two names this alike, out of 100, may be one player mistyped.
_ALIKE = 85


@dataclass(frozen=True)
class _Listing:
    sheet: Sheet
    above: Sequence[Line]
    header: Line
    columns: GameColumns


def standings_from_games(sheets: list[Sheet], findings: Findings) -> Export | list[Sheet]:
    """The sheets as they are, unless they hold games and no standings."""
    sheets = list(map(_without_games_beside, sheets))
    listings = [_listing(sheet) for sheet in sheets]
    found = [listing for listing in listings if listing]
    others = [sheet for sheet, listing in zip(sheets, listings, strict=True) if not listing]
    if not found or any(map(_has_standings, others)):
        return sheets
    if sum(listing.sheet.cells.height for listing in found) > _MOST_GAMES:
        raise limits.too_many_cells(findings)
    details = _details(found, findings)
    games = [game for listing in found for game in _games(listing, findings)]
    names = pl.Series([name for game in games for name in game.players], dtype=pl.String)
    keys = dict(zip(names, plain_key(names), strict=True))
    if len(set(keys.values())) == len(names):  # Nobody plays twice: one round, or a list of pairs.
        return sheets
    if found[0].columns.mirrored:
        games = _listed_once(games, keys)
    _refuse_clashes(games, keys, findings)
    _doubt_slips(games, keys, findings)
    entrants, how = ranked_by_games(games, keys)
    rounds = rounds_in(games, keys)
    findings.note(
        f"The file lists {count(len(games), 'game')} in {count(rounds, 'round')} and no standings, "
        f"so places were worked out {how}."
    )
    details["rounds"] = str(rounds)
    first_games = {name: game.text for game in reversed(games) for name in game.players}
    return export_of(
        [replace(each, line=first_games[each.result.typed_name or ""]) for each in entrants],
        details,
        findings,
        titles=found[0].above,
        surnames_first=True,
        guess="It lists games and no standings, so the places were worked out.",
        header=[found[0].sheet.kind, *found[0].header.filled],
    )


def _without_games_beside(sheet: Sheet) -> Sheet:
    """Standings may have their games to one side, beyond an empty column."""
    for line in sheet.top[:_HEADER_WITHIN]:
        if not _heads_standings(line):
            continue
        columns = range(len(line.cells))
        for gap in (n for n in columns if not sheet.cells[str(n)].count()):
            for kept, other in permutations((columns[:gap], columns[gap:])):
                own, beside = ([line.cells[n] for n in side] for side in (kept, other))
                if (
                    game_columns(beside)
                    and _heads_standings(Line(0, own))
                    and not game_columns(own)
                ):
                    cleared = (sheet.cells[str(n)].clear(sheet.cells.height) for n in other)
                    cells = sheet.cells.with_columns(cleared)
                    filled = pl.any_horizontal(pl.exclude("row").is_not_null())
                    return replace(sheet, cells=cells.filter(filled))
        break
    return sheet


def _listing(sheet: Sheet) -> _Listing | None:
    table = table_under(
        sheet, lambda line: bool(game_columns(line.cells)) or _heads_standings(line)
    )
    if table is None or len(table.above) >= _HEADER_WITHIN:
        return None
    columns = game_columns(table.heading.cells)
    return _Listing(sheet, table.above, table.heading, columns) if columns else None


def _has_standings(sheet: Sheet) -> bool:
    return sheet.listed or any(map(_heads_standings, sheet.top[:_HEADER_WITHIN]))


def _heads_standings(line: Line) -> bool:
    kinds = set(map(kind_of, line.filled))
    return bool(kinds & set(NAME_KINDS) and kinds & {*PLACE_KINDS, *SCORE_KINDS})


def _body(listing: _Listing) -> list[Line]:
    lines = lines_of(listing.sheet.cells)[len(listing.above) + 1 :]
    return [line for line in lines if line.cells != listing.header.cells]


def _details(listings: Sequence[_Listing], findings: Findings) -> dict[str, str]:
    """An event may last several days, so its date is the first."""
    values: dict[str, list[str]] = defaultdict(list)
    for listing in listings:
        for index, kind in enumerate(map(kind_of, listing.header.cells)):
            if kind in DETAILS and kind != "rounds":
                values[kind] += filter(None, (line.cells[index] for line in _body(listing)))
    if len(set(map(word_key, values["event"]))) > 1:
        raise findings.refusal(
            "it lists the games of several events.", "Put each event's games in a file of its own."
        )
    return dict(listings[0].sheet.details) | {k: cells[0] for k, cells in values.items() if cells}


def _games(listing: _Listing, findings: Findings) -> Iterator[ListedGame]:
    columns = listing.columns
    tables: dict[tuple[Round, str], ListedGame] = {}
    round_, table = Round(), ""
    for line in _body(listing):
        # A round or a table is often written on its first row only.
        round_ = _round_in(line, columns, findings) or round_
        table = _cell(line, columns.table) or table
        seats = [seat for seat, index in enumerate(columns.players) if _is_name(line.cells[index])]
        if not seats or len(line.filled) == 1:
            continue
        players = [line.cells[columns.players[seat]] for seat in seats]
        scores = [number_of(line.cells[columns.scores[seat]]) for seat in seats if columns.scores]
        known = [score for score in scores if score is not None]
        name = round_.name and f"{listing.sheet.name} {round_.name}"
        text = listing.sheet.text_of(line)
        game = ListedGame(line.row, name, players, known, knockout=round_.places, text=text)
        if columns.table is None and len(players) == 1:
            yield replace(game, scores=[])
        elif len(columns.players) == 2:
            yield _decided(game, line, columns, findings)
        elif len(known) < len(players):
            raise unfinished(findings, f"row {line.row} has no score")
        elif (first := tables.setdefault((round_, table or f"row {line.row}"), game)) is not game:
            first.players += players
            first.scores += known
    for game in tables.values():
        game.result = result_of(*game.scores) if len(game.scores) == 2 else None
        yield game


def _round_in(line: Line, columns: GameColumns, findings: Findings) -> Round | None:
    """From its column, or from a heading such as "Round 2" on a line of its own."""
    if not (cell := _cell(line, columns.round)):
        is_heading = len(line.filled) == 1 and not line.filled[0].isdigit()
        return round_of(line.filled[0]) if is_heading else None
    if round_ := round_of(cell):
        return round_
    raise findings.refusal(
        f"{quote(cell)} is not a round.",
        'Write its number, or a stage such as "Semi-final".',
        [line.row],
    )


def _decided(game: ListedGame, line: Line, columns: GameColumns, findings: Findings) -> ListedGame:
    written, winner = _cell(line, columns.result), _cell(line, columns.winner)
    scoreline = scoreline_of(written)
    game.scores = game.scores if len(game.scores) == 2 else scoreline
    # A "1" or a "0" under "Winner" may be anybody's id.
    said = None if winner.isdigit() else result_said(winner, game.players)
    if said is None:
        said = result_of(*scoreline) if scoreline else result_said(written, game.players)
    scored = result_of(*game.scores) if game.scores else None
    if {said, scored} == {WIN, LOSS}:
        raise findings.refusal(
            "the winner has the lower score.", "Correct one of them.", [game.row]
        )
    # A list of winners and losers has nowhere to put a tie but in its scores.
    by_scores = said is None or (scored == DRAW and columns.winner in columns.players)
    game.result = scored if by_scores else said
    if game.result is not None:
        return game
    if is_nothing(unread := winner or written):
        raise unfinished(findings, f"the game in row {game.row} has no result")
    raise findings.refusal(
        f"{quote(unread)} does not say who won.",
        "Write the winner's name, or a score such as 2-1.",
        [game.row],
    )


def _listed_once(games: list[ListedGame], keys: dict[str, str]) -> list[ListedGame]:
    """Drop the second of two rows that give one game from its two sides."""
    awaited: dict[tuple[object, ...], int] = defaultdict(int)
    kept = []
    for game in games:
        sides = [keys[name] for name in game.players]
        if awaited[seen := (game.round, *sides, game.result)]:
            awaited[seen] -= 1
            continue
        kept.append(game)
        if game.result is not None:
            awaited[game.round, *sides[::-1], WIN - game.result] += 1
    return kept if not any(awaited.values()) or all(game.round for game in games) else games


def _refuse_clashes(games: list[ListedGame], keys: dict[str, str], findings: Findings) -> None:
    seats: dict[tuple[str, str], ListedGame] = {}
    for game in (game for game in games if game.round):
        for name in game.players:
            other = seats.setdefault((game.round, keys[name]), game)
            if {keys[each] for each in other.players} != {keys[each] for each in game.players}:
                raise findings.refusal(
                    f"{quote(name)} plays two games in one round.",
                    "Correct the round, or tell two people of that name apart.",
                    [other.row, game.row],
                )


def _doubt_slips(games: list[ListedGame], keys: dict[str, str], findings: Findings) -> None:
    """A name that is mistyped in one game takes that game away from its player."""
    played = Counter(keys[name] for game in games for name in game.players)
    shown, most = {key: name for name, key in keys.items()}, max(played.values())
    short = [key for key, number in played.items() if number < most]
    for key in (key for key in short if played[key] == 1):
        others = [other for other in short if other != key]
        if close := process.extractOne(key, others, scorer=fuzz.ratio, score_cutoff=_ALIKE):
            findings.doubt(
                f"{quote(shown[key])} has only one game, and may be {quote(shown[close[0]])}."
            )


def _cell(line: Line, index: int | None) -> str:
    return "" if index is None else line.cells[index]


def _is_name(cell: str) -> bool:
    return bool(cell) and not is_nothing(cell) and not re.search(PLACEHOLDER_NAME, cell)
