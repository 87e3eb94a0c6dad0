"""What cold injuries need to know about where the victim is."""

from rules_engine.core import Mod, Subject, Switch
from rules_engine.core.common import IMMERSED, SHELTER, WARM
from rules_engine.journey.camp import is_under_cover
from rules_engine.rulesets.gurps.common.ruleset import GURPS, GurpsHazard

NO_WARMTH = GURPS.circumstance(
    Switch("no warmth", "Not even a flame or a friend's body heat for treating cold injuries")
)


class Chilling(GurpsHazard, frozen=True):
    """Air or water that is cold enough to cause hypothermia."""

    def bites(self, c: Subject) -> bool:
        """Whether it is drawing heat from them now."""
        raise NotImplementedError

    def is_arctic(self, c: Subject) -> bool:
        """Whether it kills at the faster rate of COLD-48."""
        raise NotImplementedError


def in_the_cold(c: Subject) -> list[Chilling]:
    return [hazard for hazard in c.within(Chilling) if hazard.bites(c)]


def in_the_warm(c: Subject) -> bool:
    return c[SHELTER] == WARM and not c.marked(IMMERSED)


def warmed_in_camp(c: Subject) -> bool:
    """Travellers under cover have the shelter and the body heat that ARC-19 asks for."""
    return is_under_cover(c) and not c[NO_WARMTH]


def can_warm_up(c: Subject) -> bool:
    return in_the_warm(c) or warmed_in_camp(c)


def field_conditions(c: Subject) -> list[Mod]:
    """ARC-19. Body heat counts as warmth, and is to hand unless the GM says not."""
    unsheltered = c[SHELTER] == "none" and bool(in_the_cold(c))
    return [
        Mod("ARC-19", "no shelter", -5 * unsheltered),
        Mod("ARC-19", "no warmth", -5 * c[NO_WARMTH]),
    ]
