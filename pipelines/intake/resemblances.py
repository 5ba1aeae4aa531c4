"""How one event resembles another, in words."""

from ladder import remedies
from ladder.messages import Message
from pipelines.intake.comparison import Comparison, EventSummary
from pipelines.intake.likeness import Likeness

BOTH_ARE_LOADED = Message(
    "\nThat event is among these files too, so neither is taken to correct the other. ",
    remedies.KEEP_COPY,
    " Otherwise load only the right one.",
)


def warn_of(
    found: Comparison, event: EventSummary, alike: list[tuple[Likeness, EventSummary]]
) -> None:
    for likeness, other in alike:
        if other.withdrawn or other.event_id == event.event_id:
            continue
        if likeness.overlaps:
            sign = f"overlaps {other.title}: {likeness.shared} players are in both"
        else:
            sign = f"is much like {other.title}: {likeness.identical} results are identical"
        found.warnings.append(
            f'Warning: "{event.event}" {sign}. If they are one event, keep only one.'
        )


def as_copy(event: EventSummary, other: EventSummary, *, renames: bool) -> Message:
    copy = (
        f'{event.title} is a copy of "{other.event}", with the same standings, and was not stored. '
    )
    return Message(
        copy, Message(remedies.REPLACE_STORED, " ") if renames else "", remedies.KEEP_COPY
    )


def as_probable(event: EventSummary, other: EventSummary, likeness: Likeness) -> str:
    if likeness.copy:
        return f'{event.title} is a copy of "{other.event}", with the same standings.'
    if not likeness.probable:
        return f"{event.title} overlaps {other.title}: {likeness.shared} players are in both."
    then = " as it was before an edit" if likeness.edited else ""
    return (
        f"{event.title} looks like {other.title}{then}: {likeness.identical} of its "
        f"{event.players} results are identical."
    )
