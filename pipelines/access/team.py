"""The maintainers who sign in through an OpenID Connect provider."""

from collections.abc import Mapping
from dataclasses import dataclass

from ladder.errors import Refusal


@dataclass(frozen=True)
class Team:
    """An allow-list. Anyone can get an account with a provider, so signing in is not enough."""

    emails: frozenset[str] = frozenset()
    require_verified_email: bool = True

    @classmethod
    def from_secrets(cls, secrets: Mapping[str, object]) -> "Team":
        """The `[desk]` section of the secrets. Without an `[auth]` section, the team is empty."""
        desk = secrets.get("desk")
        if "auth" not in secrets or not isinstance(desk, Mapping):
            return cls()
        emails = desk.get("maintainers", [])
        if not isinstance(emails, list) or not all("@" in str(email) for email in emails):
            raise Refusal("secrets.toml: desk.maintainers should be a list of e-mail addresses.")
        return cls(
            frozenset(_plain(str(email)) for email in emails),
            desk.get("require_verified_email") is not False,
        )

    def admits(self, claims: Mapping[str, object]) -> bool:
        """Whether the provider's claims about a visitor are those of a listed maintainer."""
        email = claims.get("email")
        verified = str(claims.get("email_verified")).lower() == "true"
        return (
            claims.get("is_logged_in") is True
            and isinstance(email, str)
            and _plain(email) in self.emails
            and (verified or not self.require_verified_email)
        )


def _plain(email: str) -> str:
    # Only ASCII is lowered: Unicode's rules would turn some look-alike letters into plain ones.
    return email.strip().encode("utf-8", "replace").lower().decode()
