"""Chance that any date can look up, without playing the dates before it."""

import math
from functools import lru_cache
from hashlib import blake2b
from operator import mul

Memory = tuple[float, ...]
"""How much each past day's luck counts towards today's, latest first."""


def draws(seed: int, topic: str, date: int) -> bytes:
    return blake2b(f"{seed} {topic} {date}".encode()).digest()


@lru_cache(maxsize=4096)
def share(seed: int, topic: str, date: int) -> float:
    """Evenly from 0 to 1."""
    return int.from_bytes(draws(seed, topic, date)[:4], "big") / (1 << 32)


@lru_cache(maxsize=4096)
def _bell(seed: int, topic: str, date: int) -> float:
    return (sum(draws(seed, topic, date)[:12]) - 1530) / 256


def lasting(seed: int, topic: str, date: int, memory: Memory) -> float:
    """Like the days before it. Its mean is 0 and its deviation 1, and it never reaches 3."""
    past = [_bell(seed, topic, date - ago) for ago in range(len(memory))]
    bell = math.fsum(map(mul, memory, past))
    return 1.19 * bell / math.sqrt(1 + bell * bell / 6)


def memory(keep: float, days: int, *, evens_out: bool = False) -> Memory:
    """Each day keeps a share of the last. If it evens out, the weeks after a spell repay it."""
    weights = [1.0]
    while len(weights) < days:
        weights.append(weights[-1] * keep)
    if evens_out:
        debt = math.fsum(weights) / (days * (days + 1) / 2)
        weights = [weight - debt * (days - ago) for ago, weight in enumerate(weights)]
    size = math.sqrt(math.fsum(map(mul, weights, weights)))
    return tuple(weight / size for weight in weights)


def likeness(memory: Memory) -> float:
    """The correlation of one day with the next."""
    return math.fsum(map(mul, memory, memory[1:]))


def flutter(seed: int, topic: str, date: int) -> list[float]:
    """A day's hours, wandering about 0 by 1 or so, and running on into the next day's."""
    today = draws(seed, topic, date)
    turns = [(byte - 127.5) / 64 for byte in today[:8] + draws(seed, topic, date + 1)[:1]]
    return [
        (turns[hour // 3] * (3 - hour % 3) + turns[hour // 3 + 1] * (hour % 3)) / 3
        + (today[8 + hour] - 127.5) / 200
        for hour in range(24)
    ]
