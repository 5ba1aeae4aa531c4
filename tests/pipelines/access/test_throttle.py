import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from ladder.errors import Refusal
from pipelines.access.throttle import Throttle


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def guess(throttle, address="guesser", right=False):
    """True or False if the guess was checked, None if it was turned away."""
    try:
        return throttle.attempt(address, lambda: right)
    except Refusal:
        return None


def test_after_five_failures_the_wait_doubles_up_to_half_a_minute():
    clock = Clock()
    throttle = Throttle(clock)
    assert [guess(throttle, f"address {n}") for n in range(6)] == [False] * 5 + [None]
    checked = []
    for second in range(1, 125):
        clock.now = second
        if guess(throttle, f"new address {second}") is False:
            checked.append(second)
    assert checked == [2, 6, 14, 30, 60, 90, 120]


def test_an_early_try_is_not_checked_and_is_told_how_long_to_wait():
    throttle = Throttle(Clock())
    for _ in range(5):
        guess(throttle)
    with pytest.raises(Refusal, match="Try again in 2 seconds"):
        throttle.attempt("guesser", lambda: pytest.fail("the password was checked"))


def test_parallel_guesses_get_no_more_tries_than_guesses_in_turn():
    throttle, release = Throttle(Clock()), threading.Event()

    def slow_guess():
        return throttle.attempt("guesser", lambda: not release.wait(30))

    with ThreadPoolExecutor(20) as pool:
        guesses = [pool.submit(slow_guess) for _ in range(20)]
        for number, _ in enumerate(as_completed(guesses), 1):
            if number == 15:
                release.set()
    assert sum(each.exception() is None for each in guesses) == 5


def test_a_guesser_elsewhere_does_not_keep_out_a_maintainer_who_has_signed_in_before():
    throttle = Throttle(Clock())
    assert guess(throttle, "home", right=True)
    assert [guess(throttle) for _ in range(6)][-1] is None
    assert guess(throttle, "home", right=True)
    assert guess(throttle) is None


def test_a_known_address_is_slowed_too():
    throttle = Throttle(Clock())
    guess(throttle, "home", right=True)
    assert [guess(throttle, "home") for _ in range(6)] == [False] * 5 + [None]


def test_failures_are_forgotten_after_a_quiet_quarter_of_an_hour():
    clock = Clock()
    throttle = Throttle(clock)
    for _ in range(5):
        guess(throttle)
    clock.now = 15 * 60 + 1
    assert [guess(throttle) for _ in range(5)] == [False] * 5
