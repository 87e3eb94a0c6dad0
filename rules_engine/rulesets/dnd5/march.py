"""The day's hours on the road, and the forced march (DND-27)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_engine.core import Condition, Every, Priority, Subject, tick
from rules_engine.journey import traveller
from rules_engine.journey.way import way_of
from rules_engine.rulesets.dnd5.altitude import is_winded
from rules_engine.rulesets.dnd5.endurance import save_or_tire
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.units import DAY, HOUR, MINUTE

HOURS_IN_A_DAY = 8
_FULL_DAY = HOURS_IN_A_DAY * HOUR
_SHORTEST_NIGHT = 15 * MINUTE


class DaysMarch(Condition, frozen=True):
    """It outlasts a journey by a night, so setting out again at once resets nothing."""

    begun: bool = False
    is_long: bool = False
    """They have walked 8 hours by the clock."""
    hours_past: int | None = None
    """The hours past 8, as DND-19 counts them. None until there have been 8."""
    winded: bool = False
    """Whether its timers are running at two hours to the hour."""

    def review(self, c: Subject) -> None:
        if not _is_walking(c):
            return
        if (winded := is_winded(c)) != self.winded:
            self._rescale(c, 0.5 if winded else 2)
        if not self.begun or winded != self.winded:
            c.update(self, begun=True, winded=winded)

    def _rescale(self, c: Subject, by: float) -> None:
        counted = self.overrun if self.hours_past is None else self.strain
        if c.resume(counted) and (timer := c.timer(counted)):
            scaled = replace(timer, remaining=int(timer.remaining * by), span=int(timer.span * by))
            c.timers[c.timers.index(timer)] = scaled

    def clocks(self, c: Subject) -> Iterator[Every]:
        way = way_of(c)
        if self.begun:
            hour, still = HOUR // 2 if self.winded else HOUR, not _is_walking(c)
            if self.hours_past is None:
                yield Every(HOURS_IN_A_DAY * hour, self.overrun, paused=still)
            else:
                yield Every(hour, self.strain, paused=still)
            if self.is_long:
                yield Every(DAY - _FULL_DAY, self.come_round, paused=still)
            else:
                yield Every(_FULL_DAY, self.lengthen, paused=still)
        if way is None:
            yield Every(_FULL_DAY, self.start_over)
        elif self.begun and way.is_camped:
            night = (DAY - way.hours * HOUR) // 2
            yield Every(min(max(night, _SHORTEST_NIGHT), _FULL_DAY), self.start_over)

    @tick(quiet=True)
    def overrun(self, c: Subject) -> None:
        """On most days the clock's 8 hours end with it, and need no tick of their own."""
        by_the_clock = c.timer(self.lengthen)
        c.update(self, hours_past=0, is_long=not (by_the_clock and by_the_clock.remaining))

    @tick(quiet=True)
    def lengthen(self, c: Subject) -> None:
        c.update(self, is_long=True)

    @tick("Forced march")
    def strain(self, c: Subject) -> None:
        hours_past = (self.hours_past or 0) + 1
        save_or_tire(c, "DND-27", 10 + hours_past, "a forced march")
        c.update(self, hours_past=hours_past)

    @tick(priority=Priority.EXPIRY, quiet=True)
    def come_round(self, c: Subject) -> None:
        """They have walked the clock round, and its last hour's save has been made."""
        self.start_over(c)

    @tick(quiet=True)
    def start_over(self, c: Subject) -> None:
        for count in self.overrun, self.strain, self.lengthen, self.come_round:
            c.cancel(count)
        if way_of(c):
            c.put(DaysMarch(hazard_id=self.hazard_id))
        else:
            c.drop(self)


def _is_walking(c: Subject) -> bool:
    way = way_of(c)
    return way is not None and way.on_foot and c.able


@DND.overrides(traveller.take_the_road)
def _take_the_road(c: Subject) -> None:
    c.put(replace(c.find(DaysMarch) or DaysMarch(), hazard_id=c.context.hazard_id))
