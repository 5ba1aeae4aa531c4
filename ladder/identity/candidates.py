"""Pairs of names that may be one person's, with the odds on it.

The odds weigh how often people vary their names in some way against how easily chance would put
both names in one league. "Jon Smith" beside "Jan Smith" is no surprise; "Jan Smiht" is.
"""

import polars as pl

from ladder.identity.arrays import places_in
from ladder.identity.outlines import outline
from ladder.identity.words import Lexicon

# Roughly, the share of people who turn up under one particular variant of each kind.
_HABITS = {
    "word order": 0.05,
    "nickname": 0.05,
    "typo or variant": 0.004,
    "short form": 0.004,
    "typo": 0.001,
    "initial": 0.005,
    "middle name": 0.005,
    "added surname": 0.005,
    "part of the name": 0.0005,
    "another script": 0.05,
}
REASON = pl.Enum(list(_HABITS))
# A small league is a sample of a larger world, so its words are commoner than they look there.
_WORLD = 1000
# How many other people are taken to bear a word that only one name has.
_UNSEEN = 0.05
_LEAST_ODDS = 0.3
_LARGEST_BLOCK = 20
_CONTEXT = ("familiar", "leads", "leads_right", "y", "letters", "initial", "initial_right")
_rest, _other_rest = pl.col("rest"), pl.col("rest_right")


def similar_names(names: pl.DataFrame, lexicon: Lexicon) -> tuple[pl.DataFrame, Lexicon]:
    """(a, b, reason, odds) for the groups in `Spellings.names`, and the lexicon of their words."""
    outlines = outline(names)
    words = pl.concat([outlines["x"], pl.Series([""])]).unique().sort()
    lexicon = lexicon.covering(words)
    outlines = outlines.with_columns(
        initial=outlines["x"].str.head(1),
        letters=outlines["x"].str.len_chars(),
        x=places_in(words, outlines["x"]),
        y=places_in(words, outlines["y"]),
    )
    bearers = outlines.select("x", "group").unique()["x"].value_counts()
    others = pl.zeros(len(words), pl.Float64, eager=True).scatter(
        bearers["x"], bearers["count"] - 1
    )
    population = names["group"].n_unique() + _WORLD
    # With no second word to agree, any of the league's one-word names could be the other.
    others = others.scatter(0, (outlines["y"] == 0).sum() / 20 + 5)
    outlines = outlines.with_columns(
        x_chance=others.gather(outlines["x"]) + _UNSEEN,
        y_chance=others.gather(outlines["y"]).clip(1) / population,
    )
    alike = _alike(lexicon, words, others)
    found = pl.concat(
        [
            _one_word_changed(outlines, alike),
            _both_words_changed(outlines, alike),
            _words_added(outlines),
            _initials(outlines),
            _one_word_only(outlines),
        ]
    )
    group, other = pl.col("group"), pl.col("group_right")
    pairs = found.filter(group != other, pl.col("odds") >= _LEAST_ODDS).select(
        "reason", "odds", a=pl.min_horizontal(group, other), b=pl.max_horizontal(group, other)
    )
    pairs = pairs.sort("odds", "reason", descending=[True, False]).unique(["a", "b"], keep="first")
    return pairs, lexicon


def _alike(lexicon: Lexicon, words: pl.Series, others: pl.Series) -> pl.DataFrame:
    """(x, to, reason, habit): words that may stand for others, the rarer misspelling first."""
    pairs = lexicon.pairs.select(
        a=places_in(words, lexicon.pairs["a"]),
        b=places_in(words, lexicon.pairs["b"]),
        reason=pl.col("likeness").cast(REASON),
    ).unique()
    a, b = pairs["a"], pairs["b"]
    familiar = pl.col("reason").is_in(["nickname", "short form"])
    forward = familiar | (others.gather(a) <= others.gather(b))
    return pairs.select(
        "reason",
        x=pl.when(forward).then(a).otherwise(b),
        to=pl.when(forward).then(b).otherwise(a),
        habit=_habit(),
        familiar=familiar,
        to_chance=pl.when(forward).then(others.gather(b)).otherwise(others.gather(a)) + _UNSEEN,
    )


def _one_word_changed(outlines: pl.DataFrame, alike: pl.DataFrame) -> pl.DataFrame:
    """Matt Turner and Matthew Turner, or Thomas Bakee and Thomas Baker."""
    odds = pl.col("habit") / pl.min_horizontal("x_chance", "to_chance") / pl.col("y_chance")
    # A listed nickname is always worth a question, however common the names.
    odds = pl.when(pl.col("reason") == "nickname").then(odds.clip(_LEAST_ODDS)).otherwise(odds)
    # With one word to go by, Jean and Sean or two short handles are too little to ask about.
    telling = (pl.col("letters") >= 4) & (pl.col("initial") == pl.col("initial_right"))
    pairs = _matched(outlines, alike, outlines, odds).filter(
        ~pl.col("familiar") | pl.col("leads") | pl.col("leads_right"),
        pl.col("familiar") | (pl.col("y") != 0) | telling,
    )
    return pairs.select("group", "group_right", "reason", "odds")


