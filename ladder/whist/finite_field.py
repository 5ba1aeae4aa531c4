"""Arithmetic in the finite field of a prime-power order, as look-up tables."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ladder.whist.seats import Seats


@dataclass(frozen=True)
class FiniteField:
    """Elements are 0..order-1, read as polynomials whose coefficients are their digits."""

    plus: Seats
    times: Seats
    powers: Seats  # of a primitive element: every element but 0, once


def prime_of(order: int) -> int | None:
    """The prime of which `order` is a power, if there is one."""
    primes = [p for p in range(2, order + 1) if order % p == 0 and _is_prime(p)]
    return primes[0] if len(primes) == 1 else None


@cache
def finite_field(order: int) -> FiniteField:
    prime = prime_of(order)
    if prime is None:
        raise ValueError(f"No field has {order} elements.")
    place_values = np.array([prime**i for i in range(order.bit_length()) if prime**i < order])
    digits = np.arange(order)[:, None] // place_values % prime
    plus = (digits[:, None] + digits) % prime @ place_values

    powers = _primitive_powers(digits, prime, place_values)
    exponents = np.arange(order - 1)
    times = np.zeros((order, order), dtype=np.int64)
    times[np.ix_(powers, powers)] = powers[(exponents[:, None] + exponents) % (order - 1)]
    return FiniteField(plus, times, powers)


def _primitive_powers(digits: Seats, prime: int, place_values: Seats) -> Seats:
    """Try each way of reducing the highest power of x, until x generates every element."""
    order = len(digits)
    shifted = np.pad(digits[:, :-1], ((0, 0), (1, 0)))
    for reduction in digits:
        times_x = ((shifted + digits[:, -1:] * reduction) % prime @ place_values).tolist()
        powers = [1]
        while len(powers) < order - 1:
            powers.append(times_x[powers[-1]])
        if times_x[powers[-1]] == 1 and len(set(powers)) == order - 1:
            return np.array(powers)
    raise AssertionError("Every finite field has a primitive element.")


def _is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, int(number**0.5) + 1))
