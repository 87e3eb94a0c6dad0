"""Whether they will make it: the odds of a whole journey, if the GM lets it run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import TypeVar

from rules_engine.core import Condition, Dead
from rules_engine.core.state import State
from rules_engine.forecast import budget
from rules_engine.forecast.chance import Chance, Odds, chance
from rules_engine.forecast.fates import KILLED
from rules_engine.forecast.groups import Group
from rules_engine.forecast.together import Record, Together
from rules_engine.game.actions.travel import under_way
from rules_engine.game.sight import journey as sight
from rules_engine.game.state.table import Reason, Table
from rules_engine.journey.progress import Progress
from rules_engine.journey.supplies import UNIT, Need, Stock
from rules_engine.journey.way import MAX_DAYS
from rules_engine.units import DAY

C = TypeVar("C", bound=Condition)


@dataclass(frozen=True)
class Effort:
    futures: int
    work: int
    """In ticks run, or the like, for each fortnight."""
    fortnights: int
    """The most that are paid for."""


FULL = Effort(400, 160_000, 3)
"""So many futures put every chance within 5 points."""
QUICK = Effort(24, 20_000, 1)


@dataclass(frozen=True)
class Spread:
    """Eight futures in ten are from `low` to `high`."""

    low: float
    typical: float
    high: float


@dataclass(frozen=True)
class Prospect:
    futures: int
    reached: int | None
    """The seconds that it covers, if the work ran out before every journey was over."""
    all_arrive: Chance
    """That the journey is finished, and nobody who is alive now has died."""
    someone_dies: float
    day: Spread | None
    """The journey's day of arrival, if any future has one."""
    miles: tuple[Spread, ...]
    """Since setting out: now, and every 24 h from now."""
    left: dict[Need, Spread]
    """Rations and quarts at the end, of what is counted and not plentiful."""
    runs_out: dict[Need, float]
    stalls: float
    """The chance of three days running with no progress."""
    odds: tuple[Odds, ...]
    """Each living character's."""


def prospect(table: Table, effort: Effort = FULL, seed: int = 0) -> Prospect:
    """The same question always gets the same answer, and the table's dice are not touched."""
    journey, start = under_way(table), table.now
    party = [found for found in table.here() if not _all(found.state, Dead)]
    (progress,) = _all(table.party.state, Progress)
    set_out = progress.miles(start)
    miles = {0: Spread(set_out, set_out, set_out)}

    def days_to_come(crowd: Together) -> float:
        days = (crowd.now - start) // DAY
        miles[days] = far = _miles(crowd.record, crowd.parties(), crowd.now)
        by_days = (journey.days or MAX_DAYS) - progress.day + 1 - days
        if journey.distance is None:
            return by_days
        pace = (far.high - set_out) / days
        return min(by_days, (journey.distance - far.typical) / pace if pace else days)

    course = budget.Course((MAX_DAYS + 2) * DAY, DAY, days_to_come)
    lengths = (sight.days_needed(table, journey), sight.days_allowed(table, journey))
    fortnights = min(max(min(filter(None, lengths), default=0) / 14, 1), effort.fortnights)
    work = int(effort.work * fortnights)
    followed = budget.follow(table, party, course, effort.futures, work, seed)
    record, size = followed.record, followed.size
    ended = [group for group in record.ended if group.futures & record.futures]
    if followed.reached == course.horizon:
        last = max(group.at for group in ended)
        miles[-(-(last - start) // DAY)] = _miles(record, (), last)
    arrived = record.halted[Reason.ARRIVED] & record.futures
    bereaved = reduce(or_, (record.fated[place, KILLED] for place in range(len(party))), 0)
    whole = arrived & ~bereaved
    arrivals: Counter[int] = Counter()
    days: Counter[float] = Counter()
    for group in ended:
        arrivals[group.at - start] += (group.futures & whole).bit_count()
        days[_all(group.state, Progress)[0].day] += (group.futures & arrived).bit_count()

    def share(reason: Reason) -> float:
        return (record.halted[reason] & record.futures).bit_count() / size

    left = _left(ended, record.futures)
    runs_out = {"food": share(Reason.NO_FOOD), "water": share(Reason.NO_WATER)}
    return Prospect(
        size,
        None if followed.reached == course.horizon else followed.reached,
        chance(arrivals, size, followed.reached),
        (bereaved & record.futures).bit_count() / size,
        _spread(days) if arrived else None,
        tuple(miles.values()),
        left,
        {need: runs_out[need] for need in left},
        share(Reason.STALLED),
        tuple(followed.odds(found.name, place) for place, found in enumerate(party)),
    )


def _miles(record: Record, going: Iterable[Group], now: int) -> Spread:
    gone: Counter[float] = Counter()
    for group, at in (*((each, each.at) for each in record.ended), *((g, now) for g in going)):
        count = (group.futures & record.futures).bit_count()
        gone[_all(group.state, Progress)[0].miles(at)] += count
    return _spread(gone)


def _left(ended: list[Group], futures: int) -> dict[Need, Spread]:
    amounts: dict[Need, Counter[float]] = {}
    for group in ended:
        for stock in _all(group.state, Stock):
            if not stock.plenty:
                counts = amounts.setdefault(stock.need, Counter())
                counts[stock.amount / UNIT] += (group.futures & futures).bit_count()
    return {need: _spread(counts) for need, counts in amounts.items()}


def _all(state: State, kind: type[C]) -> list[C]:
    return [found for found in state.conditions if isinstance(found, kind)]


def _spread(counts: Counter[float]) -> Spread:
    values = sorted(value for value in counts if counts[value])
    reached = list(zip(values, accumulate(counts[value] for value in values), strict=True))
    marks = (share * counts.total() for share in (0.1, 0.5, 0.9))
    return Spread(*(next(value for value, count in reached if count >= mark) for mark in marks))
