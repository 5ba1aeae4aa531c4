import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.errors import Refusal
from pipelines.intake.originals import keep_original
from pipelines.intake.sources import Source
from pipelines.league import League
from pipelines.readers.standings import standings_in

TWENTY_MB = 20 * 1024 * 1024


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("2026-03-14 Café Open 5 rounds.csv", "2026-03-14 Café Open 5 rounds.csv"),
        ("../../ladder.toml", "ladder.toml"),
        ("C:\\Users\\me\\open.xlsx", "open.xlsx"),
        ("..", "upload"),
        (".lock", "lock"),
        ("a\0b:c.csv", "a_b_c.csv"),
        ("NUL.csv", "_NUL.csv"),
        ("é" * 300 + ".xlsx", "é" * 97 + ".xlsx"),
    ],
)
def test_an_upload_keeps_its_name_as_far_as_that_is_safe(sent, kept):
    assert Source.of_upload(sent, b"x").name == kept


@given(st.text(st.sampled_from("./\\\0 aé\ud800"), max_size=400))
def test_an_upload_is_kept_inside_originals_whatever_its_name(tmp_path_factory, name):
    league = League(tmp_path_factory.mktemp("league"))
    uploads = [Source.of_upload(name, content) for content in (b"one", b"two")]
    paths = [league.originals / keep_original(league, it.name, it.content) for it in uploads]
    assert all(path.resolve().is_relative_to(league.originals) for path in paths)
    assert [path.read_bytes() for path in paths] == [b"one", b"two"]


def test_files_and_pasted_text_stop_at_twenty_megabytes():
    assert len(Source.of_upload("a.csv", bytes(TWENTY_MB)).content) == TWENTY_MB
    with pytest.raises(Refusal, match="larger than 20 MB"):
        Source.of_upload("a.csv", bytes(TWENTY_MB + 1))
    with pytest.raises(Refusal, match="larger than 20 MB"):
        Source.of_text("é" * (TWENTY_MB // 2 + 1))


def test_pasted_text_gets_no_event_date_or_rounds_from_its_made_up_name():
    pasted = Source.of_text("1. Ann Ash\n2. Bo Birch\n3. Cy Cedar")
    rows = standings_in(pasted.name, pasted.content).rows
    assert rows["player"].to_list() == ["Ann Ash", "Bo Birch", "Cy Cedar"]
    assert rows.select("event", "date", "rounds").unique().rows() == [(None, None, None)]
