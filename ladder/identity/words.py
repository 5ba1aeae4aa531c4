"""Which words of names resemble which: the only place where text is compared.

A league has far fewer words than names, and whether two words are alike never changes. So the
answers are kept in a `Lexicon`, and a run compares only the words that are new to it.
"""

from dataclasses import dataclass, field

import polars as pl

from ladder.identity.nicknames import nickname_pairs

_PAIRS = pl.Schema({"a": pl.String, "b": pl.String, "likeness": pl.String, "block": pl.String})
# Words are compared within blocks. A block larger than this says nothing about its members.
_LARGEST_BLOCK = 30
_LONGEST_WORD = 24
# One character of these is a syllable or a word: change it and you have another name.
_SYLLABIC = r"[\p{Han}\p{Hangul}]"
_SOUNDS = {"ph": "f", "v": "f", "w": "f", "ck": "k", "c": "k", "q": "k", "x": "ks", "z": "s"}


@dataclass(frozen=True)
class Lexicon:
    """Words that have been compared with one another, and the pairs that were alike."""

    words: pl.Series = field(default_factory=lambda: pl.Series("word", [], pl.String))
    pairs: pl.DataFrame = field(default_factory=_PAIRS.to_frame)

    def covering(self, words: pl.Series) -> "Lexicon":
        """The lexicon of exactly these distinct words, the same as if it were made afresh."""
        new = ~words.is_in(self.words.implode())
        if len(words) - new.sum() < len(self.words):
            # A block that was too large may be small enough now that words have gone.
            return Lexicon().covering(words)
        if not new.any():
            return self
        table = pl.DataFrame({"word": words, "new": new})
        blocks = _blocks(table.filter(pl.col("word").str.len_chars() <= _LONGEST_WORD))
        blocks = blocks.filter(pl.col("block").is_in(blocks.filter("new")["block"].implode()))
        blocks = blocks.with_columns(size=pl.len().over("block"))
        outgrown = blocks.filter(pl.col("size") > _LARGEST_BLOCK)
        kept = self.pairs.join(outgrown, on="block", how="anti")
        found = [
            _misspellings(blocks.filter(pl.col("size").is_between(2, _LARGEST_BLOCK))),
            _familiar_forms(table),
        ]
        return Lexicon(words, pl.concat([kept, *found], how="diagonal"))


def _blocks(words: pl.DataFrame) -> pl.DataFrame:
    """Each word under itself, itself less any one letter, and its sound."""
    word = pl.col("word")
    words = words.filter(word.str.len_chars() >= 2, ~word.str.contains(_SYLLABIC))
    gaps = words.with_columns(gap=pl.int_ranges(word.str.len_chars() + 1)).explode("gap")
    shortened = word.str.slice(0, pl.col("gap")) + word.str.slice(pl.col("gap") + 1)
    edits = gaps.select("word", "new", block=shortened)
    sounds = words.filter(word.str.len_chars() >= 4).with_columns(block="~" + _sound(word))
    return pl.concat([edits.filter(pl.col("block").str.len_chars() >= 2).unique(), sounds])


def _sound(word: pl.Expr) -> pl.Expr:
    """Much the same for Steven and Stephen, Mohammed and Muhamad, or Muller and Mueller."""
    consonants = word.str.replace_many(_SOUNDS, leftmost=True).str.replace_all(r"\B[aeiouyhj]", "")
    doubles = {letter * 2: letter for letter in "bdfgklmnprst"}
    return consonants.str.replace_many(doubles)


def _misspellings(blocks: pl.DataFrame) -> pl.DataFrame:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import cpdist

    a, b = pl.col("a"), pl.col("b")
    pairs = (
        blocks.filter("new")
        .select("block", a="word")
        .join(blocks.select("block", "new", b="word"), on="block")
        .filter((a < b) | ~pl.col("new"))
        .select("block", a=pl.min_horizontal(a, b), b=pl.max_horizontal(a, b))
    )
    distinct = pairs.select("a", "b").unique()
    edits = cpdist(
        distinct["a"].to_list(), distinct["b"].to_list(), scorer=OSA.distance, score_cutoff=2
    )
    longer = pl.max_horizontal(a.str.len_chars(), b.str.len_chars())
    # Dan and Dana, Mario and Maria: a woman's name, not a slip.
    feminine = (a + "a" == b) | (a.str.replace("a$", "o") == b)
    near = distinct.with_columns(edits=edits).filter(
        ((pl.col("edits") == 1) & (longer >= 3)) | ((pl.col("edits") == 2) & (longer >= 6)),
        ~feminine,
    )
    # Two edits are believable only as another way to write the same sound.
    sounds_alike = _sound(a) == _sound(b)
    near = near.filter((pl.col("edits") == 1) | sounds_alike).select(
        "a",
        "b",
        likeness=pl.when(sounds_alike).then(pl.lit("typo or variant")).otherwise(pl.lit("typo")),
    )
    return pairs.join(near, on=["a", "b"])


def _familiar_forms(words: pl.DataFrame) -> pl.DataFrame:
    """Pairs with a new word, in which `b` is what friends might call `a`."""
    word = pl.col("word")
    listed = nickname_pairs()
    listed = listed.filter(pl.col("familiar").is_in(words["word"].implode()))
    # Matt and Matty are alike too, but not Jon and Nathan, although both stand for Jonathan.
    x, y = pl.col("familiar"), pl.col("familiar_right")
    siblings = listed.join(listed, on="formal").filter(
        x > y, (x.str.head(2) == y.str.head(2)) | (x.str.slice(1) == y.str.slice(1))
    )
    starts = pl.concat(
        words.filter(word.str.len_chars() > size + 1).select(a=word, stem=word.str.head(size))
        for size in (3, 4, 5)
    )
    stems = pl.concat(
        [
            words.select(b=word, stem=word),
            words.select(b=word, stem=word.str.extract(r"^(.{3,5}?)(?:ie|[iyo])$")),
        ]
    )
    cut = starts.join(stems, on="stem").filter(
        pl.col("a").str.len_chars() > pl.col("b").str.len_chars()
    )
    pairs = pl.concat(
        [
            listed.select(a="formal", b="familiar", likeness=pl.lit("nickname")),
            siblings.select(a=x, b=y, likeness=pl.lit("short form")),
            cut.select("a", "b", likeness=pl.lit("short form")),
        ]
    )
    new = words.filter("new")["word"].implode()
    is_used = pl.col("a").is_in(words["word"].implode())
    return pairs.filter(is_used, pl.col("a").is_in(new) | pl.col("b").is_in(new)).unique()
