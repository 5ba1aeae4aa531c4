"""`rejected/`: files that could not be loaded, each with its reason in a text file beside it."""

import glob
import itertools
import shutil
import time
from pathlib import Path

from pipelines.intake.sources import Source
from pipelines.league import League
from pipelines.league.file_names import readable
from pipelines.league.files import write_atomically

_REASON = ".reason.txt"
_LONGEST_STEM, _LONGEST_SUFFIX = 190, 10


def put(league: League, source: Source, reason: str) -> str:
    """Move a file in, overwriting nothing. Gives its name there."""
    target = free_name(league.rejected, Path(source.name))
    write_atomically(target.with_name(target.name + _REASON), reason + "\n")
    if source.path:
        shutil.move(source.path, target)
    else:
        write_atomically(target, source.content)
    return target.name


def reasons(league: League) -> dict[str, str]:
    """By each file's name."""
    paths = {it.name.removesuffix(_REASON): it for it in league.rejected.glob(f"*{_REASON}")}
    return {
        name: paths[name].read_text("utf-8", errors="replace").strip()
        for name in sorted(paths)
        if (league.rejected / name).is_file()
    }


def put_away(league: League, name: str) -> Path:
    """Keep a file that needs nobody any more, in `rejected/dismissed/`."""
    folder = league.rejected / "dismissed" / str(time.time_ns())
    folder.mkdir(parents=True)
    for file in (league.rejected / name, *league.rejected.glob(f"{glob.escape(name)}.reason.*")):
        file.rename(folder / file.name)
    return folder


def free_name(folder: Path, file: Path) -> Path:
    """As near to the file's name as can be, with room for a reason's ending after it."""
    stem = readable(file.stem).encode()[:_LONGEST_STEM].decode(errors="ignore")
    suffix = readable(file.suffix)[:_LONGEST_SUFFIX]
    names = (f"{stem}{f' ({n})' if n > 1 else ''}{suffix}" for n in itertools.count(1))
    return next(folder / name for name in names if not (folder / name).exists())
