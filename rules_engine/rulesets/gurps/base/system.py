"""The GURPS system and its two editions."""

from rules_engine.core import Condition, Hazard, Subject, System
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER

GURPS = System("gurps", "GURPS", turn=1)
GURPS.circumstance(ACTIVITY)
GURPS.circumstance(SHELTER)


class GurpsHazard(Hazard, frozen=True):
    system = GURPS


def fourth_edition(c: Subject) -> bool:
    return "gurps4" in c.world.rulesets


def resting(c: Subject) -> bool:
    """CORE-18: someone who is unconscious is resting, whatever they were doing."""
    return c[ACTIVITY] == RESTING or not c.conscious


def awaited(c: Subject, loss: Condition) -> str:
    """What a wound or fatigue waits for, if it is not recovering."""
    return c.blocked(loss) or ("" if resting(c) else "rest")
