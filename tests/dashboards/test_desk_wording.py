import re
from pathlib import Path

import pytest

from dashboards.desk.wording import for_the_desk


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("Write a number, or give --rounds.", "Write a number, or type it under “Rounds”."),
        (
            'Say which column holds the player with --player-column HEADER: "A" and "B".',
            "Say which column holds the player under “Change how it is read”.",
        ),
        ("If so, use `ladder names merge`.", "If so, use “Merge” under “Players”."),
        ("Published.\n3 questions about names: `ladder names review`.", "Published."),
    ],
)
def test_a_message_names_the_control_and_not_the_flag(message, reworded):
    assert for_the_desk(message) == reworded


def test_a_quoted_name_is_never_reworded():
    message = '"give --date" and "`ladder log`" are listed twice.'
    assert for_the_desk(message) == message


def test_no_message_of_the_readers_sends_a_maintainer_to_a_flag():
    readers = Path(__file__).parents[2] / "pipelines" / "readers"
    code = "".join(path.read_text(encoding="utf-8") for path in readers.rglob("*.py"))
    flags = set(re.findall(r"(?<= )--[a-z][a-z-]+", code))
    assert "--sheet" in flags
    assert [flag for flag in flags if "--" in for_the_desk(f"Try {flag} next.")] == []
