import pytest
from pydantic import ValidationError

from ladder.live.event import Event
from ladder.live.kinds import Kind
from tests.ladder.live.days import event_of


@pytest.mark.parametrize(
    ("format", "kind"),
    [("swiss", Kind.SWISS), ("diplomacy", Kind.DIPLOMACY), ("whist", Kind.WHIST)],
)
def test_an_event_has_its_kind_whether_or_not_it_was_told(format, kind):
    event = event_of(14, format)
    assert event.kind is kind
    assert Event(**event.model_dump(exclude={"kind"})).kind is kind


def test_a_swiss_cannot_be_called_whist():
    with pytest.raises(ValidationError, match="Whist has no format"):
        Event(**event_of(8).model_dump() | {"kind": "whist"})
