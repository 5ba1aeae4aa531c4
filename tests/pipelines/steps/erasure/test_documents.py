"""An organizer's file without a name, however it is written."""

import pytest

from ladder.identity.eraser import Eraser
from pipelines.readers.standings import standings_in
from pipelines.steps.erasure.documents import Fate, erased_standings, erased_text
from tests.pipelines.readers.builders import SAMPLES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_text_keeps_its_encoding(encoding):
    text = "Place,Player\n1,{}\n2,Jörg Birch\n"
    erased = erased_text(text.format("Zoë Ash").encode(encoding), Eraser(["Zoë Ash"], [], "No One"))
    assert erased.decode(encoding) == text.format("No One")


def test_an_export_with_the_name_in_two_fields_is_kept_as_its_standings():
    content = (SAMPLES / "never_played.tdf").read_bytes()
    erased = erased_standings(content, Eraser(["Hamish Oxbarrow"], [], "No One"))
    assert erased.fate == Fate.FLATTENED
    assert b"Hamish" not in erased.content
    assert b"Oxbarrow" not in erased.content
    rows = standings_in("kept.csv", erased.content).rows
    assert rows.height == 12
    assert rows.select("place", "player", "wins", "draws", "losses").row(1) == (
        2,
        "No One",
        2,
        0,
        1,
    )
