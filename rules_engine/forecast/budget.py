"""Following a whole party's futures within a budget of work.

The cost is known only as it is paid. So the crowd starts at full size, and is thinned whenever
the rest of the way would cost too much.
"""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules_engine.forecast.chance import Odds, chance
from rules_engine.forecast.fates import FATES
from rules_engine.forecast.together import Record, Together
from rules_engine.forecast.trial import NeedsOthers
from rules_engine.game.state.table import Character, Table

FEWEST = 8
_LOOKS = 12
"""At what it is costing, in each stride."""
_TO_LEARN = 0.15
"""The share of the budget that is spent before any is saved, since thinning cannot be undone."""
_OVERDRAFT = 1.4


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
    """The seconds in which the cost comes round again, as in a journey's day."""
    to_come: Callable[[Together], float] | None = None
    """For a journey, called after each stride: how many more it expects."""


def follow(
    table: Table, party: list[Character], course: Course, size: int, budget: int, seed: int
) -> Followed:
    crowd = partial(Together, table, party, size, seed, to_the_end=course.to_come is not None)
    try:
        return _follow(crowd(), course, budget)
    except NeedsOthers:
        return _follow(crowd(apart=False), course, budget)


def _follow(crowd: Together, course: Course, budget: int) -> Followed:
    start, looks = crowd.now, 0
    costs: deque[float] = deque([0] * _LOOKS, maxlen=_LOOKS)
    most = expected = course.horizon / course.stride
    while crowd.left and crowd.now < start + course.horizon:
        spent, looks = crowd.work, looks + 1
        until = start + min(course.stride * looks // _LOOKS, course.horizon)
        if not crowd.play_until(until, int(budget * _OVERDRAFT)):
            return Followed(crowd.record, start, max(crowd.now - start - 1, 0), crowd.work)
        costs.append(crowd.work - spent)
        strides = looks / _LOOKS
        if course.to_come and strides.is_integer():
            expected = min(most, strides + course.to_come(crowd))
        if crowd.work < budget * _TO_LEARN or (course.to_come and strides < 1):
            continue
        room = max(budget - crowd.work, budget * (_OVERDRAFT - 1) / 4)
        if crowd.left and (cost := sum(costs) * (expected - strides)) > room:
            left = crowd.thin(room / cost, FEWEST)
            costs = deque((each * left for each in costs), maxlen=_LOOKS)
    return Followed(crowd.record, start, course.horizon, crowd.work)
