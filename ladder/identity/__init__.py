"""Which results belong to one person.

The names below load on first use, so that `ladder.identity.keys` stays quick to import.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ladder.identity.decisions import Decision, from_json, to_json
    from ladder.identity.resolving import Identities, resolve
    from ladder.identity.spellings import tidy_labels

__all__ = ["Decision", "Identities", "from_json", "resolve", "tidy_labels", "to_json"]

_HOMES = {"Identities": "resolving", "resolve": "resolving", "tidy_labels": "spellings"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'decisions')}"), name)
