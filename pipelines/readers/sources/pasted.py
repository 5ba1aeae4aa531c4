"""A numbered list, as pasted from an e-mail or a chat."""

import re
from dataclasses import dataclass, replace

from pipelines.readers.findings import Findings
from pipelines.readers.sheet import Sheet
from pipelines.readers.sources.list_columns import header_words, list_columns
from pipelines.readers.words.dates import find_date
from pipelines.readers.words.marks import MARK_WORDS, mark_of, without_marks
from pipelines.readers.words.numerals import number_of, place_of, stage_of
from pipelines.readers.words.prose import is_remark, is_sentence, without_markdown
from pipelines.readers.words.titles import speaks_of_results

_DECORATION = re.compile(r"^(?:[>•·]\s*|[-*]\s+)+")
_SCORED = re.compile(
    r"(?i)(?P<name>.+?)(?:[\s:,(–—]|-(?!\d)|(?<=\w)-)+(?P<score>-?[\d.,½]+) ?"
    r"(?P<unit>pts?|points?|punkte|pkt)?[.)]*"
)
_RECORD_FIRST = re.compile(r"(?P<score>\d-\d(?:-\d)?)[\s:–—-]+(?P<name>[^\W\d][^,(]*)")
_FEWEST_SCORES = 3
_TIE = re.compile(r"(?i) ?\((tied?|joint|=)\)")


@dataclass
class _Entry:
    row: int
    place: str
    name: str
    # How the number is set off, such as "." or ")".
    style: str = ""
    mark: str = ""


def read_list(lines: list[str], findings: Findings) -> Sheet | None:
    """Lines such as "3. Ann Ash (Skaven) - 12 pts", as a table with a header."""
    if sum(bool(line.strip()) for line in lines) < 3:
        lines = re.sub(r"[,;]? (?=\d+[.)] )|[,;] (?=\d+[.)]\D)", "\n", "\n".join(lines)).split("\n")
    sheet = _listed(lines, findings)
    guess = "It is a list with no columns, so each line was parted into a name and a result."
    return sheet and replace(sheet, guess=guess, text=lines)


def _listed(lines: list[str], findings: Findings) -> Sheet | None:
    plain = (without_markdown(line.strip()[:1000]) for line in lines)
    texts = {n: _DECORATION.sub("", line) for n, line in enumerate(plain, 1)}
    entries = [entry for n, text in texts.items() if (entry := _numbered(n, text))]
    backwards = [entry for n, text in texts.items() if (entry := _numbered_last(n, text))]
    entries = _without_prose(max(entries, backwards, key=len))
    by_record = {n: m for n, text in texts.items() if (m := _RECORD_FIRST.fullmatch(text))}
    # "1-2" could be a shared place, and "2-1" cannot.
    records = sum(not place_of(match["score"]) for match in by_record.values())
    if records > 1 and records * 2 >= len(entries):
        return _scored_sheet(texts, by_record, "Record")
    if len(entries) < 2:
        return _scores_list(texts, findings)
    headers = {n: words for n, text in texts.items() if (words := header_words(text))}
    headers = {n: words for n, words in headers.items() if all(e.row != n for e in entries)}
    texts |= dict.fromkeys(headers, "")
    above = [(n, [text]) for n, text in texts.items() if n < entries[0].row]
    indented = {n for n, line in enumerate(lines, 1) if line[:1].isspace()}
    entries, others = _with_unnumbered(entries, texts, indented)
    as_typed = {entry.row: entry.name for entry in entries}
    _take_marks(entries)
    first_header = next(iter(headers.values()), [])
    columns = list_columns([entry.name for entry in entries], first_header, findings)
    (who, names), *extras = columns.items()
    header = ["Place", who, "Status", *(label for label, _ in extras)]
    rows = [
        (entry.row, [entry.place, names[at], entry.mark, *(cells[at] for _, cells in extras)])
        for at, entry in enumerate(entries)
    ]
    findings.note("Read as a numbered list.")
    return Sheet.of(
        "",
        [*above, (entries[0].row - 1, header), *sorted(others + rows)],
        listed=True,
        as_typed=as_typed if len(as_typed) == len(entries) else {},
    )


def _numbered(row: int, text: str) -> _Entry | None:
    if (found := find_date(text)) and found.start == 0:
        return None
    cuts = list(
        re.finditer(
            r"(?<=[^\s-])\s*(?:[.):]+\s*[-–—]?|\s[-–—]|\s|(?<=\d)-(?=[A-Z]))\s*|(?<=[🥇🥈🥉])",
            text[:40],
        )
    )
    for cut in reversed(cuts[:5]):
        place, name = text[: cut.start()], text[cut.end() :]
        # "I", "First" and "Gold" also start sentences and names.
        plain = re.search(r"[\d🥇🥈🥉]", place) or re.search(r"[.):–—-]", cut[0])
        tie_after_space = re.search(r"\s[Tt]$", place)
        if plain and not tie_after_space and re.search(r"[^\W\d]", name) and place_of(place):
            return _Entry(row, place, name, re.sub(r"[\d\s]", "", place + cut[0])[-1:])
    return None


def _numbered_last(row: int, text: str) -> _Entry | None:
    """ "Ann Ash - 3rd". A bare number there would more likely be a score."""
    match = re.fullmatch(r"(.+?)[\s,:(–—-]+((?:T-?|=)?\d+(?:st|nd|rd|th)(?: place)?)\)?", text)
    return _Entry(row, match[2], match[1]) if match else None


