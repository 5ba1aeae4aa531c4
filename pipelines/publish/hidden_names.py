"""The hidden spellings, kept at hand so that a live page can mask without the database."""

import json
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from pipelines.league import League
from pipelines.league.files import write_atomically
from pipelines.publish.mask import Mask
from pipelines.publish.state import LeagueState
from pipelines.publish.text_mask import TextMask
from pipelines.snapshot import open_snapshot


def league_mask(league: League) -> TextMask:
    """The mask for public text that does not come from the snapshot."""
    return _kept_mask(league) or keep_mask(LeagueState.load(league))


def keep_mask(state: LeagueState) -> TextMask:
    mask = Mask(state).texts
    kept = [state.revision, asdict(mask)]
    with suppress(OSError):  # An older file is known by its revision, and is not used.
        write_atomically(_path(state.league), json.dumps({"kept": kept, "sum": _checksum(kept)}))
    return mask


def hidden_digest(state: LeagueState, mask: TextMask) -> str:
    """Differs whenever something else is hidden. It is empty while nothing is."""
    players = state.identities.players.filter("hidden")["player_id"]
    terms = [mask.spellings, mask.surnames, mask.lone_words, mask.phrases]
    return _checksum([terms, sorted([*players, *state.withheld])]) if len(players) else ""


def _kept_mask(league: League) -> TextMask | None:
    """None if the file is missing, damaged, or older than the published ladder."""
    try:
        stored = json.loads(_path(league).read_bytes())
        revision, terms = stored["kept"]
        mask = TextMask(**terms)
        if stored["sum"] != _checksum(stored["kept"]):
            return None
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return mask if revision >= open_snapshot(league).revision else None


def _checksum(kept: object) -> str:
    return sha256(json.dumps(kept).encode()).hexdigest()


def _path(league: League) -> Path:
    return league.cache / "hidden-names.json"
