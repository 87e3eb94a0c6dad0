"""A number that harm moves, such as HP. It is derived from conditions, never stored."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.units import show_number

if TYPE_CHECKING:
    from rules_engine.core.subject import Subject


@dataclass(frozen=True)
class Pool:
    name: str
    current: Callable[[Subject], float]
    maximum: Callable[[Subject], int | None]
    adjust: Callable[[Subject, int], None]
    """Move it by this much on the GM's word, with no rolls."""
    shown: Callable[[Subject], bool] = lambda _: True
    spend: Callable[[Subject, int], None] | None = None
    """Take off points that they have chosen to spend, if the rules may add to the cost."""
    rising: bool = False
    """Whether harm raises it."""
    grade: Callable[[Subject, float], str] = lambda *_: ""
    """The name of the level that it stands at with this value, if its levels have names."""
    new_grade: str = ""
    """How a change of grade is told, with `{}` for the grade, if that is news."""
    matters: Callable[[Subject], bool] = lambda _: True
    """Whether it is worth a place on a sheet or a status just now."""
    alias: Callable[[Subject], str] = lambda _: ""
    """What this table calls it, if the GM may rename it."""
    long_names: tuple[str, ...] = ()
    """What else people call it."""
    signs: tuple[str, str] | None = None
    """What onlookers see of an NPC as it falls, and as it rises. Without these, nothing."""
    key: str = ""
    """Given by its ruleset. A score with the same key is its maximum."""

    def label(self, c: Subject) -> str:
        return self.alias(c) or c.ruleset.pools.get(self.key, self).name

    def is_low(self, c: Subject, value: float) -> bool:
        """Under a third, or half way up one that harm raises."""
        if not (full := self.maximum(c)):
            return False
        return 2 * value >= full if self.rising else 3 * value < full

    def reading(self, c: Subject) -> str:
        """Such as `HP -12/10 (near death)`."""
        now, full = self.current(c), self.maximum(c)
        reading = f"{self.label(c)} {show_number(now)}" + (f"/{full}" if full else "")
        return f"{reading} ({grade})" if (grade := self.grade(c, now)) else reading


def vigour(c: Subject) -> float:
    """How much is left of the pool in which they are worst off, from 0 to 1."""
    least = 1.0
    for pool in c.ruleset.pools.values():
        if pool.shown(c) and (full := pool.maximum(c)):
            share = pool.current(c) / full
            least = min(least, 1 - share if pool.rising else share)
    return max(least, 0) if c.alive else 0
