import polars as pl
import pytest

from pipelines.publish.text_mask import TextMask

MASK = TextMask(["Zoë O'Veil", "Storm", "王小明", "Ann Thistlewood"], surnames=["thistlewood"])


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("The Zoe OVeil Memorial", "The Hidden player Memorial"),
        ("O’Veil, Zoë: farewell", "Hidden player: farewell"),
        ("Zoë O'Veil's Cup", "Hidden player's Cup"),
        ("Zoë O'Veilʼs Cup", "Hidden playerʼs Cup"),
        ("Ann Thistlewoods Cup", "Hidden player Cup"),
        ("Thistlewood's Birthday", "Hidden player's Birthday"),
        ("Storm's Birthday", "Hidden player's Birthday"),
        ("zoe-oveil-cup-3fa", "Hidden player-cup-3fa"),
        ("#AnnThistlewood", "Hidden player"),
        ("Al Bo / Storm", "Al Bo / Hidden player"),
        ("Thistlewood, Ann & Al Bo", "Hidden player & Al Bo"),
        ("A. Thistlewood Memorial", "Hidden player Memorial"),
        ("The Annie Thistlewood Cup", "The Hidden player Cup"),
        ("Sparky O'Veil Night", "Hidden player Night"),
        ("Ann Thistelwood Cup", "Hidden player Cup"),
        ("Ann Marie Thistlewood Cup", "Hidden player Cup"),
        ("Ann T / Al Bo", "Hidden player / Al Bo"),
        ("Thistlewood Trophy", "Hidden player Trophy"),
        ("第一届王小明杯", "第一届Hidden player杯"),
    ],
)
def test_a_hidden_name_is_masked_however_a_text_has_it(text, public):
    assert MASK.line(text) == public


@pytest.mark.parametrize("text", ["Storm Cup", "Ann's Cup", "Joann Thistlewoodley", "Zoë Cup", ""])
def test_a_coincidence_is_left(text):
    assert MASK.line(text) == text


def test_a_look_alike_that_is_spared_is_left_but_never_the_name_itself():
    mask = TextMask(["Ann Lee"], spared=["Annie Lee", "Mary Ann"])
    assert mask.line("Lee, Annie / Nan Lee") == "Lee, Annie / Hidden player"
    assert mask.line("Mary Ann Lee Cup") == "Mary Hidden player Cup"


def test_a_relative_keeps_their_name():
    masked = MASK.names(pl.Series(["Gustav Thistlewood", "Sparky Thistlewood"]))
    assert masked.to_list() == ["Gustav Thistlewood", "Hidden player"]


def test_labels_that_were_apart_stay_apart():
    labels = ["Thistlewood Cup", "THISTLEWOOD CUP", "A. Thistlewood Cup", "Hidden player Cup"]
    assert MASK.renaming(labels, str.lower) == {
        "Thistlewood Cup": "Hidden player Cup (2)",
        "THISTLEWOOD CUP": "Hidden player Cup (2)",
        "A. Thistlewood Cup": "Hidden player Cup (3)",
    }


def test_a_name_with_no_letters_is_masked_where_it_stands_alone():
    masked = TextMask(["🐉"]).text(pl.Series(["🐉", "🐺", None]))
    assert masked.to_list() == ["Hidden player", "🐺", None]
