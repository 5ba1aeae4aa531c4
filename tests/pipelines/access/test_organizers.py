import json
from urllib.parse import parse_qs, urlsplit

import pytest

from pipelines.access.organizers import (
    organizer_with_email,
    organizer_with_secret,
)
from pipelines.access.team import Team
from tests.leagues import contents


def secret_of(outcome):
    assert outcome.code == 0, outcome.err
    return parse_qs(urlsplit(outcome.out.strip()).query)["key"][0]


def test_a_link_is_printed_once_and_only_its_hash_is_stored(league, cli):
    added = cli("organizers", "add", "Olga Reed", "--url", "https://club.example/ladder/")
    secret = secret_of(added)
    assert added.out == f"https://club.example/ladder/organizer?key={secret}\n"
    assert organizer_with_secret(league, secret).name == "Olga Reed"
    assert not any(secret.encode() in content for content in contents(league).values())
    stored = json.loads(league.organizers.read_bytes())["organizers"][0]
    for guess in (stored["secret_sha256"], stored["id"], secret[:-1], "", None):
        assert organizer_with_secret(league, guess) is None


def test_a_renewed_link_keeps_the_organizer_and_a_later_namesake_is_someone_else(league, cli):
    first = secret_of(cli("organizers", "add", "Olga"))
    olga = organizer_with_secret(league, first)
    second = secret_of(cli("organizers", "renew", "olga"))
    assert organizer_with_secret(league, first) is None
    assert organizer_with_secret(league, second).id == olga.id
    assert cli("organizers", "remove", "OLGA").code == 0
    assert organizer_with_secret(league, second) is None
    assert organizer_with_secret(league, secret_of(cli("organizers", "add", "Olga"))).id != olga.id


def test_the_list_says_who_is_trusted_and_who_has_an_account(league, cli):
    cli("organizers", "add", "Olga", "--trusted")
    assert cli("organizers", "add", "Pat", "--email", " Pat@Club.example").out == ""
    cli("organizers", "trust", "Pat")
    cli("organizers", "trust", "Olga", "--stop")
    assert json.loads(cli("organizers", "list", "--json").out) == [
        {"name": "Olga", "trusted": False, "email": None},
        {"name": "Pat", "trusted": True, "email": "pat@club.example"},
    ]
    claims = {"is_logged_in": True, "email": "PAT@club.example", "email_verified": True}
    assert organizer_with_email(league, Team().email_of(claims)).name == "Pat"
    assert Team().email_of(claims | {"email_verified": False}) is None


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["add", " olga "], "ladder organizers renew"),
        (["add", " "], "needs a name"),
        (["add", "Pat", "--email", "pat"], "not an e-mail address"),
        (["remove", "Olag"], "ladder organizers list"),
    ],
)
def test_a_slip_changes_nothing(league, cli, command, message):
    cli("organizers", "add", "Olga")
    before = league.organizers.read_bytes()
    outcome = cli("organizers", *command)
    assert (outcome.code, league.organizers.read_bytes()) == (1, before)
    assert message in outcome.err


@pytest.mark.parametrize(
    ("stored", "message"), [("{", "damaged"), ('{"format_version": 2}', "newer")]
)
def test_a_file_that_cannot_be_read_is_not_written_over(league, cli, stored, message):
    league.organizers.write_text(stored)
    assert message in cli("organizers", "add", "Olga").err
    assert league.organizers.read_text() == stored
