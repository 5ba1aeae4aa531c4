"""Counts what happens in a schedule with plain Python, sharing no code with the scheduler."""

from collections import Counter
from itertools import combinations


class Tally:
    """`rounds` is a list of rounds, each a list of (team, team), each team two players."""

    def __init__(self, rounds, players):
        self.players, self.rounds = list(players), len(rounds)
        self.partnered, self.opposed, self.byes = Counter(), Counter(), Counter()
        self.widest_bye_gap = 0
        for tables in rounds:
            seated = [player for table in tables for team in table for player in team]
            assert len(seated) == len(set(seated)) == len(self.players) // 4 * 4
            assert set(seated) <= set(self.players)
            for us, them in tables:
                assert len(us) == len(them) == 2
                self.partnered.update([frozenset(us), frozenset(them)])
                self.opposed.update(frozenset((a, b)) for a in us for b in them)
            self.byes.update(set(self.players) - set(seated))
            so_far = [self.byes[player] for player in self.players]
            self.widest_bye_gap = max(self.widest_bye_gap, max(so_far) - min(so_far))

    @classmethod
    def of_seats(cls, schedule, players):
        rounds = [[((n, s), (e, w)) for n, e, s, w in tables] for tables in schedule.tolist()]
        return cls(rounds, range(players))

    @property
    def repeat_meetings(self):
        return sum(times - 1 for times in (self.partnered + self.opposed).values())

    @property
    def repeat_partners(self):
        return sum(times - 1 for times in self.partnered.values())

    def assert_perfect(self):
        odd = len(self.players) % 4
        assert self.rounds == len(self.players) - 1 + odd
        assert all(self.byes[player] == odd for player in self.players)
        for pair in map(frozenset, combinations(self.players, 2)):
            assert (self.partnered[pair], self.opposed[pair]) == (1, 2), pair
