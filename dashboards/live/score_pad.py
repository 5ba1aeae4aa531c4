"""What the score form keeps between one run of the page and the next."""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from dashboards.access import check_staff
from dashboards.cookies import cookie, set_cookie
from ladder.errors import Refusal
from ladder.messages import for_page
from pipelines.league import League
from pipelines.league.failed_runs import explain
from pipelines.live.hosted import change_event
from pipelines.live.score_sheet import ScoreSheet

_DAYS_KEPT = 2


@dataclass
class ScorePad:
    """One tab's typing for one event. The browser keeps a copy, against a reload or a restart."""

    league: League
    code: str
    sheet: ScoreSheet
    save_wanted: bool = False
    failure: str = ""  # why the last save stored nothing
    whole_page: bool = True  # whether this run draws the page, or only the form
    _was_used: bool = False
    _boxes: dict[Hashable, tuple[str, object]] = field(default_factory=dict)

    def box_key(self, box: Hashable, value: object) -> str:
        """A widget's key, which is new whenever the page changes what the widget holds.

        A late message from the browser about the old widget is then not taken for typing.
        """
        if box not in self._boxes or self._boxes[box][1] != value:
            self._boxes[box] = f"score-{secrets.token_hex(6)}", value
        return self._boxes[box][0]

    def note_typing(self, box: Hashable, key: str, value: object) -> None:
        self._boxes[box] = key, value

    def ask_to_save(self) -> None:
        self.save_wanted = True

    def save_if_wanted(self) -> None:
        """Before the page reads the event, so that it shows what the save left."""
        if not self.save_wanted:
            return
        self.save_wanted, self.failure = False, ""
        try:
            self.sheet.save(partial(change_event, self.league, self.code, check_staff(self.league)))
        except Refusal as refusal:
            self.failure = for_page(refusal.message)
        except OSError as error:
            self.failure = f"Nothing was stored, and what you typed is kept. {explain(error)}"

    def keep_in_browser(self) -> None:
        # A tab in which nothing was typed must leave another tab's copy alone.
        self._was_used = self._was_used or bool(self.sheet.typed)
        if self._was_used:
            days = _DAYS_KEPT if self.sheet.typed else 0
            set_cookie(self.league, self.sheet.packed(), f"_scores_{self.code}", days)


def open_pad(league: League, code: str) -> ScorePad:
    name = f"live.pad-{code}"
    if name not in st.session_state:
        sheet = ScoreSheet.unpacked(cookie(league, f"_scores_{code}") or "")
        st.session_state[name] = ScorePad(league, code, sheet, _was_used=bool(sheet.typed))
    pad: ScorePad = st.session_state[name]
    return pad
