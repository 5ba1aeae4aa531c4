"""Who may change a league from the dashboard."""

from pipelines.access.password import (
    PASSWORD_VARIABLE,
    current_password,
    password_file,
    remove_password,
    set_password,
)
from pipelines.access.sessions import sign_in, sign_out, still_valid
from pipelines.access.team import Team

__all__ = [
    "PASSWORD_VARIABLE",
    "Team",
    "current_password",
    "password_file",
    "remove_password",
    "set_password",
    "sign_in",
    "sign_out",
    "still_valid",
]
