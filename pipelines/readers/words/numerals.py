"""Places, scores and win-loss records as people write them."""

import math
import re
from functools import lru_cache

from pipelines.readers.words.marks import without_marks
from pipelines.readers.words.vocabulary import fold

_SUFFIX = (
    r"(?:\.?\s?(?:st|nd|rd|th|ere|er|re|eme|ieme|ste|de|te|ter|do|ro|to|e|o|a|°|:[ae])\b|°)?\.?"
)
_TIE = r"(?:t|=|tied?(?: for)?|joint|equal|eq\.?|ex[ -]?aequo|shared|geteilter?)"
_NOUN = r"(?:place|platz|rank|rang|pos|puesto|lugar|posto|plaats|miejsce|место|位|名)"
_PLACE = re.compile(
    rf"[(\[<#]?(?:{_NOUN}\.? ?|no\.? ?)?(?:{_TIE}[ -]?)?(\d{{1,9}}){_SUFFIX}"
    rf"(?: ?(-|to|/|of|&) ?(\d{{1,9}}){_SUFFIX})?(?: ?{_NOUN})?(?:[ -]?\(?{_TIE}\)?)?[)\]>:*]*"
)
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_NAMED = {word: n for words in (_ORDINALS, _ROMAN) for n, word in enumerate(words.split(), 1)}
_NAMED |= {"🥇": 1, "🥈": 2, "🥉": 3, "🏆": 1, "gold": 1, "silver": 2, "bronze": 3}
_NAMED |= dict.fromkeys(("winner", "champion", "sieger", "vainqueur", "campeon"), 1)
_NAMED |= dict.fromkeys(("runnerup", "finalist", "finaliste", "finalista"), 2)
_STAGES = dict.fromkeys(("semifinalist", "semifinal", "semifinals", "semis", "sf"), 4)
_STAGES |= dict.fromkeys(("quarterfinalist", "quarterfinal", "quarterfinals", "qf"), 8)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DASHES = str.maketrans("‐‑‒–—−", "------")
_DITTO = ("=", '"', "''", "〃", "”", "t", "tie", "tied", "ditto", "ex aequo")
_NOTHING = ("n/a", "na", "none", "null", "nan", "?")


def is_ditto(text: str) -> bool:
    return text.lower() in _DITTO


def is_nothing(text: str) -> bool:
    """A dash or "n/a": a cell that is blank in all but looks."""
    return text.lower() in _NOTHING or not text.translate(_DASHES).strip("-_. ")


def is_ordinal(text: str) -> bool:
    """ "2nd" is a place under any header, where "2" may be anything."""
    return bool(re.search(r"(?i)\d(st|nd|rd|th)|🥇", text))


def stage_of(text: str) -> int | None:
    """How many players were left, for "Top 8" or "Semi-final"."""
    word = re.sub(r"[ -]", "", fold(text))
    top = re.fullmatch(r"(?:top|last|roundof)(\d{1,4})", word)
    return int(top[1]) if top else _STAGES.get(word)


@lru_cache(maxsize=4096)
def place_of(text: str) -> float | None:
    """The number in "3rd", "T3", "=3" or "3-4". A tie written as its average is 3.5."""
    if len(text) > 60:
        return None
    if text.isascii() and text.isdigit():
        return float(text)
    plain = fold(without_marks(text)[0]).translate(_DASHES)
    plain = re.sub(r"^[🥇🥈🥉🏆]\s*(?=\d)|(?<=.)\s*[🥇🥈🥉🏆]$", "", plain)
    if re.fullmatch(r"[1-9]\d?[,.' ]\d{3}", plain):
        return float(re.sub(r"\D", "", plain))
    if match := _PLACE.fullmatch(plain):
        # "3-1" is a record, not a range.
        return None if match[3] and int(match[3]) < int(match[1]) else float(match[1])
    if re.fullmatch(r"\d+[.,](0+|50*)|\d[\d.]*e\+?\d\d?", plain):
        return number_of(plain)
    return _NAMED.get(re.sub(r"[ .-]|place", "", plain)) or stage_of(text)


@lru_cache(maxsize=4096)
def number_of(text: str, decimal_comma: bool | None = None) -> float | None:
    """A score such as "99,5", "1,250", "3½", go's "3=" for the same, or "12 pts".

    `decimal_comma` settles "1,250" and "1.250"; without it they are read the English way.
    """
    if len(text) > 40:
        return None
    plain = fold(text.replace("½", "h")).translate(_DASHES)
    plain = re.sub(
        r"\s?(%|pts?\.?|points?|pkt\.?|punkte|vps?|tp)$|(?<=\d)[ '’](?=\d{3}\b)", "", plain
    )
    if half := re.fullmatch(r"(\d*) ?(h|(?<= )1/2|(?<=\d)=)", plain):
        return int(half[1] or 0) + 0.5
    if decimal_comma is None:
        decimal_comma = shows_decimal_comma(plain)
    thousands = "." if decimal_comma else ","
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{thousands}\d{{3}})+([.,]\d+)?", plain):
        plain = plain.replace(thousands, "")
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", plain):
        return None
    number = float(plain.replace(",", "."))
    return number if math.isfinite(number) else None


def shows_decimal_comma(text: str) -> bool:
    return bool(re.search(r",(\d{1,2}|\d{4,})(?![\d,.])|\.\d{3}[,.]\d|(?<!\d)0,\d", text))


def numbers_of(texts: list[str | None]) -> list[float | None]:
    """A column of scores, in which "1,250" and "1.250" are read to fit the others."""
    filled = [text for text in texts if text]
    comma = any(map(shows_decimal_comma, filled))
    if not comma and not any(re.search(r"\.(\d{1,2}|\d{4,})\b|\b0\.", text) for text in filled):
        # 1.250 beside 980 is in the thousands; beside 2 it is not.
        comma = any(re.fullmatch(r"\d{3}", text) for text in filled) and all(
            re.fullmatch(r"\d\d?\.\d{3}", text) for text in filled if "." in text or "," in text
        )
    return [number_of(text, comma) if text else None for text in texts]


@lru_cache(maxsize=4096)
def record_of(text: str) -> tuple[int, int, int] | None:
    """The three numbers of "3-1-0" in the order written. "3W 0D 1L" gives wins, losses, draws."""
    plain = fold(text).translate(_DASHES).strip("()[]' ")
    if plain_record := re.fullmatch(r"(\d\d?) ?[-/:] ?(\d\d?)(?: ?[-/:] ?(\d\d?))?", plain):
        return int(plain_record[1]), int(plain_record[2]), int(plain_record[3] or 0)
    if re.fullmatch(r"(\d\d? ?[wldt][ ,/-]*){2,3}", plain):
        counts = {letter: int(n) for n, letter in re.findall(r"(\d+) ?([wldt])", plain)}
        return counts.get("w", 0), counts.get("l", 0), counts.get("d", counts.get("t", 0))
    return None


def round_count(text: str) -> int | None:
    """The 5 of "5", "5.0", "five", "5 rounds" or "5 Swiss + top 8"."""
    if text.lower() in _COUNTS:
        return _COUNTS.index(text.lower()) + 1
    worded = re.fullmatch(r"(\d+) ?(?:[(+]|[^\W\deE]).*", text)
    number = number_of(worded[1] if worded else text)
    return int(number) if number is not None and number % 1 == 0 and abs(number) < 1e9 else None
