import hashlib
from functools import cache

import pytest

_scrypt = cache(hashlib.scrypt)


@pytest.fixture(autouse=True)
def _do_slow_things_once(monkeypatch):
    """Each visit would hash the same password again, and search all packages for components."""
    monkeypatch.setattr(hashlib, "scrypt", _scrypt)
    monkeypatch.setattr(
        "streamlit.testing.v1.app_test.BidiComponentManager.discover_and_register_components",
        lambda *_, **__: None,
        raising=False,
    )
