"""Text in whatever encoding, as UTF-8."""

import chardet

from pipelines.readers import limits
from pipelines.readers.findings import Findings


def encoding_of(content: bytes) -> str | None:
    """Python's name for it, or None if this is not text."""
    return chardet.detect(
        content.removesuffix(b"\x1a"),  # DOS ends a text with this control code.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # A long history may have its first accent on its last line.
        max_bytes=len(content) + 1,
        compat_names=False,
    )["encoding"]


def as_utf8(content: bytes, findings: Findings) -> bytes:
    encoding = encoding_of(content)
    if encoding is None:
        raise findings.refusal("this is not text or a spreadsheet.", limits.SAVE_AS_CSV)
    if encoding == "ascii":
        return content
    if not encoding.startswith("utf"):
        name = encoding.replace("cp125", "Windows-125")
        findings.note(
            f"The text was read as {name}. If accents look wrong, save the file as UTF-8."
        )
    try:
        return content.decode(encoding).encode()
    except UnicodeError:
        raise findings.refusal("its text is damaged or cut off.", "Save it again.") from None
