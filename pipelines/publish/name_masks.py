"""What to mask for some of a league's players, given everybody else and the maintainers' word."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from ladder.identity.decisions import MaskText, UnmaskText
from ladder.identity.keys import folded, has_letters, letters_of
from ladder.identity.look_alikes import SHORTEST_WORD, words_of
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import TextMask

# A title is likelier to have a shorter surname, or one of these, for what it means.
_SHORTEST_TELLING_SURNAME = 7
_ORDINARY = frozenset(
    """
    champion christmas classic diamond english holiday knights masters memorial players premier
    springs summers western winters
    """.split()  # noqa: SIM905
)


def mask_of(state: LeagueState, player_nos: Collection[int]) -> TextMask:
    if not player_nos:
        return TextMask([])
    spellings = state.identities.spellings
    is_theirs = spellings["player_no"].is_in(list(player_nos))
    own = sorted(set(spellings["name"].filter(is_theirs)))
    names = words_of(own)
    words = {word for name in names for word in name if len(word) > 1}
    others = spellings.filter(~is_theirs & has_letters(spellings["name"], words))
    others = others.filter(_shares_a_word(others["name"], words))
    # Whoever may yet prove to be them keeps a name of several words, and no more.
    in_doubt = others["player_no"].is_in(_asked_about(state, player_nos))
    strangers = others["name"].filter(~in_doubt).to_list()
    named = [name for name in others["name"].filter(in_doubt) if " " in name]
    # A word points at one person if no other player has it, and it is no region or faction.
    places = pl.concat([state.standings[label].unique() for label in ("region", "faction")])
    telling = words - {word for name in words_of(strangers) for word in name}
    telling -= set(letters_of(places))
    surnames = {word for name in names for word in name[1:][-1:]} & telling - _ORDINARY
    masked, spared = _decided(state, player_nos)
    return TextMask(
        own,
        surnames=sorted(it for it in surnames if len(it) >= _SHORTEST_TELLING_SURNAME),
        lone_words=sorted(it for it in telling if len(it) >= SHORTEST_WORD),
        phrases=masked,
        spared=sorted({*strangers, *named, *spared}),
    )


def for_their_teams(mask: TextMask) -> TextMask:
    """In the name of a player's own pair or team, no word of theirs is a coincidence."""
    words = {word for name in words_of(mask.spellings) for word in name if len(word) > 1}
    return replace(mask, surnames=sorted(words), spared=[it for it in mask.spared if " " in it])


def _asked_about(state: LeagueState, player_nos: Collection[int]) -> list[int]:
    """The players whom an open question pairs with these."""
    players, questions = state.identities.players, state.questions(remember=False)
    ids = players["player_id"].gather(list(player_nos)).implode()
    paired = pl.concat(
        questions.filter(pl.col(f"player_id_{one}").is_in(ids))[f"player_id_{other}"]
        for one, other in ("ab", "ba")
    )
    return players.filter(pl.col("player_id").is_in(paired.implode()))["player_no"].to_list()


def _shares_a_word(names: pl.Series, words: set[str]) -> pl.Series:
    theirs = folded(names).str.replace_all("'", "", literal=True).str.extract_all(r"[\pL\pM]+")
    return theirs.list.eval(pl.element().is_in(list(words))).list.any()


def _decided(state: LeagueState, player_nos: Collection[int]) -> tuple[list[str], list[str]]:
    """The texts that are to be masked for these players, and those that are not."""
    said = [
        it
        for it in state.decisions
        if isinstance(it, MaskText | UnmaskText)
        and state.identities.player_of(it.player) in player_nos
    ]
    keys = letters_of(pl.Series([it.text for it in said], dtype=pl.String))
    last_word = {key or it.text: it for key, it in zip(keys, said, strict=True)}.values()
    masked = [it.text for it in last_word if isinstance(it, MaskText)]
    return masked, [it.text for it in last_word if isinstance(it, UnmaskText)]
