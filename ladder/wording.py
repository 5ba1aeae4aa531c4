"""Small pieces of English that messages and pages share."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str | None = None) -> str:
    """'1 event', '1,200 events'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """'1st', '12th', '23rd'."""
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def listing(items: Iterable[object], limit: int = 8) -> str:
    """'5, 9 and 12', or '1, 2 and 40 more' past the limit."""
    words = [str(item) for item in items]
    if len(words) > limit:
        words = [*words[:limit], f"{len(words) - limit:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def row_list(numbers: Iterable[int]) -> str:
    """'row 5', 'rows 5 and 12'."""
    ordered = sorted(set(numbers))
    return f"{'row' if len(ordered) == 1 else 'rows'} {listing(ordered)}"


def quote(text: object) -> str:
    """A cell in quotation marks, short enough for a message."""
    shown = str(text)
    return f'"{shown if len(shown) <= 60 else shown[:57] + "..."}"'
