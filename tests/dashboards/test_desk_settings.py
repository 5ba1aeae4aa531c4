"""Settings and races at the desk, without a browser."""

import shutil

import pytest

from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.access.sessions import sign_in
from pipelines.desk.setting_fields import offered_settings
from pipelines.desk.settings import FormEdit, RaceEdit, save
from pipelines.league.settings_text import changed_rules
from pipelines.steps.corrections import change_log
from tests.dashboards.test_desk import control, use
from tests.dashboards.viewing import open_view, table_rows, words
from tests.leagues import contents
from tests.pipelines.races.tour import ADA, build_tour, edit, table

PASSWORD = "correct horse battery"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return build_tour(tmp_path_factory.mktemp("tour"))


@pytest.fixture
def club(published, league):
    shutil.copytree(published.root, league.root, dirs_exist_ok=True)
    return league


@pytest.fixture
def desk(club, monkeypatch):
    monkeypatch.setenv("LADDER_PASSWORD", PASSWORD)

    def open_section(section):
        app = open_view("desk")
        app.session_state["access.ticket"] = sign_in(club, PASSWORD)
        return use(app.run(), "Section", section)

    return open_section


def test_nothing_on_offer_names_a_path_holds_a_secret_or_runs_anything(club):
    offered = {f"{name}.{f.key}" for name, fields in offered_settings().items() for f in fields}
    assert {"classic.k", "classic.sizes", "season.dates", "league.name", "study.ties"} <= offered
    barred = "schedule.webhook schedule.cron announce.webhook study.formats site.folder site.push"
    assert not offered & set(barred.split())
    with pytest.raises(Refusal, match=r"only in ladder\.toml"):
        save(club, FormEdit({"site": {"folder": "elsewhere"}}))


def test_every_field_gives_back_the_value_that_it_was_shown(published):
    for rules in (Rules(), published.rules()):
        typed = {
            name: {f.key: f.read(f.shown(rules.model_dump()[name][f.key])) for f in fields}
            for name, fields in offered_settings().items()
        }
        assert changed_rules(rules, typed) == rules


def test_a_setting_is_mended_previewed_and_saved_beside_another_tabs_change(desk, club):
    before, app = contents(club), desk("Settings")
    assert "What will change" not in words(app)
    assert "classic.k = -5.0: should be greater than 0" in words(use(app, "K", -5))
    shown = words(use(app, "K", 200))
    assert "classic.k from 100 to 200" in shown
    assert "This moves 32 classic ratings" in shown
    assert contents(club) == before

    save(club, FormEdit({"league": {"name": "Renamed elsewhere"}}))
    assert "Changed the settings: classic.k" in words(use(app.run(), "Save and publish"))
    assert (club.rules().classic.k, club.rules().league.name) == (200, "Renamed elsewhere")
    assert control(app, "Name").value == "Renamed elsewhere"


def test_a_finished_season_can_be_closed_on_the_way(desk, club, cli):
    old = table(cli, "--season", "Old")
    app = use(desk("Settings"), "Best results", 1)
    assert "This would alter 1 finished season: Old." in words(app)
    assert control(app, "Save and publish").disabled
    use(use(app, "Finished seasons", control(app, "Finished").options[0]), "Save and publish")
    assert change_log(club)["kind"].to_list()[-2:] == ["close-season", "settings"]
    assert (table(cli, "--season", "Old"), table(cli)[ADA]) == (old, 100)


def test_a_race_starts_from_a_real_system_and_shows_its_points_and_table(desk, club, cli):
    app = use(use(desk("Races"), "Add a race"), "Start from", "Formula 1, 2010-2018")
    formula = control(app, "Points").value
    assert 'no name "plase"' in words(use(app, "Points", formula.replace("place", "plase")))
    use(use(app, "Points", formula), "Name", "Drivers")
    assert table_rows(app)[:2] == [["1", "25.0"], ["2", "18.0"]]
    assert table_rows(app, 1)[0] == ["1", ADA, "3", "43.0"]
    use(app, "Save and publish")
    assert table(cli, "--race", "Drivers")[ADA] == 25 + 0 + 18
    assert 'name = "Tour"  # the sponsor\'s' in club.settings.read_text()


def test_a_race_that_someone_else_has_changed_is_not_overwritten(club):
    [was] = club.rules().races
    edit(club, "clubs = 2", "clubs = 3")
    with pytest.raises(Refusal, match='Someone has changed "Tour"'):
        save(club, RaceEdit(was, None), alter=True)
