"""One tournament at full tables of four in plain Python: a second opinion, and a yardstick."""

import random
from itertools import combinations

POINTS = (10, 7, 4, 1)


def plain_loss(skills, place_of):
    """`skills` is best first, and `place_of` gives each one's finishing place."""
    wrong = total = 0.0
    for better, worse in combinations(range(len(skills)), 2):
        weight = (skills[better] - skills[worse]) * (3 if better < 4 else 1)
        total += weight
        if place_of[better] > place_of[worse]:
            wrong += weight
    return 100 * wrong / (total / 2)


def deal(rule, order, shuffle):
    tables = len(order) // 4
    if rule == "random":
        order = shuffle(order)
    if rule == "stripe":
        return [order[table::tables] for table in range(tables)]
    if rule == "blend":
        eights = [order[first : first + 8] for first in range(0, len(order), 8)]
        return [t for e in eights for t in ([e[0::2], e[1::2]] if len(e) == 8 else [e])]
    return [order[first : first + 4] for first in range(0, len(order), 4)]


def plain_tournament(format, players, rounds, score, shuffle, rate=None):
    """The seeds in finishing order. `rate(finishers)` gives their new ratings, if there are any."""
    order, points = list(range(players)), [0.0] * players
    met = [[] for _ in order]
    for round_no in range(1, rounds + 1):
        if format.final_table and round_no == rounds:
            return sorted(order[:4], key=lambda p: -score(rounds, p)) + order[4:]
        rule = format.seating[min(round_no, len(format.seating)) - 1]
        for table in deal(rule, order, lambda seeds, r=round_no: shuffle(r, seeds)):
            finishers = sorted(table, key=lambda p, r=round_no: -score(r, p))
            if rate:
                for player, rating in zip(finishers, rate(finishers), strict=True):
                    points[player] = rating
                continue
            for player, earned in zip(finishers, POINTS, strict=True):
                points[player] += earned
                if format.tie_breaks or format.ranking != "points":
                    met[player] += [other for other in table if other != player]
        order = _standings(format, points, met)
    return order


def _standings(format, points, met):
    seeds = range(len(points))
    if not met[0]:
        return sorted(seeds, key=lambda p: -round(points[p], 9))
    sos = [sum(points[other] for other in others) / len(others) for others in met]
    if format.ranking == "points-plus-sos":
        return sorted(seeds, key=lambda p: -round(points[p] + sos[p], 9))
    return sorted(seeds, key=lambda p: (-points[p], -sos[p]))


def plain_run(format, field, rounds, luck: random.Random, rate=None):
    """Seeds, plays and scores one tournament, and gives its loss."""
    skills, players = field.skills, field.players
    who = sorted(range(players), key=lambda p: -luck.gauss(skills[p], field.seed_noise))
    order = plain_tournament(
        format,
        players,
        rounds,
        lambda _, seed: luck.gauss(skills[who[seed]], field.spread),
        lambda _, seeds: luck.sample(seeds, len(seeds)),
        rate,
    )
    return plain_loss(skills, {who[seed]: place for place, seed in enumerate(order)})