def _without_prose(entries: list[_Entry]) -> list[_Entry]:
    """Drop lines such as "14 players came" or "12 High Street" around the list."""
    counting = re.compile(
        r"(players?|rounds?|people|games|entrants|spieler|runden)\b(?! ?\w$)", re.I
    )
    entries = [e for e in entries if not counting.match(e.name) or e.name[-1].isdigit()]
    lower_case = sum(entry.name[0].islower() for entry in entries)
    bare_numbers = sum(not entry.style for entry in entries)
    if max(lower_case, bare_numbers) * 2 < len(entries):
        prose = [e for e in entries[:2] + entries[-2:] if _runs_on(e) and not e.style]
        entries = [entry for entry in entries if entry not in prose]
    while len(entries) > 2 and place_of(entries[1].place) == 1 != place_of(entries[0].place):
        if entries[1].row == entries[0].row + 1:
            break
        entries = entries[1:]
    while len(entries) > 2 and entries[-1].row - entries[-2].row > entries[1].row - entries[0].row:
        step = (place_of(entries[-1].place) or 0) - (place_of(entries[-2].place) or 0)
        if 0 <= step < len(entries) and not _runs_on(entries[-1]):
            break
        entries = entries[:-1]
    return entries


def _runs_on(entry: _Entry) -> bool:
    """Whether its number begins a sentence, as in "3 of us stayed late"."""
    return entry.name[0].islower() and is_sentence(entry.name)


def _with_unnumbered(
    entries: list[_Entry], texts: dict[int, str], indented: set[int]
) -> tuple[list[_Entry], list[tuple[int, list[str]]]]:
    """Add players who share a line or have no number, and give the other lines as they are."""
    numbered = {entry.row: entry for entry in entries}
    players: list[_Entry] = []
    others: list[tuple[int, list[str]]] = []
    for row in range(entries[0].row, len(texts) + 1):
        text = texts[row]
        label, _, names = text.partition(":")
        if entry := numbered.get(row):
            players += _sharing(
                entry, next((numbered[r] for r in range(row + 1, row + 4) if r in numbered), None)
            )
        elif names.strip() and mark_of(label):
            players += [
                _Entry(row, "", name, mark=label) for name in re.split(r",| and | & ", names)
            ]
        elif (led := re.fullmatch(r"([A-Z]{2,4})[-. ]+(.+)", text)) and mark_of(led[1]):
            players.append(_Entry(row, "", led[2], mark=led[1]))
        elif without_marks(text)[1] or (
            players[-1].row == row - 1
            and (row < entries[-1].row or row in indented)
            and _is_name(text, players[-1].name)
        ):
            players.append(_Entry(row, "", text.lstrip("=-. ")))
        elif text:
            others.append((row, ["", text] if _under_mark(row, texts) else [text]))
    return players, others


def _under_mark(row: int, texts: dict[int, str]) -> bool:
    """Whether a line is in a paragraph that is headed "Dropped:" or the like."""
    for earlier in range(row - 1, max(row - 50, 0), -1):
        if not texts[earlier] or mark_of(texts[earlier]):
            return bool(texts[earlier])
    return False


def _is_name(text: str, above: str) -> bool:
    """Whether a line with no number is a player tied with the one above."""
    name = re.split(r" [-–—(]", text)[0]
    worded = bool(re.match(r"=? ?\w", name)) and not is_remark(name)
    return worded and (not is_sentence(name) or above[0].islower())


def _sharing(entry: _Entry, following: _Entry | None) -> list[_Entry]:
    """ "3-4. Ann Ash, Bo Birch" is two players, if the numbering leaves room for exactly those."""
    names = re.split(r"(?:,\s+(?:and )?| and | und | et | & | / )(?![^()]*\))", entry.name)
    span = re.findall(r"\d+", entry.place)
    first = place_of(entry.place) or 0
    if len(span) == 2:
        room = int(span[1]) - first + 1
    else:
        room = (place_of(following.place) or 0) - first if following else 1
    if stage_of(entry.place):
        room = len(names)
    alone = following is None or following.place != entry.place
    if alone and len(names) == room > 1 and (room > 2 or all(" " in name for name in names)):
        return [_Entry(entry.row, entry.place, name) for name in names]
    return [entry]


def _take_marks(entries: list[_Entry]) -> None:
    for entry in entries:
        entry.name, mark = without_marks(_TIE.sub("", entry.name))
        entry.mark = MARK_WORDS[mark] if mark else entry.mark


def _scores_list(texts: dict[int, str], findings: Findings) -> Sheet | None:
    """Lines such as "Ann Ash: 12 pts". With no unit, the number could be a place or a rating, so
    the list must be called results and run from the highest down."""
    scored = {n: m for n, text in texts.items() if (m := _SCORED.fullmatch(text))}
    with_unit = {n: match for n, match in scored.items() if match["unit"]}
    if len(with_unit) >= _FEWEST_SCORES:
        scored = with_unit
    else:
        scored = {n: match for n, match in scored.items() if not speaks_of_results(match["name"])}
        scores = [number_of(match["score"]) or 0 for match in scored.values()]
        title = " ".join([findings.source, *(texts[n] for n in range(1, min(scored, default=1)))])
        falling = len(set(scores)) >= _FEWEST_SCORES and scores == sorted(scores, reverse=True)
        if not (falling and speaks_of_results(title)):
            return None
    return _scored_sheet(texts, scored, "Points")


def _scored_sheet(texts: dict[int, str], scored: dict[int, re.Match[str]], header: str) -> Sheet:
    first = min(scored)
    rows = [
        (n, [scored[n]["name"], scored[n]["score"]] if n in scored else [text])
        for n, text in texts.items()
    ]
    rows.insert(first - 1, (first - 1, ["Player", header]))
    return Sheet.of("", rows, listed=True)
