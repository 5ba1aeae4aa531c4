"""The one mask: all public text passes through here to lose the hidden players' names."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count

import polars as pl

from ladder.identity.keys import (
    folded,
    has_letters,
    letters_of,
    name_parts,
    search_key,
    word_orders,
)
from ladder.identity.look_alikes import LookAlikes

HIDDEN = "Hidden player"

_WORD = re.compile(r"(?:[Oo]['’ʼ](?!s\b))?(?:(?!ʼ)[^\W_][\u0300-\u036f]*)+")
_POSSESSIVE = re.compile(r"(?i)['’ʼ´`]s\b|(?<=s)['’ʼ](?!\w)")
# What stands between the members of a team.
_BETWEEN_NAMES = re.compile(r"(?i)(\s*[/&+|;]\s*|,\s+|\s+(?:and|und|et|vs?\.?|[-–—])\s+)")
_WITHIN_A_NAME = re.compile(r"[\s.,_\"“”‘'()-]*")
# These scripts put no space before or after a name.
_UNSPACED = r"^[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}\p{Thai}ー ]{2,}$"
_MOST_WORDS = 12


@dataclass(frozen=True)
class TextMask:
    """Masks a full name anywhere, in any word order, and so too its look-alikes.

    A single word, such as the handle "Storm", is as likely to be a coincidence. It is masked where
    it stands alone or as a team's member, and as a possessive.
    """

    spellings: Sequence[str]
    surnames: Sequence[str] = ()  # folded words that are masked anywhere in a label
    lone_words: Sequence[str] = ()  # folded words that are masked as a handle is
    phrases: Sequence[str] = ()  # what a maintainer has asked to mask
    spared: Sequence[str] = ()  # look-alikes that are somebody or something else
    stand_in: str = HIDDEN

    def names(self, names: pl.Series) -> pl.Series:
        """People's names. A relative has the surname too, and keeps it."""
        return self._changed(names, self._asked_words)

    def text(self, labels: pl.Series) -> pl.Series:
        """Titles, teams, factions and the like, which sometimes honour or list a player."""
        return self._changed(labels, self._asked_words | set(self.surnames))

    def line(self, text: str) -> str:
        return str(self.text(pl.Series([text]))[0])

    def renaming(self, labels: Iterable[str], key: Callable[[str], str] = str) -> dict[str, str]:
        """What becomes of the labels that change. See `kept_apart`."""
        distinct = list(dict.fromkeys(labels))
        masked = self.text(pl.Series(distinct, dtype=pl.String))
        return kept_apart(dict(zip(distinct, masked, strict=True)), key)

    def resembling(self, texts: pl.Series) -> pl.Series:
        """Whether each text has a word like one of a hidden name's, outside what is spared."""
        letters = self._learnt(texts)
        alike = set(filter(self._look_alikes.resembles, set(letters.values())))
        return pl.Series([self._has(_Words(it, letters), alike) for it in texts], dtype=pl.Boolean)

    def _learnt(self, texts: pl.Series) -> dict[str, str]:
        """The letters of each word of these texts, which are compared with the names at once."""
        words = pl.Series(list(set(_WORD.findall(" ".join(texts)))), dtype=pl.String)
        letters = dict(zip(words, letters_of(words), strict=True))
        self._look_alikes.learn(letters.values())
        return letters

    def _changed(self, labels: pl.Series, anywhere: set[str]) -> pl.Series:
        if not self.spellings or not labels.count():
            return labels
        distinct = labels.drop_nulls().unique()
        wanted = self._full_names | self._owners | self._look_alikes.words | anywhere
        suspects = distinct.filter(has_letters(distinct, wanted))
        letters = self._learnt(suspects)
        changed = {label: self._masked(label, anywhere, letters) for label in suspects}
        members = pl.Series(
            list({it for label in changed.values() for it in _BETWEEN_NAMES.split(label)}),
            dtype=pl.String,
        )
        hidden = set(members.filter(self._is_hidden(members)))
        changed = {
            label: "".join(
                self.stand_in if it in hidden else it for it in _BETWEEN_NAMES.split(new)
            )
            for label, new in changed.items()
        }
        changed |= dict.fromkeys(distinct.filter(self._is_hidden(distinct)), self.stand_in)
        return labels.replace(changed) if changed else labels

    def _masked(self, label: str, anywhere: set[str], letters: dict[str, str]) -> str:
        for name in self._unspaced:
            label = re.sub(r"\s?".join(map(re.escape, name)), self.stand_in, label)
        # Full names go first, since nothing spares them.
        for size_at in (self._name_size, partial(self._look_alike_size, anywhere)):
            label = _Words(label, letters).replaced(size_at, self.stand_in)
        return label

    def _name_size(self, words: "_Words", first: int) -> int:
        """How many words from here spell a hidden name, perhaps with an s after it."""
        for size, letters in words.runs(first):
            plural = words.letters[first + size - 1] != "s"
            if letters in self._full_names or (
                plural and letters.removesuffix("s") in self._full_names
            ):
                return size
        return 0

    def _look_alike_size(self, anywhere: set[str], words: "_Words", first: int) -> int:
        if spared := self._spared_size(words, first):
            return -spared
        word = words.letters[first]
        size = self._look_alikes.size(words.joined(first))
        if size and not any(self._spared_size(words, first + n) > 1 for n in range(1, size)):
            return size
        return int(word in anywhere or (word in self._owners and words.is_possessive(first)))

    def _spared_size(self, words: "_Words", first: int) -> int:
        return next((size for size, letters in words.runs(first) if letters in self._spared), 0)

    def _has(self, words: "_Words", wanted: set[str]) -> bool:
        first = 0
        while first < len(words.letters):
            spared = self._spared_size(words, first)
            if not spared and words.letters[first] in wanted:
                return True
            first += spared or 1
        return False

    def _is_hidden(self, names: pl.Series) -> pl.Series:
        letters = letters_of(names)
        whole = self._full_names | (set(self.lone_words) - self._spared)
        return letters.is_in(list(whole)) | search_key(names).is_in(self._search_keys.implode())

    @cached_property
    def _look_alikes(self) -> LookAlikes:
        return LookAlikes(self.spellings)

    @cached_property
    def _search_keys(self) -> pl.Series:
        return search_key(pl.Series([*self.spellings, *self.phrases]))

    @cached_property
    def _full_names(self) -> set[str]:
        """The letters of each name of several words, in each order of its words."""
        several = _parts(self.spellings).filter(pl.col("words").str.contains("[ -]"))
        return _in_any_order(several) | _letters(self.phrases) - self._asked_words

    @cached_property
    def _asked_words(self) -> set[str]:
        return _letters([it for it in self.phrases if len(_WORD.findall(it)) == 1])

    @cached_property
    def _owners(self) -> set[str]:
        """The single words that are masked as possessives."""
        alone = _parts(self.spellings).filter(~pl.col("words").str.contains("[ -]"))["words"]
        return _letters(alone.to_list()) | set(self.lone_words)

    @cached_property
    def _spared(self) -> set[str]:
        spared = _in_any_order(_parts(self.spared)) | _letters([*self.spared, self.stand_in])
        return spared - self._asked_words

    @cached_property
    def _unspaced(self) -> list[str]:
        names = pl.Series([*self.spellings, *self.phrases])
        return [name.replace(" ", "") for name in names.filter(names.str.contains(_UNSPACED))]


