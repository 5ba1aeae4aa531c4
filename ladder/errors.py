"""The one error that users are meant to see."""


class Refusal(Exception):
    """Input that we will not take. The message says where, what, and what to do about it."""
