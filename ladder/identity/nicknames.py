"""Given names and their familiar forms."""

from functools import cache

import polars as pl

from ladder.identity.namesakes import BY_NAME, Claim
from ladder.identity.roster import Roster

# The `nicknames` package is American. These are common elsewhere and not just a name cut short.
_ABROAD = """
    aleksandr:sasha,sanya alexander:sasha,sascha,sander aleksander:olek aleksandra:sasha,ola
    aleksey:lyosha andreas:andi antonio:toni,tono barbara:basia concepcion:concha dmitriy:dima
    dmitry:dima dolores:lola eduardo:lalo ekaterina:katya enrique:quique,kike evgeniy:zhenya
    francisco:paco,pancho,curro,chico giovanni:gianni giuseppe:beppe,peppe,pino guillermo:memo
    ignacio:nacho ivan:vanya jakub:kuba jan:honza,janek jesus:chuy,chus joanna:asia
    johannes:hans,hannes jose:pepe,ze josef:sepp,pepa katarzyna:kasia luigi:gigi malgorzata:gosia
    manuel:manolo maria:masha mikhail:misha nikolay:kolya pavel:pasha piotr:piotrek sergey:seryozha
    tomasz:tomek vladimir:vova,volodya wojciech:wojtek barry:baz gary:gaz darren:daz
"""


@cache
def nickname_pairs() -> pl.DataFrame:
    """(formal, familiar), such as ("matthew", "matt")."""
    from nicknames import name_triplets

    pairs = [(a, b) for a, relation, b in name_triplets() if relation == "has_nickname"]
    for line in _ABROAD.split():
        formal, familiar = line.split(":")
        pairs += [(formal, name) for name in familiar.split(",")]
    return pl.DataFrame(pairs, ["formal", "familiar"], orient="row").unique()


def nickname_claims(roster: Roster) -> list[Claim]:
    """Names that differ only by a nickname, unless it fits two: Chris, Christopher, Christine."""
    playing = roster.entries.filter(pl.col("results") > 0, pl.col("branch").is_null())
    busiest = playing.sort("results", "entry_no").unique("group", keep="last")
    halves = pl.col("words").str.splitn(" ", 2).struct
    names = (
        roster.spellings.names.select("group", "suffix", given=halves[0], rest=halves[1])
        .join(busiest.select("group", "entry_no"), on="group")
        .drop_nulls("rest")
        .unique()
    )
    formal = names.join(nickname_pairs(), left_on="given", right_on="formal").drop("given")
    pairs = formal.join(names.rename({"given": "familiar"}), on=["familiar", "rest", "suffix"])
    pairs = pairs.select(a="entry_no", b="entry_no_right").unique()
    sure = pairs.filter(pl.col("b").is_unique()).sort("a", "b")
    return [(a, b, BY_NAME) for a, b in sure.rows()]
