"""A file's bytes, if it is of a kind and a size that can be read."""

import re
from pathlib import Path

from pipelines.readers import limits
from pipelines.readers.findings import Findings
from pipelines.readers.sources.pdf_files import PDF

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
JSON = re.compile(rb'\s*(```\w*\s*|//[^\n]*\n\s*)*(\{\s*["}]|\[\s*[\[{\]]|\{\s*$)')
MARKUP = re.compile(rb"\s*<(\?xml|!|[A-Za-z][\w:-]*(\s[^<>]*)?>\s*(<|$))")

# Enough to tell what kind of file it is.
_START_BYTES = 4096
_UNREADABLE = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's document",
    b"\x1f\x8b": "a compressed file",
}
_NOT_CSV = re.compile(r"(?i)\.(xls[xmb]?|ods|json|xml|tdf|trf|html?)$")


def content_of(path: Path, name: str | None = None) -> bytes:
    """A file that is too large is refused unread. Refusals call it `name`, if one is given."""
    findings = Findings(name or path.name)
    if path.is_dir():
        raise findings.refusal("this is a folder.", "Name a file in it.")
    try:
        with path.open("rb") as file:
            start, size = file.read(_START_BYTES), path.stat().st_size
            limit = _checked_limit(path.name, start, size, findings)
            # A pipe has no size to go by.
            return start + file.read((size or limit) + 1)
    except OSError as error:
        problem = f"it cannot be opened: {error.strerror}."
        raise findings.refusal(problem, "Check the path.") from None


def refuse_unreadable(content: bytes, findings: Findings) -> None:
    _checked_limit(findings.source, content[:_START_BYTES], len(content), findings)
    if len(content) < _START_BYTES and not content.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise findings.refusal("the file is empty.", "Export the standings again.")


def _checked_limit(name: str, start: bytes, size: int, findings: Findings) -> int:
    """The most bytes that a file of this kind may have."""
    for magic, kind in _UNREADABLE.items():
        if start.startswith(magic):
            raise findings.refusal(
                f"this is {kind}, which cannot be read.",
                "Ask for a spreadsheet or CSV, or paste the standings into a text file.",
            )
    is_csv = _is_plain_text(start) and not _NOT_CSV.search(name)
    limit = limits.CSV_BYTES if is_csv else limits.OTHER_BYTES
    if size > limit:
        raise limits.too_large(findings, is_csv)
    return limit


def _is_plain_text(start: bytes) -> bool:
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return not (start.startswith((ZIP, OLE, PDF)) or JSON.match(text) or MARKUP.match(text))
