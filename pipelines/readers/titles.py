"""An event's name, date, rounds and region, from the text around its table and the file's name."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pipelines.readers.dates import find_date
from pipelines.readers.sheet import Line
from pipelines.readers.vocabulary import fold, kind_of, word_key

DETAILS = ("event", "date", "rounds", "region")

_ROUND_WORDS = r"rounds?|rds?|rnds?|runden|rondes|rondas|turni|ronden|rodadas|rund|rundy"
_ROUNDS = re.compile(
    rf"(?i)(?<![\d/.])(\d\d?)[ _-]?(?:swiss )?(?:{_ROUND_WORDS})(?![^\W_])(?! ?\d)|\brounds ?[:=]? ?(\d\d?)\b"
)
_AFTER_ROUND = re.compile(
    r"(?:after|nach(?: der)?|apres(?: la)?|despues de(?: la)?|dopo(?: il)?|na) "
    r"(?:(?:round|runde|ronde|ronda|turno) (\d\d?)(?: ?(?:of|von|sur|de|/) ?(\d\d?))?"
    r"|(\d\d?)(?: of (\d\d?))?\.? (?:round|runde|ronde|ronda))"
    r"|\bround (\d\d?) (?:of|/) (\d\d?)\b"
)
_UNDER_WAY = re.compile(
    r"\b(in progress|interim (standings|results)|zwischenstand|standings so far|not final)\b"
)
_RESULT_WORDS = (
    r"(?:(?:final|official|overall|full)[ _])?(?:results?|standings?|rankings?|placings?|crosstable)"
    r"|(?:end)?ergebnis(?:se)?|endstand|rangliste|classement(?: final)?|résultats?|resultados?"
    r"|clasificación(?: final)?|classifica(?: finale)?|uitslag|eindstand|wyniki"
)
_AROUND_NAME = re.compile(
    rf"(?i)^(?:(?:re|fwd?): )*(?:{_RESULT_WORDS})\b(?: (?:of|for|from)(?: the)?\b)?|\b(?:{_RESULT_WORDS})$"
)
_NOT_ABOUT_EVENT = re.compile(
    r"(?i)updat|export|print|generat|creat|download|saved|as of|stand:|erstellt|aktualis|https?:|www\."
    r"|^(from|to|sent|cc|source):|wrote:|^sep=|deadline|^on .*\d:\d\d|screenshot|backup"
)
_NOT_A_NAME = re.compile(
    r"(?i)^(hi|hello|hey|dear|hallo|bonjour|hola|here|please|fill|#|after\b|rank\b|starting\b)|[:,!?]$|: |@|(\S+ ){10}"
)


def labelled(lines: Sequence[Line]) -> dict[str, str]:
    """Details such as "Date: 14 March 2026", in one cell, in two, or one above the other."""
    found: dict[str, str] = {}
    for line, below in pairwise([*lines, Line(0, ())]):
        if (
            len(line.filled) > 1
            and all(_detail(cell) or kind_of(cell) for cell in line.filled)
            and sum(map(bool, map(_detail, line.filled))) > 1
        ):
            pairs: Iterable[tuple[str, str]] = zip(line.cells, below.cells, strict=False)
        else:
            inside = [
                re.split(r" ?[:=] ?", part, maxsplit=1)
                for part in re.split(r" [|;] |\t", "\t".join(line.filled))
            ]
            pairs = [*((p[0], p[1]) for p in inside if len(p) == 2), *_side_by_side(line.filled)]
        for label, value in pairs:
            if (detail := _detail(label)) and value and not _detail(value.partition(":")[0]):
                found.setdefault(detail, _whole(detail, value, line))
    return found


def _side_by_side(cells: list[str]) -> list[tuple[str, str]]:
    return [(label, value) for label, value in pairwise(cells) if ":" not in label[:-1]]


def _whole(detail: str, value: str, line: Line) -> str:
    """In a CSV, "Date: March 14, 2026" falls into two cells."""
    if detail == "date" and not find_date(value) and (joined := find_date(", ".join(line.filled))):
        return joined.text
    return value


def _detail(label: str) -> str | None:
    if word_key(label) in ("title", "name", "nameoftournament"):
        return "event"
    kind = kind_of(label.strip("#: "))
    return kind if kind in DETAILS else None


def in_titles(lines: Sequence[Line]) -> dict[str, str]:
    """Details in a title such as "Spring Open, 14 March 2026, 5 rounds"."""
    found: dict[str, str] = {}
    for line in lines:
        text = ", ".join(dict.fromkeys(line.filled))
        if not text or _NOT_ABOUT_EVENT.search(text) or _detail(re.split("[:,]", text)[0]):
            continue
        details = _in_text(text.removeprefix("Subject: ").lstrip("# "))
        lone = len(set(line.filled)) == 1 or details.keys() & {"date", "rounds"}
        if not lone or _NOT_A_NAME.search(details.get("event", "")) or text.endswith((":", ",")):
            details.pop("event", None)
        found = details | found
    return found


def in_file_name(name: str) -> dict[str, str]:
    """Details in a name such as "2026-03-14 Spring Open 5 rounds.csv". Any other name gives none."""
    stem = re.sub(r"(?i)( \(\d\)| - copy)?\.\w{2,5}$", "", re.split(r"[/\\]", name)[-1])
    details = _in_text(stem.encode(errors="replace").decode())
    if (
        _NOT_ABOUT_EVENT.match(stem)
        or re.search("(?i)export", stem)
        or not details.keys() & {"date", "rounds"}
    ):
        return {}
    if "event" in details and " " not in stem:
        details["event"] = details["event"].replace("-", " ")
    return details


def progress(lines: Sequence[Line]) -> tuple[int | None, int | None, bool]:
    """From "Standings after round 3 of 5": rounds played, rounds planned, and whether it says so outright."""
    text = fold(" | ".join(cell for line in lines for cell in line.filled))
    matches = [[int(n) for n in match.groups() if n] for match in _AFTER_ROUND.finditer(text)]
    numbers = max(matches, default=[])
    return (*[*numbers, None, None][:2], bool(_UNDER_WAY.search(text)))  # type: ignore[return-value]


def _in_text(text: str) -> dict[str, str]:
    found = {}
    if day := find_date(text):
        found["date"] = day.text
        before = re.sub(
            r"(?i)(\b(mon|tues|wednes|thurs|fri|satur|sun)day,? |\b(on|am|vom|du|le) )+$",
            "",
            text[: day.start],
        )
        after = re.sub(r"^ ?(to|-|–) ?[\d/.-]{8,10}|^[T ]\d\d[:.]\d\d\S*", "", text[day.end :])
        text = f"{before} {after}"
    if (rounds := _ROUNDS.search(text)) and not re.search(r"(?i)\bof $", text[: rounds.start()]):
        found["rounds"] = rounds[1] or rounds[2]
        text = f"{text[: rounds.start()]} {text[rounds.end() :]}"
    text = re.sub(r"(?i)\bafter( round \d.*)?\s*$|[(\[][\s,;-]*[)\]]", "", text.replace("_", " "))
    name = _trimmed(_AROUND_NAME.sub("", _trimmed(text)))
    if re.search(r"[^\W\d]", name) and not kind_of(name) and fold(name) not in ("final", "sheet1"):
        found["event"] = name
    return found


def _trimmed(text: str) -> str:
    return " ".join(text.split()).strip(" -–—,;:|·")
