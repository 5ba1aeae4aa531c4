"""Timing ours and a peer's side by side."""


def best_in_turns(rounds, *timers):
    """Taking turns, and keeping the best of each, stops a busy moment from favouring one side."""
    return [
        min(times) for times in zip(*([t() for t in timers] for _ in range(rounds)), strict=True)
    ]
