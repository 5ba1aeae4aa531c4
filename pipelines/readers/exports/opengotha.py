"""OpenGotha's XML, which holds a go tournament's games and rules but no standings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, takewhile

from pipelines.readers.exports.entrants import (
    Export,
    entrant,
    export_of,
    platform_id,
)
from pipelines.readers.exports.records import DRAW, LOSS, WIN, Records, places_by
from pipelines.readers.findings import Findings, team_event, unfinished
from pipelines.readers.sheet import Line
from pipelines.readers.sources.markup import Element
from pipelines.readers.words.marks import ABSENT
from pipelines.readers.words.numerals import number_of

_SETTINGS = "TournamentParameterSet/GeneralParameterSet"
_CRITERIA = "TournamentParameterSet/PlacementParameterSet/PlacementCriteria/PlacementCriterion"
_MOST_ROUNDS = 99
# White's result, and Black's.
_RESULTS = {
    "WHITEWINS": (WIN, LOSS),
    "BLACKWINS": (LOSS, WIN),
    "EQUAL": (DRAW, DRAW),
    "BOTHWIN": (WIN, WIN),
    "BOTHLOSE": (LOSS, LOSS),
    "BOTHLOOSE": (LOSS, LOSS),
}


@dataclass(eq=False)
class _Player:
    element: Element
    start: float  # the McMahon score before the first round
    category: int
    results: dict[int, float] = field(default_factory=dict)  # by round
    opponents: dict[int, tuple["_Player", float]] = field(default_factory=dict)  # and handicap
    byes: set[int] = field(default_factory=set)
    scores: dict[str, float] = field(default_factory=dict)  # "W" for wins, and "M" for McMahon


def is_opengotha(root: Element) -> bool:
    return root.tag == "Tournament" and root.find("Players/Player[@firstName]") is not None


def read_opengotha(root: Element, findings: Findings) -> Export:
    if root.find("Teams/Team") is not None:
        raise team_event(findings, "it lists teams")
    settings = dict(found.attrib) if (found := root.find(_SETTINGS)) is not None else {}
    limits = [_grade(each.get("lowerLimit")) for each in root.iterfind(f"{_SETTINGS}//Category")]
    players = {
        _key(each.get("name", "") + each.get("firstName", "")): _Player(
            each, _start(each, settings), sum(_grade(each.get("rank")) < low for low in limits)
        )
        for each in root.iterfind("Players/Player")
    }
    records = _play(root, players, findings)
    rounds = max((number for each in players.values() for number in each.results), default=0)
    if not rounds:
        raise unfinished(findings, "it has no games")
    for player in players.values():
        _add_scores(player, rounds, settings)

    asked = [each.get("name", "").upper() for each in root.iterfind(_CRITERIA)]
    asked = [name for name in asked if name != "NULL"] or ["NBW"]
    known = _criteria(rounds)
    used = list(takewhile(known.__contains__, asked))
    if not used:
        raise findings.refusal(
            f"it ranks players by {asked[0]}, which cannot be worked out here.",
            "Publish the standings from OpenGotha, and load that page.",
        )
    findings.note(f"Read as OpenGotha's games. Places were worked out by {', then '.join(used)}.")
    if len(used) < len(asked):
        findings.note(f"Players who are still level share a place: {asked[len(used)]} is not used.")
    places = places_by(
        {key: [known[name](each) for name in used] for key, each in players.items() if each.results}
    )
    score = "M" if "MMS" in used[:2] else "W"
    entrants = [
        entrant(
            f"{each.element.get('firstName', '')} {each.element.get('name', '')}".replace("_", " "),
            places.get(key),
            mark=None if each.results else ABSENT,
            club=each.element.get("club", ""),
            external_id=platform_id("egd", each.element.get("egfPin", "")),
            score=each.scores[score] if used[0] in ("MMS", "NBW") else None,
            record=records.of(key),
        )
        for key, each in players.items()
    ]
    planned = settings.get("numberOfRounds") or str(rounds)
    details = {"event": settings.get("name", ""), "date": settings.get("beginDate", "")}
    progress = Line(0, [f"After round {rounds} of {planned}"])
    return export_of(entrants, details | {"rounds": planned}, findings, titles=[progress])


def _play(root: Element, players: dict[str, _Player], findings: Findings) -> Records:
    records = Records()
    for game in root.iterfind("Games/Game"):
        number = int(number_of(game.get("roundNumber", "")) or 0)
        keys = [_key(game.get(f"{colour}Player", "")) for colour in ("white", "black")]
        if not all(key in players for key in keys) or not 0 < number <= _MOST_ROUNDS:
            raise findings.refusal("a game's players or round are unknown.", "Save it again.")
        outcome = game.get("result", "").removeprefix("RESULT_").removesuffix("_BYDEF")
        if outcome not in _RESULTS:
            raise unfinished(findings, f"round {number} has games with no result")
        white, black = (players[key] for key in keys)
        handicap = number_of(game.get("handicap", "")) or 0
        white.results[number], black.results[number] = _RESULTS[outcome]
        white.opponents[number], black.opponents[number] = (black, handicap), (white, -handicap)
        records.add_game(keys[0], keys[1], *_RESULTS[outcome])
    for bye in root.iter("ByePlayer"):
        if (key := _key(bye.get("player", ""))) in players:
            players[key].byes.add(int(number_of(bye.get("roundNumber", "")) or 0))
            records.add_bye(key)
    return records


def _add_scores(player: _Player, rounds: int, settings: dict[str, str]) -> None:
    """The settings give what a missed round is worth, in half points."""
    missed = [number for number in range(1, rounds + 1) if number not in player.results]
    for kind, name, start in (("W", "NBW", 0.0), ("M", "MMS", player.start)):
        reasons = ("Bye" if number in player.byes else "Absent" for number in missed)
        halves = sum(number_of(settings.get(f"gen{name}2Value{why}", "")) or 0 for why in reasons)
        extra = halves // 2 if settings.get("genRoundDownNBWMMS") != "false" else halves / 2
        player.scores[kind] = start + sum(player.results.values()) + extra


def _criteria(rounds: int) -> dict[str, Callable[[_Player], float]]:
    """OpenGotha's names for what players can be ranked by. More is better."""
    return {
        "NBW": lambda player: player.scores["W"],
        "MMS": lambda player: player.scores["M"],
        "CAT": lambda player: -player.category,
        "RANK": lambda player: _grade(player.element.get("rank")),
        "RATING": lambda player: number_of(player.element.get("rating", "")) or 0,
        **_tie_breaks("W", range(1, rounds + 1)),
        **_tie_breaks("M", range(1, rounds + 1)),
    }


