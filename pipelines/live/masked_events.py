"""A live event as it is shown to those who may not see a hidden name."""

from ladder.live.event import Event
from pipelines.access.staff import Staff
from pipelines.league import League
from pipelines.publish.hidden_names import league_mask
from pipelines.publish.stand_ins import StandIns
from pipelines.publish.text_mask import TextMask


def mask_for(league: League, staff: Staff | None) -> TextMask:
    """Only maintainers see everything. None is the public."""
    return TextMask([]) if staff and staff.is_maintainer else league_mask(league)


def masked_event(event: Event, stand_ins: StandIns) -> Event:
    """It is not for saving."""
    line = stand_ins.mask.line
    shown = event.renamed(stand_ins.labels) if stand_ins.labels else event
    return shown.but(name=line(event.name), region=event.region and line(event.region), sent=None)
