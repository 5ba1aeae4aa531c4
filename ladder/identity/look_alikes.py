"""Runs of a text's words that the name queue would pair with one of a few names."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

import polars as pl

from ladder.identity.given_names import PET_NAMES
from ladder.identity.keys import folded, name_parts
from ladder.identity.words import Lexicon

SHORTEST_WORD = 3
# A shorter word between the first and the last is a particle, such as "van".
_SHORTEST_SECOND_SURNAME = 4
_SHORTEST_TELLING_WORD = 5
_NO_MIDDLE_NAMES = ("and", "at", "et", "for", "in", "of", "on", "to", "und", "vs")


def words_of(names: Collection[str]) -> list[list[str]]:
    """Each name's folded words, given name first. A name with a number resembles no other."""
    parts = name_parts(folded(pl.Series(list(names), dtype=pl.String)))["words"]
    words = parts.filter(~parts.str.contains(r"\d")).str.extract_all(r"[\pL\pM]+").to_list()
    return [name for name in words if name]


class LookAlikes:
    """For Greta Hollowmere: G. Hollowmere, Greta H., Sparky Hollowmere and Greta Ann Hollowmere."""

    def __init__(self, names: Collection[str]) -> None:
        words = words_of(names)
        self.words = frozenset(word for name in words for word in name if len(word) > 1)
        self._surnames: dict[str, set[str]] = defaultdict(set)  # by given name
        self._givens: dict[str, set[str]] = defaultdict(set)  # by surname
        for given, *rest in words:
            second = (word for word in rest if len(word) >= _SHORTEST_SECOND_SURNAME)
            for surname in (*second, *rest[-1:]):
                self._surnames[given].add(surname)
                self._givens[surname].add(given)
        self._alike: set[tuple[str, str]] = set()
        self._misspelt: set[tuple[str, str]] = set()

    def learn(self, words: Collection[str]) -> None:
        """Compare the words of the texts to come with those of the names, all at once."""
        for a, b, likeness in _likenesses(self.words, frozenset(words)):
            self._alike |= {(a, b), (b, a)}
            if likeness.startswith("typo"):
                self._misspelt |= {(a, b), (b, a)}

    def size(self, words: Sequence[str]) -> int:
        """How many of the first words, which are folded, make such a name."""
        if len(words) > 2 and self._is_name_around(*words[:3]):
            return 3
        return 2 if len(words) > 1 and self._is_name(words[0], words[1]) else 0

    def resembles(self, word: str) -> bool:
        """Whether a word on its own is worth a maintainer's look."""
        return len(word) >= SHORTEST_WORD and any(
            word == own
            or (word, own) in self._alike
            or (len(own) >= _SHORTEST_TELLING_WORD and own in word)
            for own in self.words
        )

    def _is_name_around(self, first: str, middle: str, last: str) -> bool:
        if last in self._surnames.get(first, ()):
            return middle not in _NO_MIDDLE_NAMES
        return (len(middle) == 1 or middle in self.words) and self._fits(first, last)

    def _is_name(self, first: str, second: str) -> bool:
        return self._fits(first, second) or self._fits(second, first)

    def _fits(self, given: str, surname: str) -> bool:
        """One word is the name's own, and the other may stand for the rest of it."""
        return any(
            given in (own, own[0]) or given in PET_NAMES or (given, own) in self._alike
            for own in self._givens.get(surname, ())
            if len(surname) > 1
        ) or any(
            surname == own[0] or (surname, own) in self._misspelt
            for own in self._surnames.get(given, ())
            if len(given) > 1
        )


@lru_cache(maxsize=256)
def _likenesses(own: frozenset[str], words: frozenset[str]) -> list[tuple[str, str, str]]:
    """A live page asks about the same few titles again and again."""
    if not own or words <= own:
        return []
    pairs = Lexicon().covering(pl.Series("word", list(own | words), pl.String)).pairs
    pairs = pairs.filter(pl.col("a").is_in(list(own)) | pl.col("b").is_in(list(own)))
    return pairs.select("a", "b", "likeness").rows()
