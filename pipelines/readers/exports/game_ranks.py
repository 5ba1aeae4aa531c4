"""Places from the games of one event."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pipelines.readers.exports.entrants import (
    Entrant,
    entrant,
)
from pipelines.readers.exports.records import WIN, Records, places_by
from pipelines.readers.words.marks import (
    ABSENT,
)


@dataclass
class ListedGame:
    row: int
    round: str
    players: list[str]  # as typed; just one for a bye
    scores: list[float]  # none, or one for each player
    result: float | None = None  # the first player's, at a table of two
    knockout: tuple[int, int] | None = None  # the places that its round decides
    text: str = ""  # its line in the file


def ranked_by_games(games: list[ListedGame], keys: dict[str, str]) -> tuple[list[Entrant], str]:
    """The entrants, and how they were ranked."""
    records = Records()
    totals: dict[str, float] = defaultdict(float)
    spreads: dict[str, float] = defaultdict(float)
    for game in games:
        players = [keys[name] for name in game.players]
        if len(players) == 1:
            records.add_bye(players[0])
        elif game.result is not None:
            records.add_game(players[0], players[1], game.result)
        for player, score in zip(players, game.scores, strict=False):
            totals[player] += score
            spreads[player] += score - (sum(game.scores) - score) if len(players) == 2 else 0
    shown = {key: name for name, key in reversed(keys.items())}
    reached = _knockout_places(games, keys)
    how = "by the knockout rounds, then " if reached else ""
    # Everyone in the knockout is above everyone else.
    knockout = {key: (key in reached, -reached.get(key, 0)) for key in shown}
    if any(len(game.players) > 2 for game in games):
        places = places_by({key: [*knockout[key], totals[key]] for key in shown})
        in_order = sorted(shown, key=places.__getitem__)
        entrants = [entrant(shown[k], places[k], score=round(totals[k], 6)) for k in in_order]
        return entrants, f"{how}by total score"
    played = {key: record for key in shown if (record := records.of(key))}
    places = places_by(
        {key: [*knockout[key], record.points, spreads[key]] for key, record in played.items()}
    )
    entrants = [
        entrant(
            shown[key],
            places[key],
            mark=ABSENT if records.never_played(key) else None,
            record=played[key],
        )
        for key in sorted(played, key=places.__getitem__)
    ]
    how += "by wins, with a draw as half a win and a bye as a win"
    return entrants, f"{how}, then by points for less points against" if totals else how


def _knockout_places(games: list[ListedGame], keys: dict[str, str]) -> dict[str, int]:
    """Places among those who reached it: by their last round, and by how they did there."""
    reached: dict[str, tuple[float, float]] = {}
    for game in games:
        if not game.knockout or len(game.players) == 1:
            continue
        best, worst = game.knockout
        merits = game.scores if game.result is None else [game.result, WIN - game.result]
        for name, merit in zip(game.players, merits, strict=True):
            at_table = sum(other >= merit for other in merits) / len(merits)
            finish = (-worst, -(best - 1 + (worst - best + 1) * at_table))
            reached[keys[name]] = max(finish, reached.get(keys[name], finish))
    return places_by(reached)


def rounds_in(games: list[ListedGame], keys: dict[str, str]) -> int:
    """With no column of rounds, the most games that anyone played."""
    if all(game.round for game in games):
        return len({game.round for game in games})
    return max(Counter(keys[name] for game in games for name in game.players).values())
