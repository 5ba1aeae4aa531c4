"""The one path from inputs to a published ladder. Flows, commands and the desk all take it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from ladder.rating.models import MODELS
from ladder.wording import count
from pipelines.intake.file_reading import read_files
from pipelines.intake.filing import clear_inbox, set_aside_faulty_events
from pipelines.intake.inbox import ready_files, signature
from pipelines.intake.storage import Terms, store_files
from pipelines.intake.submission import Submission, accepted, submissions
from pipelines.league import League
from pipelines.league.failed_runs import reporting_failure
from pipelines.league.files import locked, sweep_partial_files
from pipelines.league.progress import tell_progress
from pipelines.league.race_doubts import keep_race_doubts
from pipelines.league.run_log import record_run
from pipelines.league.settings import NewerFormat
from pipelines.publish.edition import build_edition
from pipelines.publish.hidden_names import keep_mask
from pipelines.publish.races import LeagueRaces
from pipelines.publish.state import LeagueState
from pipelines.publish.writer import publish_edition
from pipelines.quality.gates import check_ladders
from pipelines.quality.validation import start_loading
from pipelines.readers import ReadOptions
from pipelines.site.ladder_page import render_page
from pipelines.snapshot import open_snapshot
from pipelines.snapshot.contents import Edition
from pipelines.snapshot.reader import public_rules
from pipelines.steps.announcements import post_announcements, queue_announcements
from pipelines.steps.attention import telling_of_files_set_aside
from pipelines.steps.checks import check_files
from pipelines.steps.report import Report
from pipelines.steps.run_kind import RUN, RunKind
from pipelines.steps.safeguards import refuse_wrong_clock, seal_publication
from pipelines.steps.settings_log import note_hand_edit, remember_applied, unlogged_edit
from pipelines.steps.site import refresh_site
from pipelines.warehouse import open_warehouse

Step = Callable[[], None]

_INBOX = "the inbox"  # in the log, as the author of what came through it
# A load this large takes long enough to say how it is getting on.
_MANY_FILES, _MANY_BYTES = 50, 5_000_000


class Update:
    """One pass through the steps. Any of them can be tried again after a passing fault."""

    def __init__(
        self,
        league: League,
        kind: RunKind,
        files: Sequence[Path | Submission] = (),
        options: ReadOptions | None = None,
        *,
        replace: bool = False,
        keep_copies: bool = False,
        foreseen: LeagueState | None = None,
    ) -> None:
        """`foreseen` is the league as a preview showed that it would be."""
        self.league = league
        self.kind = kind
        self.report = Report(submissions(files))
        self._options = options or ReadOptions()
        self._terms = Terms(replace, keep_copies, doubts_wait=kind.takes_inbox)
        self._foreseen = foreseen
        self._long = False
        self._state: LeagueState
        self._players: int
        self._edition: Edition

    def perform(self, call: Callable[[Step], None] = lambda step: step()) -> Report:
        """Take every step, through `call`, as the league's only writer."""
        start_loading(self.league)
        with locked(self.league.root), reporting_failure(self.league, self.kind.name) as run:
            with telling_of_files_set_aside(self.league):
                for step in (self.read, self.validate, self.store):
                    call(step)
            if self._worth_publishing():
                record_run(self.league, run)
                for step in (self.match_names, self.rate, self.check_output, self.publish):
                    call(step)
                outcome = replace(
                    run, summary=self.report.published, questions=self.report.questions
                )
                record_run(self.league, replace(outcome, outcome="ok"))
        if self.report.published:
            self.report.afterwards += refresh_site(self.league)
            self.report.afterwards += post_announcements(self.league)  # They link to the site.
        return self.report

    def read(self) -> None:
        self.league.rules()  # Bad settings and newer formats are refused before anything moves.
        if self.kind.takes_inbox:
            ready = ready_files(self.league, unattended=self.kind.unattended)
            self.report.files = [Submission(path, author=_INBOX) for path in ready]
        self._long = _is_long(self.report.files)
        self._tell(f"Reading {count(len(self.report.files), 'file')}...")
        read_files(self.league, self.report.files, self._options)

    def validate(self) -> None:
        self._tell("Checking the standings...")
        check_files(self.league, self.report.files)

    def store(self) -> None:
        self._tell("Storing...")
        files = self.report.files
        if not self.kind.restores and (self.kind.takes_inbox or not files or accepted(files)):
            self.report.notes += note_hand_edit(self.league)
        store_files(self.league, files, self._terms, remember_columns=bool(self._options.columns))
        set_aside_faulty_events(self.league, files)
        if self.kind.takes_inbox:
            clear_inbox(self.league, files)

    def match_names(self) -> None:
        self._tell("Matching names...")
        self._state = LeagueState.load(self.league)
        if self._foreseen:
            self._state.take_ratings_of(self._foreseen)
        self._players = self._state.identities.players.height

    def rate(self) -> None:
        self._tell(f"Rating {count(self._state.standings.height, 'result')}...")
        self._edition = build_edition(self._state)
        self.report.questions = self._state.questions().height

    def check_output(self) -> None:
        ladders = {model: self._edition[f"ladder_{model}"] for model in MODELS}
        rated_results = int(self._state.events.filter("rated")["players"].sum())
        if problems := check_ladders(ladders, rated_results, self.league):
            refuse_wrong_clock(self._state)
            raise Refusal(
                f"The new ladder failed its checks, so the old one was kept: {'; '.join(problems)}."
                "\nLook at the last change to ladder.toml. ",
                remedies.SEE_LOG,
            )

    def publish(self) -> None:
        self._tell("Publishing...")
        league, state = self.league, self._state
        sweep_partial_files(league.root, league.published, league.originals, league.cache)
        keep_mask(state)
        ladder = self._edition[f"ladder_{state.rules.ranking.headline}"]
        page = render_page(ladder, state.rules, state.as_of)
        queue_announcements(league, self._edition["events"])
        self.report.notes += publish_edition(league, self._edition, ladder, page)
        self.report.notes += seal_publication(state)
        self.report.notes += keep_race_doubts(league, LeagueRaces(state).doubts())
        remember_applied(league, state.rules)
        active = int(ladder["active"].sum())
        self.report.published = (
            f"Published the ladder as of {state.as_of}: {count(active, 'active player')} "
            f"of {self._players:,}, from {count(state.events.height, 'event')}."
        )

    def _tell(self, line: str) -> None:
        if self._long:
            tell_progress(line)

    def _worth_publishing(self) -> bool:
        files = self.report.files
        if self.kind.takes_inbox or self.kind.restores or any(file.stored for file in files):
            return True
        return not (files and len(self.report.refused) == len(files)) and is_behind(self.league)


