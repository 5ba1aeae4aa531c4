"""A league is a folder: this module knows what lives where."""

import secrets
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from ladder import remedies
from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.league.files import write_atomically
from pipelines.league.git_ignore import ignore_private_files
from pipelines.league.settings import render_rules
from pipelines.league.settings_copy import way_back, whole_rules


@dataclass(frozen=True)
class League:
    root: Path

    @classmethod
    def open(cls, root: Path | str) -> "League":
        """The league in a folder, or a refusal if there is none."""
        league = cls(Path(root).expanduser().resolve())
        if not league.settings.is_file() and league.database.exists():
            advice = way_back(league.settings_copy) or "\nTake it from a backup: a zip archive."
            raise Refusal(f"{league.settings} is missing.{advice}")
        if not league.settings.is_file():
            raise Refusal(
                f"{league.root} is not a league: it has no ladder.toml.\n", remedies.NAME_LEAGUE
            )
        return league

    @classmethod
    def create(cls, root: Path | str, rules: Rules | None = None) -> "League":
        """Make an empty league. Never overwrites one."""
        league = cls(Path(root).expanduser().resolve())
        if league.settings.exists():
            raise Refusal(f"{league.root} is a league already. Nothing was changed.")
        league.make_folders()
        ignore_private_files(league.root)
        if not league.id_key.exists():
            write_atomically(league.id_key, secrets.token_hex(16) + "\n")
        write_atomically(league.settings, render_rules((rules or Rules()).for_new_league()))
        return league

    def make_folders(self) -> None:
        for folder in (self.inbox, self.originals, self.rejected, self.published):
            folder.mkdir(parents=True, exist_ok=True)

    def rules(self) -> Rules:
        return whole_rules(self.settings, self.settings_copy)

    @property
    def settings(self) -> Path:
        return self.root / "ladder.toml"

    @property
    def database(self) -> Path:
        return self.root / "league.duckdb"

    @property
    def journal(self) -> Path:
        """What DuckDB has committed but not yet moved into the database, as after a crash."""
        return self.root / "league.duckdb.wal"

    @property
    def seal(self) -> Path:
        return self.root / "last-published.json"

    @property
    def settings_copy(self) -> Path:
        return self.cache / "last-published.toml"

    @property
    def organizers(self) -> Path:
        return self.root / "organizers.json"

    @property
    def organizers_copy(self) -> Path:
        return self.cache / "organizers" / "last-saved.json"

    @property
    def waiting(self) -> Path:
        """Files that wait for a person to say what they are."""
        return self.root / "waiting"

    @property
    def id_key(self) -> Path:
        """The secret behind player ids. A league rebuilt around it keeps its players' links."""
        return self.root / "player-ids.key"

    @property
    def run_log(self) -> Path:
        return self.root / "runs.json"

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def originals(self) -> Path:
        return self.root / "originals"

    @property
    def rejected(self) -> Path:
        return self.root / "rejected"

    @property
    def published(self) -> Path:
        return self.root / "published"

    @property
    def snapshot(self) -> Path:
        return self.published / "snapshot.duckdb"

    @property
    def events(self) -> Path:
        """Event folders that organizers run from the dashboard."""
        return self.root / "events"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def cache(self) -> Path:
        """Private files that only save time. Any of them may be deleted."""
        return self.root / ".cache"


def today(rules: Rules) -> date:
    """The date in the league's time zone."""
    return datetime.now(ZoneInfo(rules.league.time_zone)).date()
