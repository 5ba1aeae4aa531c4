"""The settings last published, kept to tell a damaged `ladder.toml` from an edited one."""

from contextlib import suppress
from pathlib import Path

from ladder.errors import Refusal
from ladder.rules import Rules
from pipelines.league.settings import NewerFormat, load_rules


def whole_rules(settings: Path, copy: Path) -> Rules:
    """The rules in a file that is neither empty nor cut short. Those would read as the defaults."""
    try:
        rules = load_rules(settings)
        text = settings.read_text("utf-8-sig")
        if all(line.strip()[:1] in ("", "#") for line in text.splitlines()):
            raise Refusal(f"{settings} is empty: it has no settings in it.")
        if _ends_mid_line(text, _text_of(copy)):
            raise Refusal(
                f"{settings} looks cut short. If it is as you meant, end it with a line break."
            )
    except NewerFormat:
        raise
    except Refusal as refusal:
        raise Refusal(refusal.message, way_back(copy)) from None
    return rules


def way_back(copy: Path) -> str:
    if not _text_of(copy):
        return ""
    return f"\nTo go back to the settings that were last published, copy {copy} to ladder.toml."


def _ends_mid_line(text: str, whole: str) -> bool:
    return whole.startswith(text) and text[-1] != "\n" and whole[len(text) :][:1] not in ("", "\n")


def _text_of(copy: Path) -> str:
    with suppress(OSError, ValueError):
        return copy.read_text("utf-8-sig")
    return ""
