import hashlib
import io
import json
import stat
import time

import pytest

from ladder.errors import Refusal
from pipelines.access.password import current_password, remove_password, set_password
from pipelines.access.sessions import sign_in, sign_out, still_valid
from pipelines.league import League

WORDS = "correct horse battery"


@pytest.mark.parametrize("variable", [None, "", "  "])
def test_nobody_signs_in_until_a_password_is_set(league, monkeypatch, variable):
    if variable is not None:
        monkeypatch.setenv("LADDER_PASSWORD", variable)
    assert current_password(league) is None
    with pytest.raises(Refusal, match="no password"):
        sign_in(league, variable or "")


def test_only_a_salted_slow_hash_is_stored_and_only_its_owner_can_read_it(league):
    set_password(league, WORDS)
    path = league.password
    record = json.loads(path.read_text())
    salt = bytes.fromhex(record["salt"])
    digest = hashlib.scrypt(WORDS.encode(), salt=salt, n=32768, r=8, p=3, maxmem=2**26, dklen=32)
    assert record == {"format_version": 1, "salt": salt.hex(), "scrypt": digest.hex()}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert league.published not in path.parents


def test_setting_or_removing_the_password_ends_earlier_sessions(league):
    set_password(league, WORDS)
    first = sign_in(league, WORDS)
    assert still_valid(league, first)
    set_password(league, WORDS)
    second = sign_in(league, WORDS)
    assert (still_valid(league, first), still_valid(league, second)) == (False, True)
    remove_password(league)
    assert not still_valid(league, second)


def test_the_environment_comes_before_the_stored_password(league, monkeypatch):
    set_password(league, WORDS)
    monkeypatch.setenv("LADDER_PASSWORD", "café au lait")
    with pytest.raises(Refusal, match="not the password"):
        sign_in(league, WORDS)
    ticket = sign_in(league, "cafe\u0301 au lait ")
    assert still_valid(league, ticket)
    monkeypatch.setenv("LADDER_PASSWORD", "something else")
    assert not still_valid(league, ticket)


def test_a_ticket_lasts_until_signing_out_or_for_twelve_hours(league, monkeypatch):
    monkeypatch.setenv("LADDER_PASSWORD", WORDS)
    leaving, staying = sign_in(league, WORDS), sign_in(league, WORDS)
    sign_out(leaving)
    assert (still_valid(league, leaving), still_valid(league, staying)) == (False, True)
    later = time.time() + 12 * 3600
    monkeypatch.setattr("time.time", lambda: later)
    assert not still_valid(league, staying)


def test_a_ticket_opens_one_league_and_cannot_be_made_up(league, monkeypatch, tmp_path):
    monkeypatch.setenv("LADDER_PASSWORD", WORDS)
    assert not still_valid(League.create(tmp_path / "other"), sign_in(league, WORDS))
    assert not any(still_valid(league, made_up) for made_up in (None, True, "", b"", WORDS))


@pytest.mark.parametrize("content", ["", "[]", '{"format_version": 1, "salt": "zz"}'])
def test_a_damaged_file_admits_nobody_and_can_be_replaced(league, content):
    league.password.write_text(content)
    with pytest.raises(Refusal, match="damaged"):
        sign_in(league, WORDS)
    assert not still_valid(league, "ticket")
    assert remove_password(league)


def test_a_newer_file_is_refused_untouched(league):
    league.password.write_text('{"format_version": 2}')
    for action in (current_password, remove_password, lambda it: set_password(it, WORDS)):
        with pytest.raises(Refusal, match="newer"):
            action(league)
    assert league.password.read_text() == '{"format_version": 2}'


def test_wrong_guesses_from_any_address_are_slowed(league, monkeypatch):
    monkeypatch.setattr("pipelines.access.throttle.FREE_TRIES", -9)
    monkeypatch.setenv("LADDER_PASSWORD", WORDS)
    with pytest.raises(Refusal, match="not the password"):
        sign_in(league, "guess", "192.0.2.1")
    with pytest.raises(Refusal, match="too many wrong passwords"):
        sign_in(league, WORDS, "192.0.2.2")


def test_the_command_sets_and_removes_the_password(league, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(WORDS + "\n"))
    outcome = cli("password")
    assert outcome.code == 0
    assert WORDS not in outcome.out + outcome.err
    assert current_password(league).matches(WORDS)
    assert cli("password", "--remove").code == 0
    assert current_password(league) is None


def test_the_command_refuses_a_short_password(league, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("short\n"))
    outcome = cli("password")
    assert (outcome.code, current_password(league)) == (1, None)
    assert "at least 8 characters" in outcome.err