def _both_words_changed(outlines: pl.DataFrame, alike: pl.DataFrame) -> pl.DataFrame:
    """Chris Wiliams and Christine Williams: mend a word that nobody else has, and look again."""
    mends = alike.filter(~pl.col("familiar")).sort("to_chance", "to", "habit", descending=True)
    mends = mends.filter(pl.int_range(pl.len()).over("x") < 3).select(y="x", mended="to")
    whole = outlines.filter(pl.col("rest") == "", pl.col("y") != 0)
    lone = whole.filter(pl.col("x_chance") < 1).select(y="x").unique()
    chances = whole.select("y_chance", mended="y").unique()
    mended = whole.drop("y_chance").join(
        mends.join(lone, on="y").join(chances, on="mended"), on="y"
    )
    mended = mended.with_columns(y="mended")
    odds = pl.col("habit") / pl.min_horizontal("x_chance", "to_chance") / pl.col("y_chance") / 4
    return pl.concat(
        _matched(left, alike, right, odds)
        .filter(~pl.col("familiar") | pl.col("leads"))
        .select("group", "group_right", pl.lit("typo", REASON).alias("reason"), "odds")
        for left, right in ((mended, whole), (whole, mended))
    )


def _matched(
    left: pl.DataFrame, alike: pl.DataFrame, right: pl.DataFrame, odds: pl.Expr
) -> pl.DataFrame:
    """Outlines that are equal once the left one's x is swapped for a word like it."""
    on = ["tag", "y", "to"]
    right = _uncrowded(
        right.select("tag", "y", "group", "rest", "leads", "glued", "initial", to="x"), on
    )
    return (
        left.lazy()
        .join(right.lazy(), on=["tag", "y"], how="semi")
        .join(alike.lazy(), on="x")
        .with_columns(odds=odds)
        .filter(pl.col("odds") >= _LEAST_ODDS)
        .join(right.lazy(), on=on)
        .filter(_rests_agree(), ~(pl.col("familiar") & pl.col("glued")))
        .with_columns(pl.col("odds") / pl.when(_rest != _other_rest).then(10).otherwise(1))
        .with_columns(
            pl.col("odds") / pl.when(pl.col("leads") != pl.col("leads_right")).then(4).otherwise(1)
        )
        .select("group", "group_right", "reason", "odds", *_CONTEXT)
        .collect()
    )


def _rests_agree() -> pl.Expr:
    """The words left out are equal, or missing on one side, or an initial for the other's."""
    shortened = _rest.str.starts_with(_other_rest) | _other_rest.str.starts_with(_rest)
    glued = pl.col("glued") | pl.col("glued_right")
    return (_rest == _other_rest) | (shortened & ~glued)


def _words_added(outlines: pl.DataFrame) -> pl.DataFrame:
    """Equal outlines: a middle name or second surname more, or the words in another order."""
    on = ["tag", "x", "y"]
    shared = _uncrowded(outlines.filter(pl.len().over(on) > 1), on)
    pairs = shared.filter("leads").join(shared, on=on).filter(_rests_agree())
    pairs = pairs.filter(_rest.str.len_bytes() >= _other_rest.str.len_bytes())
    reason = (
        pl.when((_rest == _other_rest) & (pl.col("size") <= 2) & (pl.col("size_right") <= 2))
        .then(pl.lit("another script"))
        .when(_rest == _other_rest)
        .then(pl.lit("word order"))
        .when("ends")
        .then(pl.lit("middle name"))
        .otherwise(pl.lit("added surname"))
    )
    return _scored(pairs, reason, pl.col("x_chance").clip(1) * pl.col("y_chance") / 20)


def _initials(outlines: pl.DataFrame) -> pl.DataFrame:
    """Will F and Will Farrell. The more names an initial fits, the less it says."""
    short = outlines.filter(pl.col("letters") == 1, pl.col("y") != 0, _rest == "")
    full = outlines.filter(pl.col("letters") > 1).join(short, on="y", how="semi")
    on = ["tag", "initial", "y"]
    pairs = _uncrowded(short, on).join(_uncrowded(full, on), on=on)
    pairs = pairs.filter(pl.col("initial").str.contains("[a-z]"))
    fits = pl.col("group_right").n_unique().over("group")
    return _scored(pairs, pl.lit("initial"), fits / 1000)


def _one_word_only(outlines: pl.DataFrame) -> pl.DataFrame:
    """Ronaldo and Cristiano Ronaldo, if few others have that word."""
    alone = outlines.filter(pl.col("y") == 0, pl.col("letters") > 2, pl.col("x_chance") < 4)
    pairs = alone.join(outlines.filter(pl.col("y") != 0), on=["tag", "x"])
    return _scored(pairs, pl.lit("part of the name"), pl.col("x_chance") / 2000)


def _scored(pairs: pl.DataFrame, reason: pl.Expr, chance: pl.Expr) -> pl.DataFrame:
    pairs = pairs.with_columns(reason=reason.cast(REASON))
    return pairs.select("group", "group_right", "reason", odds=_habit() / chance)


def _habit() -> pl.Expr:
    return pl.lit(pl.Series(_HABITS.values())).gather(pl.col("reason").to_physical())


def _uncrowded(outlines: pl.DataFrame, on: list[str]) -> pl.DataFrame:
    return outlines.filter(pl.len().over(on) <= _LARGEST_BLOCK)
