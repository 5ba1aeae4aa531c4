"""Masking for someone who must still tell hidden players apart, and act on them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import polars as pl

from ladder.messages import Message
from pipelines.publish.text_mask import HIDDEN, TextMask


@dataclass(frozen=True)
class StandIns:
    """A numbered label for each name that the mask would change."""

    labels: dict[str, str]  # by name
    mask: TextMask

    @classmethod
    def of(cls, names: Iterable[str], mask: TextMask) -> "StandIns":
        distinct = list(dict.fromkeys(names))
        masked = mask.text(pl.Series(distinct, dtype=pl.String))
        hidden = [name for name, shown in zip(distinct, masked, strict=True) if name != shown]
        free = (label for number in count(1) if (label := f"{HIDDEN} {number}") not in distinct)
        return cls(dict(zip(hidden, free, strict=False)), mask)

    def shown(self, name: str) -> str:
        return self.labels.get(name, name)

    def real(self, shown: str) -> str:
        return next((name for name, label in self.labels.items() if label == shown), shown)

    def message(self, text: str) -> Message:
        """With these labels for their names, any other hidden name masked, and remedies kept."""
        parts = Message(text).parts
        return Message(*(self._masked(part) if isinstance(part, str) else part for part in parts))

    def _masked(self, text: str) -> str:
        for name in sorted(self.labels, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", self.labels[name], text)
        return self.mask.line(text)