def _tie_breaks(kind: str, rounds: range) -> dict[str, Callable[[_Player], float]]:
    def faced(player: _Player, number: int) -> float:
        """The opponent's score. In a missed round, that is the player's own starting score."""
        if number not in player.opponents:
            return player.start if kind == "M" else 0
        opponent, handicap = player.opponents[number]
        return opponent.scores[kind] + (handicap if kind == "M" else 0)

    def sos(player: _Player, dropping: int = 0) -> float:
        return sum(sorted(faced(player, number) for number in rounds)[dropping:])

    def sosos(player: _Player) -> float:
        met = player.opponents
        return sum(sos(met[n][0]) if n in met else faced(player, n) * len(rounds) for n in rounds)

    def cumulative(player: _Player) -> float:
        start = player.start if kind == "M" else 0
        return sum(
            start + so_far for so_far in accumulate(player.results.get(n, 0) for n in rounds)
        )

    return {
        f"SOS{kind}": sos,
        f"SOS{kind}-1": lambda player: sos(player, 1),
        f"SOS{kind}-2": lambda player: sos(player, 2),
        f"SOSOS{kind}": sosos,
        f"SODOS{kind}": lambda p: sum(faced(p, n) for n, won in p.results.items() if won == WIN),
        f"CUSS{kind}": cumulative,
    }


def _start(player: Element, settings: dict[str, str]) -> float:
    floor, bar, zero = (
        _grade(settings.get(f"genMM{name}", usual))
        for name, usual in (("Floor", "20K"), ("Bar", "4D"), ("Zero", "30K"))
    )
    correction = number_of(player.get("smmsCorrection", "")) or 0
    return min(max(_grade(player.get("rank")), floor), bar) - zero + correction


def _grade(grade: str | None) -> float:
    """1 kyu is -1, and 1 dan is 0. A professional counts as 9 dan."""
    grade = (grade or "").strip().upper()
    level = number_of(grade[:-1]) or 0
    return {"K": -level, "D": level - 1, "P": 8}.get(grade[-1:], -30)


def _key(name: str) -> str:
    return name.replace(" ", "").upper()
