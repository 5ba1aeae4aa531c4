from urllib.parse import parse_qsl, urlsplit

from ladder.rules.study import StudyRules
from ladder.tournament.catalogue import format_title
from pipelines.simulation.published import nightly_study, publish_study
from tests.dashboards.viewing import markup, open_view, table_rows, words


def publish(league, **settings):
    return publish_study(league, nightly_study(league, StudyRules(runs=40, **settings)))


def submit(app):
    next(button for button in app.button if button.label == "Compare formats").click().run()
    assert not app.exception
    return app


def test_the_published_study_is_shown_at_once_with_both_charts(league):
    findings = publish(league)
    app = open_view("formats")
    assert findings.advice[0] in words(app)
    for cells, row in zip(table_rows(app), findings.formats, strict=True):
        assert cells[0].startswith(f"{format_title(row.format)} {row.description}")
        assert cells[1].split()[0] == f"{row.loss:.2f}"
    assert len(app.get("vega_lite_chart")) == 2


def test_a_visitor_simulates_their_own_event_and_goes_back(league):
    publish(league)
    app = open_view("formats")
    for control, value in zip(app.number_input, (6, 2, 3), strict=True):
        control.set_value(value)
    assert "Your event 6 players, 2 rounds, tables of 3" in words(submit(app))
    next(button for button in app.button if "Back" in button.label).click().run()
    assert "This league's study 28 players" in words(app)


def test_a_simulated_event_can_be_started_with_nothing_retyped(league):
    app = open_view("formats")
    for control, value in zip(app.number_input, (6, 2, 3), strict=True):
        control.set_value(value)
    app.text_input[0].set_value("5, 2, 0")
    app.selectbox[2].set_value("Drawing lots")
    [link] = markup(submit(app)).xpath("//a[.='Start this event']/@href")
    given = dict(parse_qsl(urlsplit(link).query))
    assert f"Best format: {format_title(given.pop('format'))}, with" in words(app)
    assert given == {"rounds": "2", "size": "3", "ties": "lot", "points": "5, 2, 0"}


def test_with_no_study_the_page_says_so_and_an_impossible_event_is_explained(league):
    app = open_view("formats")
    assert "has not published a format study" in words(app)
    app.number_input[0].set_value(4)
    app.number_input[2].set_value(8)
    assert "4 players cannot fill a table of 8" in words(submit(app))


def test_the_name_of_a_leagues_own_format_stays_text(league):
    (league.root / "ours.toml").write_text('based_on = "swiss"\nname = "<b>![x](y)</b>"')
    publish(league, formats=("ours.toml",))
    assert table_rows(open_view("formats"))[0][0] == "<b>![x](y)</b>"
