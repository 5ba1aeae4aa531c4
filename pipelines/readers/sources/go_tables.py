"""Go's tournament tables, as the European Go Database takes them, and wall lists like them.

; EV[Reedbank Open]
; DT[2026-03-14,2026-03-15]
1 Ash Ann 3d de Reed 24 96 4+/w 2+/b 3-/w |12345678
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipelines.readers import limits
from pipelines.readers.findings import Findings
from pipelines.readers.sheet import Sheet
from pipelines.readers.sources.delimited import first_lines, header_separator
from pipelines.readers.words.games import game_of
from pipelines.readers.words.numerals import number_of

_PLAYER = re.compile(
    r"\s*(?:(?P<place>[(-]?\d+[.)]?)\s+)?(?P<name>[^\W\d].{0,200}?)"
    r"\s+\d\d?(?: ?(?i:[kdp]|kyu|dan|pro)|(?=\s+[A-Z]{2}\s))"  # A kyu grade may lack its letter.
    r"\s+(?P<rest>.*?)(?:\s*\|\s*(?P<pin>\d+))?\s*"
)
_NUMBERED = re.compile(r"[(-]?\d+[.)]?\s+[^\W\d]\S*\s+\S+\s.*\d")
# The French federation's tables write ";name=" where the database's write "EV[".
_TAG = re.compile(r"(\bEV\[|\bDT\[|^;name=|^;date=)([^\]]*)")
_DETAILS = {"EV[": "event", "DT[": "date", ";name=": "event", ";date=": "date"}
_MISSED = ("-", "--", "?")


class _Player(NamedTuple):
    place: str
    name: str
    pin: str
    # What follows the grade, and where in it the first and the last sure game stand.
    cells: list[str]
    first: int
    last: int

    @property
    def games(self) -> list[str]:
        return self.cells[self.first : self.last + 1]

    @property
    def numbers(self) -> list[str]:
        return [cell for cell in self.cells[: self.first] if number_of(cell) is not None]

    @property
    def club(self) -> str:
        """The country comes first, and "xxxx" stands for no club."""
        words = [cell for cell in self.cells[: self.first] if re.search(r"[^\W\d]", cell)]
        return words[-1] if len(words) > 1 and words[-1].lower().strip("x") else ""


def read_go_table(content: bytes, findings: Findings) -> Sheet | None:
    """None unless most lines are such players'. A table with a header is read by that."""
    start = [text for line in first_lines(content) if (text := _uncommented(line))]
    if sum(_player(text) is not None for text in start) < max(2, 0.6 * len(start)):
        return None
    if len(content) > limits.OTHER_BYTES or header_separator(
        [t for t in start if not _player(t)] or [""]
    ):
        return None
    lines = content.decode().split("\n")
    texts = {row: text for row, line in enumerate(lines, 1) if (text := _uncommented(line))}
    players = {row: player for row, text in texts.items() if (player := _player(text))}
    if broken := [
        row
        for row, text in texts.items()
        if row not in players and row >= min(players) - 1 and _NUMBERED.match(text)
    ]:
        raise findings.refusal(
            "a player's line has no grade or no games.", "Export the table again.", broken
        )
    fullest = max(players.values(), key=lambda player: len(player.games))
    players = {row: _with_outer_draws(player, fullest) for row, player in players.items()}
    rounds = len(fullest.games)
    findings.note("Read as a go tournament table, with each name in the order written.")
    tags = {_DETAILS[tag]: text for line in lines[:200] for tag, text in _TAG.findall(line)}
    titles = [(row, [text]) for row, text in texts.items() if row < min(players) - 1]
    return Sheet.of(
        "",
        [*titles, *_rows(players, rounds)],
        details=tags | {"rounds": str(rounds)},
        guess="It was taken for a go table, in which a name ends at the grade.",
        text=lines,
    )


def _rows(players: dict[int, _Player], rounds: int) -> Iterator[tuple[int, list[str]]]:
    listed = list(players.values())
    numbered = any(player.place for player in listed)
    scored = _first_number_falls(listed)
    header = ["place", "player", "club", "EGD pin", "score", *(f"R{n + 1}" for n in range(rounds))]
    yield min(players) - 1, header
    for at, (row, player) in enumerate(players.items(), 1):
        # With no places, the order of the lines is the ranking.
        place = player.place if numbered else str(at)
        score = player.numbers[0] if scored else ""
        yield row, [place, player.name, player.club, player.pin, score, *player.games]


def _uncommented(line: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", line[:1000]).partition(";")[0].strip()


def _player(text: str) -> _Player | None:
    if not (match := _PLAYER.fullmatch(text)):
        return None
    cells = match["rest"].split()
    # "7=" is also a score of seven and a half, so only wins and losses are surely games.
    # A dash is also a tie-break that is not known.
    sure = [
        at
        for at, cell in enumerate(cells)
        if _is_game(cell) and cell not in _MISSED and not re.fullmatch(r"[1-9]\d*=", cell)
    ]
    if not sure and not set(cells) & set(_MISSED):
        return None
    sure = sure or [len(cells), -1]
    # Some wall lists have the country and club between the name and the grade.
    name = re.sub(r"^(\S+ \S.*?)\s{2}.*", r"\1", match["name"])
    name = re.sub(r"^(\S+ \S*[a-z]\S*) [A-Z]{2} \S{2,4}$", r"\1", name)
    name = " ".join(name.replace("_", " ").split())
    return _Player(match["place"] or "", name, match["pin"] or "", cells, sure[0], sure[-1])


def _with_outer_draws(player: _Player, fullest: _Player) -> _Player:
    """A draw or a gap in the first or last round stands where the others have a game."""
    shift = len(player.cells) - len(fullest.cells)
    widened = player._replace(first=fullest.first + shift, last=fullest.last + shift)
    fits = 0 <= widened.first <= player.first and widened.last >= player.last
    return widened if fits and all(map(_is_game, widened.games)) else player


def _is_game(cell: str) -> bool:
    return cell in _MISSED or bool(
        re.match(r"\d+\?", cell) or (re.match(r"\d+[-+=]", cell) and game_of(cell))
    )


def _first_number_falls(players: list[_Player]) -> bool:
    """Whether the first number is the score that ranks them, and not a count of wins."""
    scores = [number_of(player.numbers[0]) or 0 for player in players if player.numbers]
    return len(scores) == len(players) and scores == sorted(scores, reverse=True)
