"""Signing in with the password. A ticket is good for as long as that password is in force."""

import hmac
import secrets
from pathlib import Path

from ladder.errors import Refusal
from pipelines.access.password import Password, current_password
from pipelines.access.throttle import Throttle
from pipelines.league import League

_TICKET_KEY = secrets.token_bytes(32)
_THROTTLES: dict[Path, Throttle] = {}


def sign_in(league: League, attempt: str, address: str | None = None) -> bytes:
    """A ticket for the right password, or a refusal."""
    password = current_password(league)
    if password is None:
        raise Refusal("This league has no password, so nobody can sign in with one.")
    if not attempt.strip():
        raise Refusal("Type the password first.")
    throttle = _THROTTLES.setdefault(league.root, Throttle())
    if not throttle.attempt(address, lambda: password.matches(attempt)):
        raise Refusal("That is not the password.")
    return _ticket(league, password)


def still_valid(league: League, ticket: object) -> bool:
    """Whether this is a ticket from `sign_in`, and the password has not changed since."""
    if not isinstance(ticket, bytes):
        return False
    try:
        password = current_password(league)
    except Refusal:
        return False
    return password is not None and hmac.compare_digest(ticket, _ticket(league, password))


def _ticket(league: League, password: Password) -> bytes:
    return hmac.digest(_TICKET_KEY, bytes(league.root) + password.salt + password.digest, "sha256")
