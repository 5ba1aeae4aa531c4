"""Names: the queue of open questions, and a sheet of known aliases."""

import streamlit as st

from dashboards.desk.memory import Desk
from dashboards.desk.questions import ask
from dashboards.desk.saves import write
from dashboards.ui.text import caption, notice, subheading
from ladder.wording import count
from pipelines.intake.sources import LARGEST_UPLOAD_MB
from pipelines.steps import name_review


def show(desk: Desk) -> None:
    _queue(desk)
    with st.expander("Load a sheet of aliases"):
        _aliases(desk)


def _queue(desk: Desk) -> None:
    questions = desk.records.questions
    if questions.is_empty():
        notice("No questions about names are open. Look-alike names in new results appear here.")
        return
    subheading(
        f"{count(questions.height, 'question')} about names",
        "Likeliest first. Answer those you can, then save. The rest stay as they are.",
    )
    answers = ask(questions, desk.verdicts, desk.key("queue"))

    def save() -> tuple[str, ...]:
        change = name_review.answer(desk.league, answers)
        desk.verdicts.clear()
        return change.lines

    # Held at the foot of the screen, so that no answer looks saved when it is not.
    if answers:
        with st.bottom, st.container(horizontal_alignment="center"):
            label = f"Save {count(len(answers), 'answer')} and publish"
            if st.button(label, key="desk-save-answers", type="primary"):
                write(desk, save)


def _aliases(desk: Desk) -> None:
    caption(
        "If you keep a list of other spellings, load it as a sheet with the columns “alias” and "
        "“player”. Each alias counts as that player, now and in results to come."
    )
    file = st.file_uploader(
        "Sheet of aliases", key=desk.key("aliases"), max_upload_size=LARGEST_UPLOAD_MB
    )
    if file is None:
        return

    def load() -> tuple[str, ...]:
        return name_review.import_aliases(desk.league, file.name, file.getvalue()).lines

    if st.button("Load the aliases", type="primary"):
        write(desk, load)
