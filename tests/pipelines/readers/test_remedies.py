"""Refusals that real files raise, as the command line and the pages word them."""

import pytest

from ladder.errors import Refusal
from ladder.messages import Remedy, for_page, for_terminal
from pipelines.readers.words.dates import parse_date
from tests.pipelines.readers.builders import SAMPLES, lines, with_places
from tests.pipelines.readers.test_refusals import QUESTIONS, REFUSED

BRACKET = "Swiss rank,Player,Bracket2\n2,Ann Ash,1\n1,Bo Birch,2\n3,Cy Cole,\n4,Di Dunn,\n"
WORDINGS = {
    BRACKET: (
        'Say which column holds the cut with --column cut="Bracket2". '
        "If no column does, give --column cut= instead.",
        'Choose the “Top-cut place column” under “Change how it is read”: "Bracket2", or “None”.',
    ),
    lines("Standings after round 2 of 5\nPlace,Player", "{n},{name}"): (
        "If it really ended there, give --rounds 2.",
        "If it really ended there, type 2 under “Rounds”.",
    ),
    "Place,Player,FIDE ID\n1,Ann Ash,77\n2,Annie Ash,77\n": (
        "To ignore the ids, give --column id= with no header.",
        "To ignore the ids, set the “Player id column” under “Change how it is read” to “None”.",
    ),
    lines("Date,Place,Player", "03/04/2025,{n},{name}"): (
        "or write the date year first.",
        "Choose the “Order of dates” under “Change how it is read”.",
    ),
}
FILES = [
    *WORDINGS,
    *(text for texts in REFUSED.values() for text in texts),
    *(text for text, *_ in QUESTIONS.values()),
    *(path.with_suffix("").with_suffix("").read_bytes() for path in SAMPLES.glob("*.refused.txt")),
]


@pytest.mark.parametrize("text", WORDINGS)
def test_each_front_end_words_the_remedy_for_itself(refusal, text):
    message = refusal(text).message
    flags, controls = WORDINGS[text]
    assert for_terminal(message).endswith(flags)
    assert for_page(message).endswith(controls)


def test_every_refusal_has_a_remedy_and_only_the_command_line_names_flags(refusal):
    for text in FILES:
        refused = refusal(text)
        assert isinstance(refused.remedy, Remedy)
        assert "--" not in f"{refused} {for_page(refused.message)}"
        assert "“" not in for_terminal(refused.message)


def test_a_name_that_looks_like_a_flag_stays_as_it_is(refusal):
    text = (
        with_places(1, 2, 3, 4).replace("Ann Ash", "give --date").replace("Di Dunn", "give --date")
    )
    assert '"give --date" is listed twice' in for_page(refusal(text).message)


def test_a_note_carries_its_remedy(read):
    note = read(lines("Place,Player,ID", "{n},{name},{seed}")).notes[-1]
    assert for_terminal(note).endswith('with --column id="ID".')
    assert "“Player id column”" in for_page(note)


def test_a_mistyped_date_names_its_flag_on_the_command_line_only():
    with pytest.raises(Refusal) as caught:
        parse_date("soon")
    assert str(caught.value) == '"soon" is not a date.\nWrite it like 2026-03-14.'
    assert "--date" in for_terminal(caught.value.message)
