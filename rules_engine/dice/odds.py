"""The exact odds of an expression's totals."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from rules_engine.dice.expression import Expression, Part, Pool, Quotient

_MAX_TOTALS = 500
_MAX_KEPT = 2000
"""The most ways that a pool may fall, if only some of its dice count."""


@lru_cache(maxsize=256)
def chances(expression: Expression) -> dict[int, float] | None:
    """Each total's probability, lowest total first. None if the dice are many, or open-ended.

    Every caller gets the same table, so none may change it.
    """
    pools = list(_pools(expression.pools))
    if any(
        pool.open_ended or (pool.keep and len(pool.faces) ** pool.count > _MAX_KEPT)
        for pool in pools
    ):
        return None
    if sum(pool.count * len(pool.faces) for pool in pools) > _MAX_TOTALS or len(pools) > 2:
        return None
    ways = _ways(expression.pools, expression.constant)
    everything = ways.total()
    return {total: ways[total] / everything for total in sorted(ways)}


def _pools(parts: Iterable[Part]) -> Iterator[Pool]:
    for part in parts:
        yield from _pools(part.pools) if isinstance(part, Quotient) else (part,)


def _ways(parts: Iterable[Part], constant: int) -> Counter[int]:
    """In how many ways each total can come up."""
    ways = Counter({constant: 1})
    for part in parts:
        if isinstance(part, Quotient):
            divided: Counter[int] = Counter()
            for total, count in _ways(part.pools, part.constant).items():
                divided[total // part.divisor * part.factor] += count
            ways = _added(ways, divided)
        elif part.keep:
            ways = _added(ways, Counter(map(part.total, product(part.faces, repeat=part.count))))
        else:
            die = Counter(face * part.factor for face in part.faces)
            for _ in range(part.count):
                ways = _added(ways, die)
    return ways


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for total, count in first.items():
        for more, times in second.items():
            ways[total + more] += count * times
    return ways
