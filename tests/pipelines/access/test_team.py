import pytest

from ladder.errors import Refusal
from pipelines.access.team import Team

SECRETS = {"auth": {}, "desk": {"maintainers": ["Kit@example.org"]}}
KIT = {"is_logged_in": True, "email": "kit@EXAMPLE.org", "email_verified": True}


def test_a_listed_and_verified_address_is_admitted_in_any_case():
    assert Team.from_secrets(SECRETS).admits(KIT)


@pytest.mark.parametrize(
    "change",
    [
        {"email": "stranger@example.org"},
        {"email": "\N{KELVIN SIGN}it@example.org"},
        {"email": None},
        {"email_verified": False},
        {"email_verified": "false"},
        {"email_verified": None},
        {"is_logged_in": False},
    ],
)
def test_anyone_else_with_an_account_is_not(change):
    assert not Team.from_secrets(SECRETS).admits(KIT | change)


@pytest.mark.parametrize("secrets", [{}, {"auth": {}}, {"desk": SECRETS["desk"]}])
def test_without_both_a_provider_and_a_list_nobody_is_admitted(secrets):
    assert not Team.from_secrets(secrets).admits(KIT)


def test_a_league_may_trust_a_provider_that_does_not_say_whether_it_verified():
    desk = SECRETS["desk"] | {"require_verified_email": False}
    assert Team.from_secrets(SECRETS | {"desk": desk}).admits(KIT | {"email_verified": None})


def test_a_list_that_is_not_one_of_addresses_is_refused():
    with pytest.raises(Refusal, match="list of e-mail addresses"):
        Team.from_secrets({"auth": {}, "desk": {"maintainers": "kit@example.org"}})
