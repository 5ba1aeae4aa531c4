"""Taking a round's scores, while other organizers may be taking them too.

The form is a fragment, so typing redraws it from the same event: no box changes under a finger,
and each typed score is noted against what the page really showed.
"""

import streamlit as st
from markupsafe import Markup

from dashboards.live.actions import EventPage
from dashboards.live.score_pad import ScorePad
from dashboards.ui.text import caption, notice, paragraph
from ladder.live.event import Event
from ladder.live.merge import Clash
from ladder.wording import count, listing
from pipelines.live.score_sheet import described
from pipelines.site.text import badge

_TABLES_AT_ONCE = 16


@st.fragment
def score_form(page: EventPage, pad: ScorePad, round_no: int | None) -> None:
    if pad.save_wanted:
        st.rerun()
    with st.container():
        if round_no is not None:
            _boxes(page.event, pad, round_no)
    if round_no is not None or pad.sheet.typed:
        correcting = round_no is not None and page.event.round(round_no).complete
        st.button(
            "Save corrections" if correcting else "Save scores",
            type="secondary" if correcting else "primary",
            key=f"save-{page.code}",
            on_click=pad.ask_to_save,
        )
    with st.container(key="score-outcome"):
        _outcome(page, pad)
        pad.keep_in_browser()
    pad.whole_page = False


def _boxes(event: Event, pad: ScorePad, round_no: int) -> None:
    round = event.round(round_no)
    first = _first_table_shown(len(round.tables))
    tables = round.tables[first : first + _TABLES_AT_ONCE]
    with st.container(horizontal=True):
        for table_no, table in enumerate(tables, first + 1):
            with st.container(border=True, width=455, gap="xsmall"):
                paragraph(Markup("<b>Table {}</b>").format(table_no))
                for number, side in enumerate(event.sides(table), 1):
                    label = f"Table {table_no}, {'team' if event.in_teams else 'seat'} {number}"
                    _score_box(event, pad, round_no, side, label)
    _no_shows(event, pad, round_no, [name for table in tables for name in table])
    caption("Higher is better, and equal scores tie. You can save one table at a time.")


def _score_box(
    event: Event, pad: ScorePad, round_no: int, side: tuple[str, ...], label: str
) -> None:
    """One box for a player, or at Whist for a team."""
    marks = {name: pad.sheet.mark(event, round_no, name) for name in side}
    shared = pad.sheet.side_mark(event, round_no, side[0])
    score = None if isinstance(shared, str) else shared
    box = round_no, label, side
    key = pad.box_key(box, score)

    def typed() -> None:
        value = st.session_state[key]
        pad.note_typing(box, key, value)
        now = {name: pad.sheet.mark(event, round_no, name) for name in side}
        came = [name for name in side if now[name] != "no-show"]
        for name in came if came or value is None else side:
            pad.sheet.enter(event, round_no, name, "blank" if value is None else value)

    # Given as the widget's default, a score would come back whenever its box was emptied.
    if score is not None and (pad.whole_page or key not in st.session_state):
        st.session_state[key] = score
    with st.container(horizontal=True, vertical_alignment="center"):
        power = event.round(round_no).powers.get(side[0])
        paragraph(Markup("{} {}").format(" & ".join(side), badge(power) if power else ""))
        st.number_input(
            label,
            value=None,
            step=1.0,
            format="%.12g",
            placeholder="No-show" if set(marks.values()) == {"no-show"} else "Score",
            label_visibility="collapsed",
            width=120,
            key=key,
            on_change=typed,
        )


def _no_shows(event: Event, pad: ScorePad, round_no: int, names: list[str]) -> None:
    absent = [name for name in names if pad.sheet.mark(event, round_no, name) == "no-show"]
    box = round_no, tuple(names)
    key = pad.box_key(box, set(absent))

    def chosen() -> None:
        now = set(st.session_state[key])
        pad.note_typing(box, key, now)
        for name in sorted(now - set(absent)):
            pad.sheet.enter(event, round_no, name, "no-show")
        for name in sorted(set(absent) - now):
            if pad.sheet.mark(event, round_no, name) == "no-show":
                pad.sheet.enter(event, round_no, name, pad.sheet.side_mark(event, round_no, name))

    st.multiselect(
        "Did not come", names, absent, placeholder="Everyone came", key=key, on_change=chosen
    )


def _outcome(page: EventPage, pad: ScorePad) -> None:
    sheet = pad.sheet
    if pad.failure:
        notice(pad.failure, "error")
    if sheet.receipt:
        notice(sheet.receipt, "success")
    for clashes in sheet.clashes_by_table():
        _clashes(page.event, pad, clashes)
    if waiting := [score for seat, score in sheet.typed.items() if seat not in sheet.clashes]:
        rounds = listing(f"round {n}" for n in sorted({score.round_no for score in waiting}))
        caption(f"Typed and not yet stored: {count(len(waiting), 'entry', 'entries')} in {rounds}.")
    elif sheet.clashes:
        caption("Everything else that you typed is stored.")


def _clashes(event: Event, pad: ScorePad, clashes: list[Clash]) -> None:
    lines = [f"{described(clash.score, event)}, but {clash.reason}." for clash in clashes]
    notice("\n".join(["Not stored:", *lines]), "warning")
    key = f"clash-{clashes[0].score.round_no}-{clashes[0].score.table_no}"

    def insist() -> None:
        pad.sheet.insist(clashes)
        pad.ask_to_save()

    with st.container(horizontal=True):
        if any(clash.insisted for clash in clashes):
            st.button("Use mine", key=f"{key}-mine", on_click=insist)
        scores = [clash.score for clash in clashes]
        st.button("Discard mine", key=f"{key}-theirs", on_click=pad.sheet.let_go, args=(scores,))


def _first_table_shown(tables: int) -> int:
    if tables <= _TABLES_AT_ONCE:
        return 0
    return st.selectbox(
        "Tables",
        range(0, tables, _TABLES_AT_ONCE),
        format_func=lambda first: f"{first + 1} to {min(first + _TABLES_AT_ONCE, tables)}",
        width=200,
    )