def _is_long(files: Sequence[Submission]) -> bool:
    stamps = (signature(file.source) for file in files if isinstance(file.source, Path))
    return len(files) >= _MANY_FILES or sum(size for size, _ in filter(None, stamps)) >= _MANY_BYTES


def refuse_if_changed_since(league: League, revision: int) -> None:
    """What a preview showed holds only until the next change. Hold the league's lock."""
    with open_warehouse(league) as warehouse:
        if warehouse.revision() != revision:
            raise Refusal(
                "The league changed while you were looking. Check the preview, and publish again. "
                "Nothing was changed."
            )


def is_behind(league: League) -> bool:
    """Whether a stored change or a setting has yet to be published, as after a crash."""
    with open_warehouse(league) as warehouse:
        revision = warehouse.revision()
    if published_revision(league) != revision:
        return True
    changed = open_snapshot(league).rules != public_rules(league.rules())
    return changed or bool(unlogged_edit(league))


def run_directly(league: League) -> Report:
    """Take the inbox and publish, without Prefect."""
    return Update(league, RUN).perform()


def published_revision(league: League) -> int | None:
    try:
        return open_snapshot(league).revision if league.snapshot.is_file() else None
    except NewerFormat:
        raise
    except Refusal:  # An unreadable snapshot is mended by publishing.
        return None
