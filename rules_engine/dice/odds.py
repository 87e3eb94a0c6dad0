"""The exact odds of an expression's totals."""

from collections import Counter
from functools import lru_cache

from rules_engine.dice.expression import Expression

_MAX_TOTALS = 500


@lru_cache(maxsize=256)
def chances(expression: Expression) -> dict[int, float] | None:
    """Each total's probability, lowest total first. None unless the dice are a small, plain sum.

    Every caller gets the same table, so none may change it.
    """
    pools = expression.pools
    if any(pool.open_ended or pool.keep for pool in pools):
        return None
    if sum(pool.count * len(pool.faces) for pool in pools) > _MAX_TOTALS or len(pools) > 2:
        return None
    ways = Counter({expression.constant: 1})
    for pool in pools:
        for _ in range(pool.count):
            rolled: Counter[int] = Counter()
            for total, count in ways.items():
                for face in pool.faces:
                    rolled[total + face * pool.factor] += count
            ways = rolled
    everything = ways.total()
    return {total: ways[total] / everything for total in sorted(ways)}
