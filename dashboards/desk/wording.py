"""The steps' messages, pointing at the desk's controls where they would name a command or flag."""

import re

READING = "Change how it is read"
ROLE_LABELS = {
    "player": "Player",
    "place": "Place",
    "points": "Points",
    "faction": "Faction",
    "club": "Club",
    "id": "Player id",
    "given": "Given name",
    "surname": "Surname",
    "cut": "Top-cut place",
    "record": "Win-loss record",
    "status": "Dropped or disqualified",
    "division": "Division",
    "event": "Event name",
    "date": "Date",
    "rounds": "Rounds",
    "region": "Region",
}
DETAIL_LABELS = {"event": "Event name", "date": "Date", "rounds": "Rounds", "region": "Region"}
KEEP_COPY = "It is a separate event"

# The first that matches is used, so whole phrases come before the flags and commands in them.
# With None, the control is named after what was matched.
_REWORDINGS = {
    r" ?--sheet chooses another\.": f" Choose another under “{READING}”.",
    r"--region says where": "“Region” says where",
    r"--event and --date describe one": "the name and date on this page describe one",
    r"Leave those flags out": "Clear those two boxes",
    r"If they are one event, remove one\.": "If they are one event, keep only one of them.",
    r"use --keep-copies": f"tick “{KEEP_COPY}”",
    r"load it with `ladder ingest --replace` or on the desk": "confirm it under “Add results”",
    r"say so with --column id=HEADER": f"choose it as “Player id” under “{READING}”",
    r"--column id= ignores": f"Setting “Player id” to “None” under “{READING}” ignores",
    r"give --player-column": f"choose the “Player” column under “{READING}”",
    r"give --event": "type it under “Event name”",
    r"give --date(?!-)": "type it under “Date”",
    r"give --rounds": "type it under “Rounds”",
    r"with --(?:(?:place|player)-)?column\b[^\n]*": f"under “{READING}”.",
    r"(?:Choose one with|Say which with|Give|Leave out) --(?:sheet|division|date-order)[^\n]*": (
        f"Choose under “{READING}”."
    ),
    r"\n[\d,]+ questions? about names: `ladder names review`\.": "",  # The page's top says so.
    r"`ladder show --all` lists them\.": "Search under “Players”.",
    r"`ladder names (?:merge|distinct|split|rename|hide|unhide)`": None,
    r"`ladder names review`": "“Names”",
    r"`ladder (?:log|undo)`": "“Changes”",
    r"`ladder (?:run|status)`": "“Recompute now” under “Status”",
    r"`ladder remove`": "“Withdraw an event”",
    r"`ladder ingest[^`\n]*`": "“Add results”",
    r"--(?:event|date|rounds|region)\b(?!-)": None,
    r"--(?:sheet|division|date-order|(?:place-|player-)?column)\b": f"“{READING}”",
}
# Quoted text is somebody's name, and is matched only so that it is passed over.
_PATTERN = re.compile("|".join(f"({pattern})" for pattern in (r'"[^"\n]*"', *_REWORDINGS)))
_REPLACEMENTS = list(_REWORDINGS.values())


def for_the_desk(message: str) -> str:
    return _PATTERN.sub(_reworded, message)


def _reworded(match: re.Match[str]) -> str:
    text, group = match[0], match.lastindex or 1
    if group == 1:
        return text
    if (replacement := _REPLACEMENTS[group - 2]) is not None:
        return replacement
    if text.startswith("--"):
        return f"“{DETAIL_LABELS[text[2:]]}”"
    action = text.strip("`").split()[-1].replace("distinct", "split")
    return f"“{action.capitalize()}” under “Players”"
