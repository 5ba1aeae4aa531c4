"""Telling a remark or a total from a name."""

import re

TOTAL = (
    r"(?i)^((grand|sub) ?)?(totals?|sum|average|avg|mean|median|count|summe|(ins)?gesamt|moyenne"
    r"|durchschnitt|totale|totaal|totalt|suma|razem|итого|highest|lowest|(number|no\.?) of)"
    r"([ (]+(\d+ )?(points|players|score|entries|entrants|participants))?\W*\d*$"
)
_PROSE = re.compile(r"^[*†#(]+ |^\*+\w+ \w+ \w|: |:$|https?://|www\.|\w \w+!$|(\S+ +){5}| = |©")
_PARTICLE = re.compile(
    r"d[aeiou]s?|de[lnr]|della|v[ao]n|te[nr]?|l[aeo]s?|[ae]l|zu[mr]?|bin|af|[ye]"
)


def is_remark(text: str) -> bool:
    """Whether text is surely not a name, or even a handle."""
    return bool(_PROSE.search(text))


def is_sentence(text: str) -> bool:
    """Whether text has words in lower case, which a name has only in "van der"."""
    words = text.split()
    return any(
        word.islower() and word.isalpha() and not _PARTICLE.fullmatch(word) for word in words[1:]
    )
