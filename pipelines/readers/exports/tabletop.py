"""JSON from Tabletop.to, and from the programs that copy its layout."""

from typing import Any

from pipelines.readers.exports.entrants import (
    Export,
    entrant,
    export_of,
)
from pipelines.readers.exports.json_values import (
    at,
    drop_mark,
    items,
    name_and_date,
    rank,
    text,
)
from pipelines.readers.exports.records import LOSS, WIN, Records, result_of
from pipelines.readers.findings import Findings
from pipelines.readers.words.marks import ABSENT
from pipelines.readers.words.numerals import number_of


def read_tabletop(data: Any, findings: Findings) -> Export | None:
    event = at(data, "tournament") or data
    if not any(isinstance(at(player, "rank"), dict) for player in items(event, "players")):
        return None
    swiss = [r for r in items(event, "rounds") if text(r, "round-type").lower() != "elimination"]
    records = _records(swiss, {text(player, "name") for player in event["players"]})
    entrants = [
        entrant(
            name := text(player, "name"),
            rank(player, "rank", "swiss"),
            cut=rank(player, "rank", "elimination"),
            mark=ABSENT if records.never_played(name) else drop_mark(player),
            faction=text(player, "list", "faction") or text(player, "faction"),
            score=number_of(text(player, "score")),
            record=records.of(name),
        )
        for player in event["players"]
    ]
    findings.note("Read as a Tabletop.to export.")
    return export_of(entrants, {"rounds": str(len(swiss))} | name_and_date(event), findings)


def _records(rounds: list[Any], names: set[str]) -> Records:
    """Games go by name, so they count only if every name in them is an entrant's."""
    records = Records()
    for game in (game for each in rounds for game in items(each, "matches")):
        first, second = text(game, "player1"), text(game, "player2")
        if first not in names or (second not in names and text(game, "result").lower() != "bye"):
            return Records()
        if second not in names:
            records.add_bye(first)
        elif (winner := text(game, "winner")) in (first, second):
            records.add_game(first, second, WIN if winner == first else LOSS)
        else:
            points = [number_of(text(game, f"player{seat}points")) or 0 for seat in (1, 2)]
            records.add_game(first, second, result_of(*points))
    return records
