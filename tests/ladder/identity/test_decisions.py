from datetime import date

import pytest

from ladder.errors import Refusal
from ladder.identity.decisions import (
    Confirm,
    Distinct,
    Hide,
    Mention,
    Merge,
    Rename,
    Result,
    Split,
    Unhide,
    from_json,
    to_json,
)

ANN, JOSE = Mention("Ann", "York", "7", "split 1"), Mention("José")
A = '{"name": "Ann", "club": "York", "external_id": "7", "branch": "split 1"}'
J = '{"name": "José", "club": null, "external_id": null, "branch": null}'
VERSION_1 = {
    f'"merge", "a": {A}, "b": {J}': Merge(ANN, JOSE),
    f'"distinct", "a": {A}, "b": {J}': Distinct(ANN, JOSE),
    f'"confirm", "player": {J}': Confirm(JOSE),
    f'"rename", "player": {J}, "name": "Pepe", "new_spelling": true': Rename(JOSE, "Pepe", True),
    f'"hide", "mentions": [{J}], "spared": [{A}]': Hide((JOSE,), (ANN,)),
    f'"unhide", "mentions": [{J}]': Unhide((JOSE,)),
    f'"split", "results": [{{"event": "Open", "date": "2026-03-14", "player": {J}}}], '
    '"branch": "split 2", "to": null': Split((Result("Open", date(2026, 3, 14), JOSE),), "split 2"),
}


@pytest.mark.parametrize(("fields", "decision"), VERSION_1.items())
def test_format_version_1_is_written_and_read_as_promised(fields, decision):
    stored = f'{{"format_version": 1, "kind": {fields}}}'
    assert to_json(decision) == stored
    assert from_json(stored) == decision


def test_a_newer_decision_is_refused():
    with pytest.raises(Refusal, match="Upgrade"):
        from_json('{"format_version": 2, "kind": "marry"}')


@pytest.mark.parametrize("stored", ["", "[]", '{"format_version": 1, "kind": "merge"}'])
def test_a_damaged_decision_is_refused(stored):
    with pytest.raises(Refusal, match="damaged"):
        from_json(stored)
