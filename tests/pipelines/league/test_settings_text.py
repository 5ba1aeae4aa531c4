import pytest

from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.league.settings import load_rules, render_rules
from pipelines.league.settings_text import changed_rules, changed_text

TOUR = {"name": "Tour", "points": 'if(tier = "A", 1, 2)', "invites": {"Grand Prix": 1}}
CUP = {"name": "Cup", "points": "place\n+ 1", "tiers": ["A"]}
WRITTEN = '# first\n[[races]]\nname = "Cup"  # kept\npoints = "1"\n'
LAYOUTS = {
    "as new": render_rules(Rules()),
    "empty": "",
    "dotted": "# first\nclassic.k = 5\nranking.active_days = 9\nclassic.scale = 400",
    "inline": '# first\nclassic = {k = 5}\nraces = [{name = "Old", points = "1"}]\n',
    "races in the middle": f"{WRITTEN}[classic]\nk = 5\n",
    "windows": "\ufeff# first\r\n[classic]\r\nk = 5  # kept\r\n",
    "long tables": "[classic]\nk = 5\n[[classic.sizes]]\nplayers = 8\nmultiplier = 1\n",
}
STEPS = [
    {"classic": {"k": 7, "sizes": [{"players": 4, "multiplier": 2}]}, "study": {"players": 16}},
    {"races": [TOUR, CUP], "league": {"name": 'The "Best"\nClub'}},
    {"season": {"dates": [{"name": "S", "start": "2020-01-01", "end": "2020-02-01"}]}},
    {"races": [CUP | {"best_results": 2}, TOUR], "study": {"players": None}},
    {"races": []},
]


def change(path, changes):
    wanted = changed_rules(load_rules(path), changes)
    path.write_bytes(changed_text(path, wanted).encode())
    assert load_rules(path) == wanted
    return path.read_bytes().decode()


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "ladder.toml").write_bytes(text.encode())
        return tmp_path / "ladder.toml"

    return write


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_takes_any_change(file, layout):
    path = file(LAYOUTS[layout])
    for changes in STEPS:
        text = change(path, changes)
    assert ("# first" in text) == ("# first" in LAYOUTS[layout])
    assert text.count("\r\n") == (text.count("\n") if layout == "windows" else 0)


def test_a_race_keeps_its_comments_when_it_changes(file):
    text = change(file(WRITTEN), {"races": [{"name": "Cup", "points": "2"}]})
    assert text == WRITTEN.replace('"1"', '"2"')


def test_a_setting_that_was_unset_goes_under_its_comment(file):
    text = change(file(LAYOUTS["as new"]), {"study": {"players": 16}})
    assert text == LAYOUTS["as new"].replace("# players =", "players = 16")


def test_a_file_of_format_1_rises_only_when_a_setting_is_added(file):
    path = file("format_version = 1\n[classic]\nk = 5\n")
    assert change(path, {"classic": {"k": 6}}) == "format_version = 1\n[classic]\nk = 6\n"
    assert change(path, {"races": [CUP]}).startswith("format_version = 3\n")


def test_written_races_are_read_back(file):
    rules = Rules.model_validate({"races": [TOUR, CUP]})
    assert load_rules(file(render_rules(rules))) == rules


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('points = "2 * plase"', ['race "A"', "position 5", "nearest is place"]),
        ("", ['race "A"', "points is missing"]),
        ('points = "1"\nbest_result = 2', ["best_results?"]),
        ('points = "1"\ninvites = {Major = -1}', ["invites.Major", "greater than"]),
        ('points = "1"\nwindow_days = 9\nseasons = ["2020"]', ["both window_days and seasons"]),
        ('points = "1"\n[[races]]\nname = "a"\npoints = "2"', ['two races are called "a"']),
    ],
)
def test_a_faulty_race_is_refused_by_name(file, text, words):
    with pytest.raises(Refusal) as refusal:
        load_rules(file(f'[[races]]\nname = "A"\n{text}'))
    assert all(word in str(refusal.value) for word in words), refusal.value
