"""The maintainers' password: from the environment, or a salted hash in a private file."""

import hashlib
import hmac
import json
import os
import secrets
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from pipelines.league import League
from pipelines.league.files import replacing
from pipelines.league.settings import refuse_newer

PASSWORD_VARIABLE = "LADDER_PASSWORD"
SHORTEST = 8

# Format 1 is scrypt at this cost, 32 MB a guess. Another cost needs another format version.
_FORMAT_VERSION = 1
_SCRYPT = {"n": 2**15, "r": 8, "p": 3, "maxmem": 2**26, "dklen": 32}


@dataclass(frozen=True)
class Password:
    """A password's hash. A stored one gets a new salt whenever it is set."""

    salt: bytes = field(repr=False)
    digest: bytes = field(repr=False)

    def matches(self, attempt: str) -> bool:
        return hmac.compare_digest(_hashed(attempt, self.salt), self.digest)


def current_password(league: League) -> Password | None:
    """The password in force, if any. The environment's comes before the stored one."""
    given = os.environ.get(PASSWORD_VARIABLE, "")
    return _from_environment(given) if given.strip() else _stored(league.password)


def set_password(league: League, password: str) -> None:
    if len(password.strip()) < SHORTEST:
        raise Refusal(
            f"A password needs at least {SHORTEST} characters; a few words make a good one. "
            "Nothing was changed."
        )
    path = league.password
    _refuse_newer(path)
    salt = secrets.token_bytes(16)
    record = {
        "format_version": _FORMAT_VERSION,
        "salt": salt.hex(),
        "scrypt": _hashed(password, salt).hex(),
    }
    with replacing(path) as scratch:
        scratch.touch(mode=0o600)
        scratch.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def remove_password(league: League) -> bool:
    """Forget the stored password, and say whether there was one."""
    path = league.password
    _refuse_newer(path)
    existed = path.exists()
    path.unlink(missing_ok=True)
    return existed


def _hashed(password: str, salt: bytes) -> bytes:
    # Keyboards differ in how they compose accents, and phones add a space after a word.
    text = unicodedata.normalize("NFKC", password).strip()
    return hashlib.scrypt(text.encode("utf-8", "surrogatepass"), salt=salt, **_SCRYPT)


@lru_cache(maxsize=1)
def _from_environment(password: str) -> Password:
    # Derived from the password, the salt is the same in threads that get here together.
    salt = hashlib.sha256(password.encode("utf-8", "surrogatepass")).digest()
    return Password(salt, _hashed(password, salt))


def _stored(path: Path) -> Password | None:
    _refuse_newer(path)
    try:
        record = json.loads(path.read_bytes())
        return Password(bytes.fromhex(record["salt"]), bytes.fromhex(record["scrypt"]))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise Refusal(f"{path.name} is damaged. ", remedies.SET_PASSWORD) from None


def _refuse_newer(path: Path) -> None:
    try:
        version = int(json.loads(path.read_bytes())["format_version"])
    except (OSError, ValueError, KeyError, TypeError):
        return  # A missing or damaged file may be replaced.
    # Visitors may see this refusal, so it names the file without its folder.
    refuse_newer(max(version, 1), Path(path.name), _FORMAT_VERSION)
