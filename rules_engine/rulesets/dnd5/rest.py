"""The long rest (DND-10, DND-11)."""

from collections.abc import Iterator
from functools import partial

from rules_engine.core import Condition, Every, Rule, Subject, Switch, tick
from rules_engine.core.common import SHELTER, WARM
from rules_engine.journey.supplies import Provisions
from rules_engine.journey.way import way_of
from rules_engine.rulesets.dnd5.dying import Down
from rules_engine.rulesets.dnd5.exhaustion import (
    NO_LEVEL_FROM_REST,
    Exhaustion,
    relieve,
    rest_lacks,
)
from rules_engine.rulesets.dnd5.hit_points import Damage, heal
from rules_engine.rulesets.dnd5.ruleset import DND, resting
from rules_engine.units import DAY, HOUR, MINUTE

NEEDS_WARMTH = DND.setting(Switch("rest needs warm shelter", "A long rest counts only there"))
TAKES_A_WEEK = DND.setting(Switch("rest takes a week", "A long rest takes 7 days"))

NO_HP_FROM_REST = "no HP from rest"
"""A mark. What no healing at all can restore is held by a rule's `blocks`."""
_LIE_IN = 15 * MINUTE
"""How much earlier one dawn may be than the last."""


class Lingering(Condition, frozen=True):
    """Something that takes a turn with each long rest."""

    def rested(self, c: Subject) -> None:
        """Runs once the rest has done its good. For a save, set a tick with `c.after(0, ...)`."""


class Rested(Condition, frozen=True):
    """Too soon after one long rest for the next to start. That also makes it one in 24 hours."""

    def review(self, c: Subject) -> None:
        """A journey has one march a day, so the camp after each allows a rest."""
        if _on_the_march(c):
            c.drop(self)

    @tick("May start a long rest", quiet=True)
    def expire(self, c: Subject) -> None:
        c.drop(self)


class Settled(Condition, frozen=True):
    """They have had a long rest in this camp, and take another only if it has something to do."""

    def review(self, c: Subject) -> None:
        if not resting(c):
            c.drop(self)


class Unrefreshed(Condition, frozen=True):
    """A rest has just removed no level. It still may, if a day of full meals is about to end."""

    @tick("Long rest ends")
    def catch_up(self, c: Subject) -> None:
        c.drop(self)
        c.concerns(LONG_REST)
        _remove_a_level(c)

    @tick(quiet=True)
    def expire(self, c: Subject) -> None:
        c.drop(self)


_AILMENTS: tuple[type[Condition], ...] = (Exhaustion, Damage, Lingering)


class LongRest(Rule, frozen=True):
    def review(self, c: Subject) -> None:
        timer = None if resting(c) else c.timer(self.finish)
        if timer and timer.recurring and timer.remaining <= _LIE_IN and _on_the_march(c):
            c.after(0, self.finish)

    def clocks(self, c: Subject) -> Iterator[Every]:
        sheltered = c[SHELTER] == WARM or not c[NEEDS_WARMTH]
        if not resting(c) or not sheltered or c.find(Rested) or c.find(Down):
            return
        if not c.find(Settled) or any(map(c.all, _AILMENTS)):
            yield Every(7 * DAY if c[TAKES_A_WEEK] else 8 * HOUR, self.finish)

    @tick("Long rest ends", quiet=True)
    def finish(self, c: Subject) -> None:
        if any(map(c.own, _AILMENTS)):
            c.tell("DND-10", "finishes a long rest", recap="")
        elif c.find(Settled):
            for kind in _AILMENTS:
                for reason in c.all(kind):
                    c.concerns(reason)
        if not _remove_a_level(c) and c.own(Exhaustion) and c.within(Provisions):
            c.put(Unrefreshed(), lasts=HOUR)
        if not c.marked(NO_HP_FROM_REST):
            for batch in filter(None, c.batches(c.all(Damage))):
                c.under(batch[0], partial(_heal_all, batch))
        for found in c.all(Lingering):
            c.under(found, found.rested)
        c.put(Rested(), lasts=16 * HOUR)
        if not c.find(Settled):
            c.put(Settled())


def _on_the_march(c: Subject) -> bool:
    way = way_of(c)
    return way is not None and way.phase == "march" and not resting(c)


def _remove_a_level(c: Subject) -> bool:
    levels = [found for found in (*c.own(Exhaustion), *c.all(Exhaustion)) if not c.blocked(found)]
    if not levels or c.marked(NO_LEVEL_FROM_REST) or rest_lacks(c):
        return False
    c.under(levels[0], lambda c: relieve(c, 1, levels[:1], "a long rest"))
    return True


def _heal_all(batch: list[Damage], c: Subject) -> None:
    heal(c, sum(damage.points for damage in batch), batch, "a long rest")


LONG_REST = LongRest()
DND.always(LONG_REST)
