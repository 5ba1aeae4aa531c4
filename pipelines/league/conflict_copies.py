"""The second copy that a sync tool leaves of a file, which keeps whatever names the file had."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_MARK = re.compile(
    r"""(
        \ \([^()/]*(?i:conflict|konflikt|conflit)[^()/]*\)  # Dropbox, Nextcloud, Seafile
      | [._]sync-conflict-[\w-]+ | _conflict-[\w-]+         # Syncthing, ownCloud
      | _[^/.]+_Conflict                                    # Synology
      | \ \(\d{1,2}\) | \ \d                                # Google Drive, iCloud
      | -(DESKTOP|LAPTOP)-[\w-]+ | -[^/.]*MacBook[^/.]*     # OneDrive adds the computer's name
    )(?=(\.\w+)?(/|$))""",
    re.VERBOSE,
)


def remove_conflict_copies(folder: Path, is_ours: Callable[[str], bool]) -> int:
    """Those of the files that `is_ours` knows by their path in the folder. Gives how many."""
    removed = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
        inside = parent[len(str(folder)) + 1 :].replace(os.sep, "/")
        for path in (f"{inside}/{name}".lstrip("/") for name in names):
            if (original := _MARK.sub("", path)) != path and is_ours(original):
                (folder / path).unlink()
                removed += 1
                with suppress(OSError):  # It stops at the first folder that holds something.
                    for emptied in Path(path).parents[:-1]:
                        (folder / emptied).rmdir()
    return removed
