"""How fast they travel, and when a careful party waits (DND-26)."""

from rules_engine.core import Ruleset, Subject, overridable
from rules_engine.journey import traveller
from rules_engine.journey.way import Pace, Travelling
from rules_engine.rulesets.dnd5.exhaustion import EXHAUSTION, Exhaustion, level
from rules_engine.rulesets.dnd5.march import HOURS_IN_A_DAY, DaysMarch
from rules_engine.rulesets.dnd5.needs import is_past_help
from rules_engine.rulesets.dnd5.poison.course import Poisoned
from rules_engine.rulesets.dnd5.ruleset import DND, DND_2014

_AN_HOUR: dict[Pace, int] = {"slow": 2, "normal": 3, "fast": 4}
_A_DAY: dict[Pace, int] = {"slow": 18, "normal": 24, "fast": 30}
_WORN_OUT = 3


@overridable
def pace_allowed(c: Subject, way: Travelling) -> Pace:
    return min(way.pace, way.ground.fastest, key=_AN_HOUR.__getitem__)


@overridable
def is_slowed(c: Subject) -> bool:
    """Whether exhaustion has halved a speed of 30 ft."""
    return level(c) >= 3


@overridable
def going(c: Subject, way: Travelling) -> float:
    """What their pace's miles are multiplied by."""
    return 1


@DND.overrides(traveller.has_paces)
def _has_paces(rules: Ruleset) -> bool:
    return True


@DND.overrides(traveller.pace)
def _pace(c: Subject, way: Travelling) -> Pace:
    torpid = any(dose.poison.effect == "half speed" for dose in c.all(Poisoned))
    return "slow" if torpid or is_slowed(c) else pace_allowed(c, way)


@DND.overrides(traveller.walking_speed)
def _walking_speed(c: Subject, way: Travelling) -> float:
    pace = traveller.pace(c, way)
    march = c.find(DaysMarch)
    mph = _AN_HOUR[pace] if march and march.is_long else _A_DAY[pace] / HOURS_IN_A_DAY
    return mph * going(c, way)


@DND.overrides(traveller.is_worn_out)
def _is_worn_out(c: Subject) -> bool:
    """Nobody sits down to wait for food or water that is not there."""
    if level(c) >= _WORN_OUT and not all(is_past_help(c, loss) for loss in c.all(Exhaustion)):
        return True
    return traveller.has_a_low_pool(c, besides=EXHAUSTION)


@DND_2014.overrides(pace_allowed)
def _pace_allowed(c: Subject, way: Travelling) -> Pace:
    return way.pace


@DND_2014.overrides(is_slowed)
def _is_slowed(c: Subject) -> bool:
    return level(c) >= 2


@DND_2014.overrides(going)
def _going(c: Subject, way: Travelling) -> float:
    return 0 if level(c) >= 5 else 0.5 if way.ground.difficult else 1
