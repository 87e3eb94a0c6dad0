"""Following a whole party's futures within a budget of work.

The cost is known only as it is paid. So the crowd starts at full size, and is thinned whenever
the rest of the way would cost too much.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rules_engine.forecast.chance import Odds, chance
from rules_engine.forecast.fates import FATES
from rules_engine.forecast.together import Record, Together
from rules_engine.forecast.trial import NeedsOthers
from rules_engine.game.state.table import Character, Table

FEWEST = 8
_THINNING = 1.3
"""Cost falls more slowly than size, so a crowd is cut by this power of its overrun."""
_OVERDRAFT = 1.5


@dataclass(frozen=True)
class Followed:
    record: Record
    start: int
    reached: int
    """In seconds from the start."""
    work: int

    @property
    def size(self) -> int:
        return self.record.futures.bit_count()

    def odds(self, name: str, place: int) -> Odds:
        chances = []
        for fate in FATES:
            befell: Counter[int] = Counter()
            for moment, futures in self.record.befell[place, fate]:
                befell[moment - self.start] += (futures & self.record.futures).bit_count()
            chances.append(chance(befell, self.size, self.reached))
        down, maimed, dying, dead = chances
        return Odds((name,), down, maimed, dying, dead, self.size, self.reached)


@dataclass(frozen=True)
class Course:
    horizon: int
    stride: int
    """The seconds between looks at the crowd."""
    to_come: Callable[[Together], float] | None = None
    """Called at each look. How many more strides it expects, if fewer than the horizon has."""


def follow(
    table: Table, party: list[Character], course: Course, size: int, budget: int, seed: int
) -> Followed:
    try:
        return _follow(Together(table, party, size, seed), course, size, budget)
    except NeedsOthers:
        return _follow(Together(table, party, size, seed, apart=False), course, size, budget)


def _follow(crowd: Together, course: Course, size: int, budget: int) -> Followed:
    start, done = crowd.now, 0
    while crowd.left and done < course.horizon:
        spent, done = crowd.work, min(done + course.stride, course.horizon)
        if not crowd.play_until(start + done, int(budget * _OVERDRAFT)):
            return Followed(crowd.record, start, max(crowd.now - start - 1, 0), crowd.work)
        strides = (course.horizon - done) / course.stride
        if course.to_come:
            strides = min(strides, course.to_come(crowd))
        if (cost := (crowd.work - spent) * strides) > (room := max(budget - crowd.work, 0)):
            size = max(int(size * (room / cost) ** _THINNING), min(FEWEST, size))
            crowd.thin(size)
    return Followed(crowd.record, start, course.horizon, crowd.work)
