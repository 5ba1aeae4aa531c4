"""Keeping the log in step with `ladder.toml`, however the file comes to change.

The file is the truth. The database remembers the settings that were last applied, so whatever
differs from those is a change that has yet to be logged, even after a crash.
"""

import json
from collections.abc import Sequence

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.rules import Rules
from ladder.rules.differences import Difference, as_changes, differences
from ladder.wording import listing
from pipelines.league import League
from pipelines.league.author import made_by
from pipelines.league.files import locked, write_atomically
from pipelines.league.settings import NewerFormat, rules_in
from pipelines.league.webhook import tell_maintainers
from pipelines.publish.state import LeagueState
from pipelines.snapshot import open_snapshot
from pipelines.snapshot.reader import public_rules
from pipelines.steps.settings_effects import effects
from pipelines.warehouse import open_warehouse
from pipelines.warehouse.store import Warehouse

SETTINGS = "settings"
"""The kind of such a change, and the topic of its records, each of which is a `Difference`."""


def without_secrets(rules: Rules) -> Rules:
    """What the log may hold. Unlike the snapshot it is private, so it keeps who is excluded."""
    return public_rules(rules).model_copy(update={"races": rules.races})


def applied_rules(league: League) -> Rules | None:
    """The settings as they were last applied, less secrets. None before the first publish."""
    with open_warehouse(league) as warehouse:
        text, revision = warehouse.applied_settings(), warehouse.revision()
    if text is None:
        return _published_rules(league, revision)
    return rules_in(json.loads(text), league.database)


def unlogged_edit(league: League) -> list[Difference]:
    """How the file differs from the settings that were last applied."""
    applied = applied_rules(league)
    return differences(applied, without_secrets(league.rules())) if applied else []


def note_hand_edit(league: League) -> list[str]:
    """Log any edit of the file as a change of its own. Gives what to tell the maintainer."""
    rules = without_secrets(league.rules())
    with locked(league.root):
        applied = applied_rules(league)
        if applied is None or not (found := differences(applied, rules)):
            return []
        state = LeagueState.load(league)
        moved = effects(state.supposing(rules=applied), state)
        summary = f"Edited ladder.toml: {in_words(found)}. {moved.summary()}"
        warning = moved.warning()
        logged = f"{summary} {warning.parts[0]}".strip() if warning else summary
        with (
            made_by(None),  # Whoever publishes may not be whoever edited.
            open_warehouse(league, write=True) as stored,
            stored.change(SETTINGS, logged) as number,
        ):
            log_settings(stored, number, found, rules)
    if warning is None:
        return [Message(f"{summary} ", remedies.undo_change(number))]
    tell_maintainers(league, f"Change {number} in {league.root.name}. {logged}")
    return [
        summary,
        Message(warning, " First take this change back. ", remedies.undo_change(number)),
    ]


def remember_applied(league: League, rules: Rules) -> None:
    """After a first publish, which has no earlier settings to differ from."""
    with open_warehouse(league) as warehouse:
        known = warehouse.applied_settings() is not None
    if not known:
        with open_warehouse(league, write=True) as warehouse:
            warehouse.keep_settings(without_secrets(rules).model_dump_json())


def log_settings(stored: Warehouse, change: int, found: Sequence[Difference], now: Rules) -> None:
    stored.add_records(change, SETTINGS, [json.dumps(d, ensure_ascii=False) for d in found])
    stored.keep_settings(without_secrets(now).model_dump_json())


def write_settings(league: League, stored: Warehouse, change: int, wanted: Rules) -> None:
    """Edit the file, as the last part of a logged change."""
    from pipelines.league.settings_text import changed_text  # Most publishes edit nothing.

    text = changed_text(league.settings, wanted)
    found = differences(without_secrets(league.rules()), without_secrets(wanted))
    log_settings(stored, change, found, wanted)
    write_atomically(league.settings, text)


def take_back_settings(league: League, stored: Warehouse, undone: int, undo: int) -> None:
    """Within the change `undo`, put back whatever settings the change `undone` altered."""
    logged = [Difference(*json.loads(record)) for record in stored.records_of(undone, SETTINGS)]
    if not logged:
        return
    from pipelines.league.settings_text import changed_rules

    rules = league.rules()
    if since := differences(rules, changed_rules(rules, as_changes(logged))):
        raise Refusal(
            f"{listing(d.setting for d in since)} changed again after change {undone}.\n"
            "Undo the later change first. Nothing was changed."
        )
    wanted = changed_rules(rules, as_changes([difference.reversed() for difference in logged]))
    write_settings(league, stored, undo, wanted)


def in_words(found: Sequence[Difference]) -> str:
    return "; ".join(phrase for difference in found for phrase in difference.phrases())


def _published_rules(league: League, revision: int) -> Rules | None:
    """For a league of format 1, whose database remembers no settings."""
    try:
        snapshot = open_snapshot(league) if league.snapshot.is_file() else None
    except NewerFormat:
        raise
    except Refusal:
        return None
    # A snapshot that is ahead of the database belongs to one that was lost or replaced.
    if snapshot is None or snapshot.revision > revision or snapshot.rules.races:
        return None
    return snapshot.rules
