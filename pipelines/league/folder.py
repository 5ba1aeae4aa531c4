"""A league is a folder: opening one and making one. `layout` says what lives where."""

import secrets
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from ladder import remedies
from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.league.files import write_atomically
from pipelines.league.git_ignore import ignore_private_files
from pipelines.league.home import settle_here
from pipelines.league.layout import Layout
from pipelines.league.recovery import move_copies_out_of_cache
from pipelines.league.settings import render_rules
from pipelines.league.settings_copy import way_back, whole_rules


class League(Layout):
    @classmethod
    def open(cls, root: Path | str) -> "League":
        """The league in a folder, or a refusal if there is none."""
        league = cls(Path(root).expanduser().resolve())
        move_copies_out_of_cache(league)
        if not league.settings.is_file() and league.database.exists():
            advice = way_back(league.settings_copy) or "\nTake it from a backup: a zip archive."
            raise Refusal(f"{league.settings} is missing.{advice}")
        if not league.settings.is_file():
            raise Refusal(
                f"{league.root} is not a league: it has no ladder.toml.\n", remedies.NAME_LEAGUE
            )
        if not league.home.exists():
            league.bring_up_to_date()
        return league

    @classmethod
    def create(cls, root: Path | str, rules: Rules | None = None) -> "League":
        """Make an empty league. Never overwrites one."""
        league = cls(Path(root).expanduser().resolve())
        if league.settings.exists():
            raise Refusal(f"{league.root} is a league already. Nothing was changed.")
        league.make_folders()
        ignore_private_files(league.root)
        settle_here(league)
        if not league.id_key.exists():
            write_atomically(league.id_key, secrets.token_hex(16) + "\n")
        write_atomically(league.settings, render_rules((rules or Rules()).for_new_league()))
        return league

    def bring_up_to_date(self) -> None:
        """A league of format 2 noted no place, and is taken to be where it has always been."""
        with suppress(OSError, Refusal):
            self.rules()  # One from a newer version is left untouched.
            ignore_private_files(self.root)
            settle_here(self)

    def make_folders(self) -> None:
        for folder in (self.inbox, self.originals, self.rejected, self.published):
            folder.mkdir(parents=True, exist_ok=True)

    def rules(self) -> Rules:
        return whole_rules(self.settings, self.settings_copy)


def today(rules: Rules) -> date:
    """The date in the league's time zone."""
    return datetime.now(ZoneInfo(rules.league.time_zone)).date()
