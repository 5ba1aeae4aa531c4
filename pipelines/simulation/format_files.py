"""Formats that organizers define in TOML."""

from pathlib import Path
from typing import Any

from ladder.errors import Refusal
from ladder.tournament.catalogue import FORMATS, format_named
from ladder.tournament.formats import Format
from pipelines.league.settings import checked, read_toml, toml_in

FORMAT_VERSION = 1


def find_format(name_or_path: str, folder: Path = Path()) -> Format:
    """A built-in format by its name, or one from a TOML file, relative to `folder`."""
    if name_or_path.lower().endswith(".toml"):
        return read_format(folder / Path(name_or_path).expanduser())
    return format_named(name_or_path)


def read_format(path: Path) -> Format:
    return _format_of(read_toml(path, known=FORMAT_VERSION), path)


def format_in(name: Path, content: bytes) -> Format:
    """The same from an uploaded file's bytes."""
    return _format_of(toml_in(name, content, known=FORMAT_VERSION), name)


def _format_of(given: dict[str, Any], path: Path) -> Format:
    inherited = {}
    if "based_on" in given:
        try:
            inherited = format_named(str(given.pop("based_on"))).model_dump(exclude={"description"})
        except Refusal as unknown:
            raise Refusal(f"{path}, based_on: ", unknown.message) from None
    if isinstance(given.get("seating"), str):
        given["seating"] = [given["seating"]]
    format = checked(Format, inherited | {"name": path.stem} | given, path)
    if format.name in FORMATS:
        raise Refusal(
            f"{path}: {format.name} is the name of a built-in format. "
            f'Give yours another, such as name = "our-{format.name}".'
        )
    return format