def kept_apart(renamed: dict[str, str], key: Callable[[str], str] = str) -> dict[str, str]:
    """Those labels that change, numbered where two that `key` tells apart would become one.

    Whatever is worked out by label, such as a race's points or a club table, then stays the same.
    """
    taken = {new.casefold() for old, new in renamed.items() if old == new}
    by_key: dict[str, str] = {}
    for old, new in renamed.items():
        if old != new and key(old) not in by_key:
            choices = (new if number == 1 else f"{new} ({number})" for number in count(1))
            by_key[key(old)] = next(it for it in choices if it.casefold() not in taken)
            taken.add(by_key[key(old)].casefold())
    return {old: by_key[key(old)] for old, new in renamed.items() if old != new}


class _Words:
    """A text's words, each with its folded letters."""

    def __init__(self, text: str, known: dict[str, str] | None = None) -> None:
        self._text, self._spans = text, list(_WORD.finditer(text))
        known = {} if known is None else known
        if new := [span[0] for span in self._spans if span[0] not in known]:
            known |= zip(new, letters_of(pl.Series(new)), strict=True)
        self.letters = [known[span[0]] for span in self._spans]

    def runs(self, first: int) -> Iterable[tuple[int, str]]:
        """The size and letters of each run of words from this one, longest first."""
        words = self.letters[first : first + _MOST_WORDS]
        return ((size, "".join(words[:size])) for size in range(len(words), 0, -1))

    def joined(self, first: int) -> list[str]:
        """Up to three words from this one, with nothing between them that a name would not have."""
        end = first + 1
        while end < min(first + 3, len(self._spans)) and not self.is_possessive(end - 1):
            gap = self._text[self._spans[end - 1].end() : self._spans[end].start()]
            if not _WITHIN_A_NAME.fullmatch(gap):
                break
            end += 1
        return self.letters[first:end]

    def is_possessive(self, word: int) -> bool:
        return bool(_POSSESSIVE.match(self._text, self._spans[word].end()))

    def replaced(self, size_at: Callable[["_Words", int], int], stand_in: str) -> str:
        """`size_at` says how many words to replace, or, below zero, how many to pass over."""
        pieces, copied, first = [], 0, 0
        while first < len(self._spans):
            if (size := size_at(self, first)) > 0:
                pieces += [self._text[copied : self._spans[first].start()], stand_in]
                copied = self._spans[first + size - 1].end()
            first += abs(size) or 1
        return "".join([*pieces, self._text[copied:]])


def _parts(names: Collection[str]) -> pl.DataFrame:
    return name_parts(folded(pl.Series(list(names), dtype=pl.String)))


def _in_any_order(parts: pl.DataFrame) -> set[str]:
    return _letters(word_orders(parts.with_columns(suffix=pl.lit("")))["key"].to_list())


def _letters(texts: Collection[str]) -> set[str]:
    return set(letters_of(pl.Series(list(texts), dtype=pl.String))) - {""}
