"""What a file has in brackets after a name, as evidence of who is who.

Where most names have brackets, a reader takes them off, and `typed_name` keeps them. They may hold
a town or a club, but also an army or a rating. So they count as a club does, except that they never
part a player's results unasked.
"""

from itertools import combinations

import polars as pl

from ladder.identity.keys import letters_of, search_key
from ladder.identity.namesakes import BY_ID_OR_CLUB, Claim

_OPENING = ["(", "["]
# A pair's cell may have either member's brackets.
_AFTER_A_NAME = r"^([^()\[\]/&+]+?) ?[(\[]([^()\[\]]+)[)\]]"
_NO_PLACE = r"(?i)/|^(drop\w*|dq|dsq|dnf|dns|bye|withdr\w+|guest|gast|invit\w+|you)\b"


def brackets_off(standings: pl.DataFrame) -> pl.Series:
    """For each result, what stood in the brackets that came off its name."""
    typed = standings["typed_name"]
    found = pl.repeat(None, standings.height, dtype=pl.String, eager=True).alias("bracket")
    rows = typed.str.contains_any(_OPENING).arg_true()
    rows = rows.filter(~standings["player"].gather(rows).str.contains_any(_OPENING))
    return (
        found.scatter(rows, typed.gather(rows).str.extract(_AFTER_A_NAME, 2))
        if len(rows)
        else found
    )


def known_clubs(standings: pl.DataFrame, brackets: pl.Series) -> pl.Series:
    """Each result's club, or else its brackets, if these may name a place."""
    if not brackets.count():
        return standings["club"]
    distinct = brackets.drop_nulls().unique()
    words = distinct.str.replace_all(r"\S*\d\S*", "").str.strip_chars(" ,;-")
    factions = letters_of(standings["faction"].drop_nulls().unique()).implode()
    telling = words.str.contains(r"\pL") & ~words.str.contains(_NO_PLACE)
    telling &= ~letters_of(words).is_in(factions)
    places = brackets.replace_strict(distinct.filter(telling), words.filter(telling), default=None)
    # On a few of an event's names only, what came off was a mark, such as "(retired)".
    usual = pl.col("bracket").is_not_null().mean().over("event_id") >= 0.5
    club = pl.coalesce("club", pl.when(usual).then(places.cast(pl.String)))
    return standings.select("club", "event_id", brackets).select(club).to_series()


def bracket_claims(
    entries: pl.DataFrame, brackets: pl.DataFrame
) -> tuple[list[Claim], list[Claim]]:
    """Who is, and who is not, a player whose name was stored with its brackets on.

    `brackets` has entry_no and bracket, for the names that they came off.
    """
    if brackets.is_empty():
        return [], []
    playing = entries.filter(pl.col("results") > 0, pl.col("branch").is_null())
    whole = playing.filter(pl.col("name").str.contains(_AFTER_A_NAME))
    if whole.is_empty():
        return [], []
    whole = whole.with_columns(
        key=search_key(whole["name"].str.extract(_AFTER_A_NAME, 1)),
        tag=letters_of(whole["name"].str.extract(_AFTER_A_NAME, 2)),
    )
    bare = playing.with_columns(key=search_key(playing["name"])).join(whole, on="key", how="semi")
    tags = brackets.select("entry_no", tag=letters_of(brackets["bracket"]))
    bare = bare.join(tags, on="entry_no", how="left")
    bare = bare.with_columns(also_plain=pl.col("tag").is_null().any().over("key"))
    pairs = bare.join(whole, on=["key", "tag"]).sort("entry_no", "tag", "entry_no_right")
    # Whoever had the bare name first, with and without brackets, stays one player.
    pairs = pairs.filter(~pl.col("also_plain") | (pl.col("first_right") <= pl.col("first")))
    same = [(a, b, BY_ID_OR_CLUB) for a, b in pairs.select("entry_no", "entry_no_right").rows()]

    claimed = pairs.unique("entry_no", keep="first").select("entry_no", "tag")
    bare = bare.unique("entry_no").drop("tag").join(claimed, on="entry_no", how="left")
    rivals = pl.concat(it.select("key", "entry_no", "tag", "lasting") for it in (whole, bare))
    rivals = rivals.join(pairs, on="key", how="semi").sort("entry_no")
    apart = [
        (a, b, BY_ID_OR_CLUB)
        for namesakes in rivals.partition_by("key", include_key=False)
        for (a, tag, has_id), (b, other, too) in combinations(namesakes.rows(), 2)
        if tag != other and not (has_id and too)
    ]
    return same, apart
