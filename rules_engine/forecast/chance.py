"""What a forecast says of a character."""

import math
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from operator import itemgetter

_Z = 1.96


@dataclass(frozen=True)
class Chance:
    value: float
    margin: float
    """At 95%, reckoned as for independent futures. Even sharing makes the real error smaller."""
    curve: tuple[tuple[int, float], ...]
    """Seconds from now, with the chance that it has happened by then."""

    def by(self, moment: int) -> float:
        """The chance that it has happened by then."""
        passed = bisect_right(self.curve, moment, key=itemgetter(0))
        return self.curve[passed - 1][1] if passed else 0

    @property
    def typical(self) -> int | None:
        """When it has happened to half of those to whom it does."""
        return next((moment for moment, chance in self.curve if chance >= self.value / 2), None)


@dataclass(frozen=True)
class Odds:
    names: tuple[str, ...]
    """Characters who stand alike share their odds."""
    down: Chance
    maimed: Chance
    dying: Chance
    dead: Chance
    futures: int
    reached: int
    """Short of the horizon only if the work ran out."""

    @property
    def dropped(self) -> Chance:
        """Unconscious or dying, whichever is likelier. Some rules have only one of the two."""
        return max(self.down, self.dying, key=lambda chance: chance.value)


def chance(befell: Counter[int], size: int, reached: int) -> Chance:
    """From how many of the futures it befell at each moment."""
    moments = sorted(moment for moment in befell if moment <= reached and befell[moment])
    counts = list(accumulate(befell[moment] for moment in moments))
    hits = counts[-1] if counts else 0
    # Agresti and Coull's interval, which stays honest near 0% and 100%.
    centre = (hits + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * math.sqrt(centre * (1 - centre) / (size + _Z**2))
    curve = tuple(zip(moments, (count / size for count in counts), strict=True))
    return Chance(hits / size, margin, curve)
