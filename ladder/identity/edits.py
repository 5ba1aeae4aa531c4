"""Changing how a player is shown."""

import re
from collections.abc import Sequence

import polars as pl

from ladder import remedies
from ladder.errors import Refusal
from ladder.identity.decisions import Hide, MaskText, Rename, Rerank, Unhide, UnmaskText, Unrank
from ladder.identity.directory import Directory, Player, Ruling, mentions_of
from ladder.identity.keys import plain_key
from ladder.identity.links import PLAYER_ID
from ladder.identity.privacy import ERASED
from ladder.identity.spellings import tidy
from ladder.wording import listing

_LONGEST_NAME = 200


def checked_name(name: str) -> str:
    """A name that a maintainer typed, with its spaces tidied."""
    _refuse_unless_text(name)
    tidied = tidy(pl.Series([name]))
    refuse_as_name(name, tidied[0], plain_key(tidied)[0])
    return str(tidied[0])


def refuse_as_name(typed: str, tidied: str, key: str) -> None:
    """The checks of `checked_name`, for a caller that has tidied many names at once."""
    _refuse_unless_text(typed)
    if not key:
        raise Refusal("A name cannot be blank.")
    if re.match(PLAYER_ID, tidied):
        raise Refusal(f'No player has the id "{typed}". ', remedies.LIST_PLAYERS)


def _refuse_unless_text(name: str) -> None:
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", name) or len(name) > _LONGEST_NAME:
        raise Refusal(f"A name is plain text of at most {_LONGEST_NAME} characters.")


def rename(directory: Directory, player: Player, name: str) -> Ruling:
    name = checked_name(name)
    holders = directory.look_up([name])[0]
    own = [holder for holder in holders if holder.number == player.number]
    if holders and not own:
        raise Refusal(
            f'"{name}" is the name of another player ({holders[0].id}).\n',
            remedies.MERGE_IF_ONE,
            " If not, add an initial or a town to the name.",
        )
    # Tied to the spelling that it comes from, a name goes the right way if a merge is undone.
    decision = Rename(own[0].mention if own else player.mention, name, new_spelling=not own)
    player_of = directory.identities.player_of
    chosen = any(
        isinstance(earlier, Rename) and player_of(earlier.player) == player.number
        for earlier in directory.decisions
    )
    if chosen and player.name == name:
        return Ruling((), f'"{name}" is shown under that name already')
    return Ruling((decision,), f'Renamed "{player.name}" to "{name}"')


def hide(directory: Directory, player: Player) -> Ruling:
    if directory.entries_of(player)["asked"].any():
        return Ruling((), f'"{player.name}" is hidden already')
    return Ruling((hide_decision(directory, player),), f'Hid "{player.name}"')


def hide_decision(directory: Directory, player: Player) -> Hide:
    own = directory.entries_of(player)
    namesakes = directory.identities.entries.filter(
        pl.col("group").is_in(own["group"].implode()),
        pl.col("player_no") != player.number,
        ~pl.col("hidden"),
    )
    return Hide(mentions_of(own), mentions_of(namesakes))


def unhide(directory: Directory, player: Player) -> Ruling:
    if not player.hidden:
        return Ruling((), f'"{player.name}" is not hidden')
    own = directory.entries_of(player)
    if own["name"].str.contains(ERASED).any():
        raise Refusal("That player's name was erased, and cannot be brought back.")
    numbers, entry_of = set(own["entry_no"]), directory.identities.roster.entry_of
    # As earlier decisions wrote them, with any id that has been ignored since.
    quoted = (mention for mention, entry_no in entry_of.items() if entry_no in numbers)
    mentions = tuple(dict.fromkeys((*mentions_of(own), *quoted)))
    return Ruling((Unhide(mentions),), f'Stopped hiding "{player.name}"')


def mask_texts(
    directory: Directory, player: Player, texts: Sequence[str], kind: type[MaskText | UnmaskText]
) -> Ruling:
    """Say that some words mean a hidden player, or that they do not."""
    if not player.hidden:
        raise Refusal(f'"{player.name}" is not hidden, so nothing is masked for them.')
    if not texts:
        raise Refusal("Give the words as they are written.")
    texts = list(dict.fromkeys(map(checked_name, texts)))
    said = {
        it.text: type(it)
        for it in directory.decisions
        if isinstance(it, MaskText | UnmaskText)
        and directory.identities.player_of(it.player) == player.number
    }
    new = tuple(kind(player.mention, text) for text in texts if said.get(text) is not kind)
    quoted = listing((f'"{text}"' for text in texts), len(texts))
    summary = f"{'Masked' if kind is MaskText else 'Stopped masking'} {quoted}"
    return Ruling(new, summary if new else f"Done already: {summary}")


def unrank(player: Player) -> Ruling:
    if player.unranked:
        return Ruling((), f'"{player.name}" holds no rank already')
    return Ruling((Unrank(player.mention),), f'Took "{player.name}" out of the ranking')


def rerank(directory: Directory, player: Player) -> Ruling:
    if directory.identities.players["placeholder"][player.number]:
        raise Refusal(f'"{player.name}" names nobody. Merge or rename that result to rank it.')
    if not player.unranked:
        return Ruling((), f'"{player.name}" is in the ranking already')
    return Ruling((Rerank(player.mention),), f'Put "{player.name}" back in the ranking')
