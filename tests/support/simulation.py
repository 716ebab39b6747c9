"""Seeded deals of the standard game to a full table, settled by the plain ranking."""

from functools import cache
from itertools import product

import numpy as np

import plain

PAIR_PLUS = np.array([-1, 1, 4, 6, 30, 40])  # by category
ANTE_BONUS = np.array([0, 0, 0, 1, 4, 5])


@cache
def _ranked():
    """For each three cards, the category, and a number that orders the hands."""
    ranks = {}
    for cards in product(range(52), repeat=3):
        if cards[0] < cards[1] < cards[2]:
            category, values = plain.rank(tuple(plain.DECK[card] for card in cards))[0]
            ranks[cards] = category, int(f"{category}" + "".join(f"{v:02}" for v in [*values, 0, 0][:3]))  # fmt: skip
    table = np.zeros((52, 52, 52, 2), int)
    table[tuple(np.array(list(ranks)).T)] = list(ranks.values())
    return table


def deal(seed, rounds, seats):
    """The cards of each hand of each round. The dealer's is the last."""
    decks = np.random.default_rng(seed).permuted(np.tile(np.arange(52, dtype=np.int8), (rounds, 1)), axis=1)  # fmt: skip
    return decks[:, : 3 * (seats + 1)].reshape(rounds, seats + 1, 3)


def strengths(cards):
    return _ranked()[tuple(np.moveaxis(np.sort(cards), -1, 0))][..., 1]


def settle(cards):
    """For each seat: whether it plays Q-6-4 or better, and what a unit on each bet nets."""
    category, strength = np.moveaxis(_ranked()[tuple(np.moveaxis(np.sort(cards), -1, 0))], -1, 0)
    ours, theirs, category = strength[:, :-1], strength[:, -1:], category[:, :-1]
    plays = ours >= 10_04_02
    showdown = np.where(theirs < 10_00_00, 1, 2 * np.sign(ours - theirs))
    return plays, np.where(plays, showdown + ANTE_BONUS[category], -1), PAIR_PLUS[category]
