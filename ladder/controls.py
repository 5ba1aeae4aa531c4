"""What the desk calls the controls that remedies point to."""

KEEP_COPY = "It is a separate event"
GOOD_EVENTS = "Load the good events now"
READING = "Change how it is read"
TEAMS = "Played in teams or pairs"
NO_COLUMN = "None"
QUESTION_LABELS = {"sheet": "Sheet", "division": "Division to rate", "date_order": "Order of dates"}
# Where a role's or a detail's own name would not do as a label.
_LABELS = {
    "id": "Player id",
    "given": "Given name",
    "cut": "Top-cut place",
    "record": "Win-loss record",
    "status": "Dropped or disqualified",
    "group": "Division",
    "event": "Event name",
}


def detail_label(detail: str) -> str:
    return _LABELS.get(detail) or detail.replace("_", " ").capitalize()


def column_label(role: str) -> str:
    return f"{detail_label(role)} column"
