"""Signing in with the password. Tickets are kept in memory, so a restart signs everyone out."""

import hashlib
import secrets
import time
from pathlib import Path
from typing import NamedTuple

from ladder.errors import Refusal
from pipelines.access.password import Password, current_password
from pipelines.access.throttle import Throttle
from pipelines.league import League

SESSION_HOURS = 12


class _Session(NamedTuple):
    league: League
    password: Password
    ends: float


# By the ticket's hash, so that the time a look-up takes says nothing about any ticket.
_SESSIONS: dict[bytes, _Session] = {}
_THROTTLES: dict[Path, Throttle] = {}


def sign_in(league: League, attempt: str, address: str | None = None) -> str:
    """A ticket for the right password, or a refusal."""
    password = current_password(league)
    if password is None:
        raise Refusal("This league has no password, so nobody can sign in with one.")
    if not attempt.strip():
        raise Refusal("Type the password first.")
    throttle = _THROTTLES.setdefault(league.root, Throttle())
    if not throttle.attempt(address, lambda: password.matches(attempt)):
        raise Refusal("That is not the password.")
    for key, session in _SESSIONS.copy().items():
        if session.ends <= time.time():
            _SESSIONS.pop(key, None)
    ticket = secrets.token_hex(32)
    _SESSIONS[_key(ticket)] = _Session(league, password, time.time() + SESSION_HOURS * 3600)
    return ticket


def sign_out(ticket: object) -> None:
    _SESSIONS.pop(_key(ticket), None)


def still_valid(league: League, ticket: object) -> bool:
    """Whether this ticket came from `sign_in`, and the password has not changed since."""
    session = _SESSIONS.get(_key(ticket))
    if session is None or session.league != league or session.ends <= time.time():
        return False
    try:
        return session.password == current_password(league)
    except Refusal:
        return False


def _key(ticket: object) -> bytes:
    return hashlib.sha256(str(ticket).encode(errors="replace")).digest()
