"""What a maintainer has decided about names, and the JSON in which it is stored.

Decisions quote the standings as typed. They hold no player ids or keys, so they outlast a new
secret and better matching, and they apply to files that are loaded later.
"""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ladder.errors import Refusal

FORMAT_VERSION = 1
_OPTIONAL = ("shown", "erased_as")  # stored only when they are given


@dataclass(frozen=True)
class Mention:
    """A player as a file names them. `branch` marks results that were set apart from that name."""

    name: str
    club: str | None = None
    external_id: str | None = None
    branch: str | None = None


@dataclass(frozen=True)
class Result:
    """One row of one event."""

    event: str
    date: date
    player: Mention


@dataclass(frozen=True)
class Merge:
    """These are one person, who stays under the name `shown` for as long as a result has it."""

    a: Mention
    b: Mention
    shown: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Distinct:
    """These are two people."""

    a: Mention
    b: Mention


@dataclass(frozen=True)
class Confirm:
    """This player is one person, although their dates or clubs suggest two."""

    player: Mention


@dataclass(frozen=True)
class Split:
    """These results are somebody else's: those of `to`, or of a namesake if that is None."""

    results: tuple[Result, ...]
    branch: str
    to: Mention | None = None


@dataclass(frozen=True)
class Rename:
    """Show this player as `name`. If nobody had that name, files that use it mean this player."""

    player: Mention
    name: str
    new_spelling: bool


@dataclass(frozen=True)
class Hide:
    """Publish none of these names, except for the namesakes in `spared`."""

    mentions: tuple[Mention, ...]
    spared: tuple[Mention, ...] = ()
    erased_as: str | None = None  # what takes the name's place, if it is being erased


@dataclass(frozen=True)
class Unhide:
    """Publish these names again."""

    mentions: tuple[Mention, ...]


@dataclass(frozen=True)
class MaskText:
    """These words mean this player, and are not published for as long as the player is hidden."""

    player: Mention
    text: str


@dataclass(frozen=True)
class UnmaskText:
    """These words only look like this player's name."""

    player: Mention
    text: str


@dataclass(frozen=True)
class Unrank:
    """This player keeps their results and their page, but holds no rank."""

    player: Mention


@dataclass(frozen=True)
class Rerank:
    """This player is ranked again."""

    player: Mention


@dataclass(frozen=True)
class MergeLabels:
    """In this column, such as "faction", every spelling of `label` means `into`."""

    column: str
    label: str
    into: str


@dataclass(frozen=True)
class DistinctLabels:
    """These are two factions, regions, clubs or tiers."""

    column: str
    a: str
    b: str


Decision = (
    Merge
    | Distinct
    | Confirm
    | Split
    | Rename
    | Hide
    | Unhide
    | MaskText
    | UnmaskText
    | Unrank
    | Rerank
    | MergeLabels
    | DistinctLabels
)

_KINDS: dict[str, type[Decision]] = {
    "merge": Merge,
    "distinct": Distinct,
    "confirm": Confirm,
    "split": Split,
    "rename": Rename,
    "hide": Hide,
    "unhide": Unhide,
    "mask": MaskText,
    "unmask": UnmaskText,
    "unrank": Unrank,
    "rerank": Rerank,
    "merge labels": MergeLabels,
    "distinct labels": DistinctLabels,
}


def mentions_in(decision: Decision) -> tuple[Mention, ...]:
    """Everyone whom a decision speaks of."""
    match decision:
        case Merge(a, b) | Distinct(a, b):
            return a, b
        case Confirm(player) | Unrank(player) | Rerank(player):
            return (player,)
        case MaskText(player) | UnmaskText(player):
            return (player,)
        case Split(results, branch, to):
            moved = Mention(results[0].player.name, branch=branch)
            return (moved, to) if to else (moved,)
        case Rename(player, name, new_spelling):
            return (player, Mention(name)) if new_spelling else (player,)
        case Hide(mentions, spared):
            return *mentions, *spared
        case Unhide(mentions):
            return mentions
        case MergeLabels() | DistinctLabels():
            return ()


def to_json(decision: Decision) -> str:
    kind = next(kind for kind, shape in _KINDS.items() if isinstance(decision, shape))
    fields = {"format_version": FORMAT_VERSION, "kind": kind, **vars(decision)}
    fields = {name: value for name, value in fields.items() if value or name not in _OPTIONAL}
    return json.dumps(fields, ensure_ascii=False, default=_plain)


def from_json(text: str) -> Decision:
    try:
        fields = json.loads(text)
        version = fields.pop("format_version")
        if version > FORMAT_VERSION:
            raise Refusal(
                f"A name decision has format version {version}, newer than this program knows "
                f"({FORMAT_VERSION}).\nUpgrade ladder to open this league. Nothing was changed."
            )
        shape = _KINDS[fields.pop("kind")]
        return shape(**{name: _parsed(value) for name, value in fields.items()})
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal(
            f"A stored name decision is damaged: {text[:200]}\nRestore the league from a backup."
        ) from None


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, date) else vars(value)


def _parsed(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_parsed, value))
    if isinstance(value, dict) and "event" in value:
        return Result(value["event"], date.fromisoformat(value["date"]), Mention(**value["player"]))
    return Mention(**value) if isinstance(value, dict) else value
