"""Writing a race's rules, with what each place would earn and the table that would follow."""

from typing import Any

import streamlit as st

from dashboards.desk.memory import Desk
from dashboards.desk.setting_controls import control
from dashboards.desk.settings_preview import league_state, offer, previewed
from dashboards.ui.tables import show_table
from dashboards.ui.text import bullets, caption, notice, subheading
from ladder.formulas.vocabulary import FUNCTIONS, NAMES, RECORD
from ladder.races.made_up_event import MadeUpEvent, place_points
from ladder.races.race import Race
from ladder.races.systems import SYSTEMS
from ladder.rules.races import RaceRules
from pipelines.desk.setting_fields import fields_of
from pipelines.desk.settings import RaceEdit, RaceTrial, try_race
from pipelines.site.tables import Column

_OWN = "A formula of my own"
_BLANK = {"name": "", "points": "100 * (players - place + 1) / players"}
_MAIN = ("name", "points", "best_results", "qualifying_places")
_ROWS_SHOWN = 20
_LARGEST_TRIAL = 2000
_POINTS = Column("points", "Points", "{:.1f}".format, strong=True)


def show(desk: Desk, was: RaceRules | None) -> None:
    subheading(f"Edit {was.name}" if was else "Add a race")
    start, key = was.model_dump() if was else _BLANK, desk.key("race-form")
    if was is None:
        chosen = st.selectbox("Start from", [_OWN, *SYSTEMS], key=f"{key}-system")
        if system := SYSTEMS.get(chosen):
            caption(system.about)
            start = {"name": chosen, **system.settings}
        key += chosen
    edit = RaceEdit(was, _form(RaceRules.model_construct(**start).model_dump(), key))
    if not edit.settings or not edit.settings["name"]:
        notice("Give the race a name to see what it would do.")
        return
    after = previewed(desk, edit).after
    rules = after.rules.races[edit.position(league_state(desk).rules)]
    trial = desk.kept("race trial", edit, lambda: try_race(after, rules))
    _places(Race(rules.name, trial.season, after.as_of, rules), desk.key("race-event"))
    _table(trial)
    offer(desk, edit)


def _form(values: dict[str, Any], key: str) -> dict[str, Any]:
    main = st.container()
    with st.expander("What a formula can use"):
        bullets(f"{name}: {about.meaning}" for name, about in NAMES.items())
        caption('Numbers, "text", + - * / ^, and the comparisons = <> < <= > >=.')
        caption(", ".join(function.usage for function in FUNCTIONS.values()))
    more = st.expander("Tiers, teams, invitations and more")
    typed = {}
    for field in fields_of(RaceRules):
        with main if field.key in _MAIN else more:
            typed[field] = control(field, values[field.key], f"{key}-{field.key}")
    return {field.key: field.read(value) for field, value in typed.items()}


def _places(race: Race, key: str) -> None:
    subheading("What each place would earn")
    given: dict[str, Any] = {}
    with st.container(horizontal=True):
        given["players"] = st.number_input("Players", 1, _LARGEST_TRIAL, 16, key=f"{key}-players")
        given["rounds"] = st.number_input("Rounds", 1, 100, 5, key=f"{key}-rounds")
        if race.minds_tiers:
            first = next(iter(race.rules.tiers), "")
            given["tier"] = st.text_input("Tier", first, key=f"{key}-tier-{first}")
        starts = {"weight": 1.0, "field_strength": 1000.0, **dict.fromkeys(RECORD, 0.0)}
        for name in (name for name in starts if name in race.uses):
            label = name.replace("_", " ").capitalize()
            given[name] = st.number_input(
                label, value=starts[name], step=1.0, format="%g", key=f"{key}-{name}"
            )
    points = place_points(race, MadeUpEvent(**given))
    if points.is_empty():
        notice("The race would not take such an event, because of its size or its tier.")
        return
    show_table(points, [Column("place", "Place", narrow=True), _POINTS], key=f"{key}-{len(points)}")
    if points["points"].has_nulls():
        caption("Where there is a dash, the formula gives no number, and the result earns nothing.")


def _table(trial: RaceTrial) -> None:
    subheading("The table", trial.season.name)
    for doubt in trial.doubts:
        notice(doubt, "warning")
    if trial.table.is_empty():
        caption("No stored result would earn points by these rules.")
        return
    columns = [
        Column("rank", "#"),
        Column("player", "Player", below=lambda racer: "qualifies" if racer["qualified"] else ""),
        Column("events", "Results"),
        _POINTS,
    ]
    show_table(trial.table.head(_ROWS_SHOWN), columns)
    if trial.table.height > _ROWS_SHOWN:
        caption(f"The first {_ROWS_SHOWN} of {trial.table.height:,} players.")
