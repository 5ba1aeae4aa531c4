"""Opening the database only if it is the one that the published ladder came from."""

from collections.abc import Iterator
from contextlib import contextmanager

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Remedy
from pipelines.league import League
from pipelines.warehouse.archive import newest_good_backup
from pipelines.warehouse.database import Connection
from pipelines.warehouse.inspection import is_readable, read_everything
from pipelines.warehouse.schema import open_database
from pipelines.warehouse.seal import break_in_log, last_published_change


class DamagedDatabase(Refusal):
    """The database is missing, unreadable, or not the one that was last published."""


@contextmanager
def sound_database(league: League, *, write: bool) -> Iterator[Connection]:
    """Nothing is written to a database until all of it has been read. Hold the league's lock."""
    if not league.database.exists() and last_published_change(league):
        raise _damaged(league, "is missing")
    try:
        with open_database(league.database, read_only=not write) as connection:
            if fault := break_in_log(league, connection):
                raise _damaged(league, fault)
            if write:
                read_everything(connection)
            yield connection
    except Exception as error:
        if _may_be_damage(error) and league.database.exists() and not is_readable(league.database):
            raise _damaged(league, "is damaged") from error
        raise


def way_to_restore(league: League) -> Remedy:
    backup = newest_good_backup(league)
    return (
        remedies.restore_from(str(backup), backup.name, str(league.root))
        if backup
        else remedies.RESTORE_BACKUP
    )


def _may_be_damage(error: Exception) -> bool:
    """A bad block can surface as any library's error. A file that is in use is no damage."""
    if isinstance(error, Refusal):
        return error.remedy == remedies.RESTORE_BACKUP and not isinstance(error, DamagedDatabase)
    return not isinstance(error, OSError)


def _damaged(league: League, fault: str) -> DamagedDatabase:
    return DamagedDatabase(
        f"{league.database} {fault}. The published ladder stands, and nothing was changed.\n",
        way_to_restore(league),
        "\n",
        remedies.ACCEPT_LOSS,
    )
