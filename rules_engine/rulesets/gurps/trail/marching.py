"""How fast a character walks, and what it costs them (BASIC-21, BASIC-22)."""

from collections.abc import Iterator

from rules_engine.core import Condition, Every, Exposure, Subject, tick
from rules_engine.core.losses import incur, restore
from rules_engine.journey import traveller
from rules_engine.journey.way import Travelling, way_of
from rules_engine.journey.weather import air_around
from rules_engine.rulesets.gurps.basic.fatigue import Taxing
from rules_engine.rulesets.gurps.common.fatigue import FP, Fatigue, fatigue, fp
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, resting
from rules_engine.rulesets.gurps.common.scores import basic_move, max_fp, max_hp, trained
from rules_engine.rulesets.gurps.common.traits import ENCUMBRANCE, heat_tolerance
from rules_engine.rulesets.gurps.common.wounds import hp
from rules_engine.rulesets.gurps.heat.air import HotAir
from rules_engine.rulesets.gurps.trail.privation import is_lost_to
from rules_engine.rulesets.gurps.trail.sleep import watch_sleep
from rules_engine.units import DAY, HOUR

MARCHING = "marching"
HIKE = Check("BASIC-21", "Hiking roll", "Hiking")

_HOURS_IN_A_MARCH = 12
_HOT = 80
_LEAST_SOUND_FP = 4
"""Under this, the third edition halves Move and cold begins to cost HP (CORE-15, CORE-16)."""


class OnTheRoad(Exposure, frozen=True):
    def review(self, c: Subject) -> None:
        way = way_of(c)
        if way is None or way.hazard_id != self.hazard_id:
            return c.drop(self)
        watch_sleep(c)
        is_walking = way.on_foot and not resting(c) and c.able
        _stand_below(c, _cost(c) if is_walking else 0)
        if is_walking and trained(c, "Hiking") and not c.find(Hiked) and not c.timer(self.hike):
            c.after(0, self.hike)
        return None

    @tick(HIKE.title, asks=False, quiet=True)
    def hike(self, c: Subject) -> None:
        c.put(Hiked(HIKE.roll(c).success))


class Hiked(Condition, frozen=True):
    """Today's Hiking roll."""

    well: bool

    of_the_hazard = True

    def review(self, c: Subject) -> None:
        if self.hazard_id not in c.exposed:
            c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(DAY, self.see_the_day_out)
        if (way := way_of(c)) and way.is_camped:
            yield Every(4 * HOUR, self.settle_in)

    @tick("Today's Hiking roll lapses", quiet=True)
    def see_the_day_out(self, c: Subject) -> None:
        c.drop(self)

    @tick("The day's march is over", quiet=True)
    def settle_in(self, c: Subject) -> None:
        c.drop(self)


def _cost(c: Subject) -> int:
    temperatures = [heat.temperature for heat in c.within(HotAir)]
    if air := air_around(c):
        temperatures.append(air.temperature)
    is_hot = max(temperatures, default=0) - heat_tolerance(c) > _HOT
    return 1 + c[ENCUMBRANCE] + is_hot + sum(each.toll(c).value for each in c.within(Taxing))


def _stand_below(c: Subject, cost: int) -> None:
    """Bring what marching has taken up to the cost, and let it give way to other losses."""
    held, full = fatigue(c, MARCHING), max_fp(c)
    if not full or not (cost or held):
        return
    before = fp(c)
    known = full + held - sum(loss.points for loss in c.own(Fatigue))
    room = min(known - max(-(-full // 3), _LEAST_SOUND_FP), before + held - 1)
    change = max(min(max(cost, held), room), 0) - held
    if change > 0:
        incur(c, Fatigue(MARCHING, points=change))
    elif change < 0:
        restore(c, -change, [loss for loss in c.all(Fatigue) if is_lost_to(loss, MARCHING)])
    c.moved(FP, before, MARCHING if change > 0 else "easing off")


def move(c: Subject) -> int:
    """After encumbrance, injury and fatigue."""
    penalties = c.penalties()
    lame = basic_move(c) + sum(p.amount for p in penalties if p.what == "Move")
    laden = max(lame * (5 - c[ENCUMBRANCE]) // 5, 1)
    is_slowed = any("half Move" in p.what or p.what == "collapsed" for p in penalties)
    return (laden + 1) // 2 if is_slowed else laden


@GURPS.overrides(traveller.take_the_road)
def _take_the_road(c: Subject) -> None:
    c.put(OnTheRoad())


@GURPS.overrides(traveller.walking_speed)
def _walking_speed(c: Subject, way: Travelling) -> float:
    miles = 10 * move(c) * way.ground.going
    if way.terrain != "snow" and (air := air_around(c)) and air.falling:
        miles /= 2
    if (hiked := c.find(Hiked)) and hiked.well:
        miles *= 1.2
    return miles / _HOURS_IN_A_MARCH


@GURPS.overrides(traveller.is_worn_out)
def _is_worn_out(c: Subject) -> bool:
    full = max_fp(c)
    is_weary = full is not None and 3 * (fp(c) + fatigue(c, MARCHING)) < full
    return is_weary or 3 * hp(c) < max_hp(c)
