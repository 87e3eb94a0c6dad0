"""Getting soaked, and drying off afterwards (WATER-35, ARC-18)."""

from collections.abc import Iterator

from rules_engine.core import Condition, Every, Rule, Subject, tick
from rules_engine.core.common import IMMERSED
from rules_engine.journey import traveller
from rules_engine.journey.camp import in_camp
from rules_engine.journey.weather import is_rained_on
from rules_engine.rulesets.gurps.cold.surroundings import in_the_cold, in_the_warm
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.traits import WETNESS
from rules_engine.rulesets.gurps.water.suits import watertight
from rules_engine.units import HOUR

DRIER = {"soaked": "wet", "wet": "damp", "damp": "dry"}


def drench(c: Subject) -> None:
    if not watertight(c):
        c.set(WETNESS, "soaked")
        c.cancel(c.put(Drying("soaked")).dry)


@GURPS.overrides(traveller.get_wet)
def _get_wet(c: Subject) -> None:
    if c[WETNESS] in ("dry", "damp") and not watertight(c):
        c.set(WETNESS, "wet")
        c.cancel(c.put(Drying("wet", from_rain=True)).dry)


class Drying(Condition, frozen=True):
    """It stops if someone sets the wetness by hand, which then stays until they are in the warm."""

    wetness: str
    from_rain: bool = False
    """Its coming is not news, so nor is its going."""

    def review(self, c: Subject) -> None:
        if c[WETNESS] != self.wetness or self.wetness not in DRIER:
            c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        too_cold = bool(in_the_cold(c)) and not in_camp(c)
        yield Every(HOUR, self.dry, paused=c.marked(IMMERSED) or too_cold or is_rained_on(c))

    @tick("Dries a little", quiet=True)
    def dry(self, c: Subject) -> None:
        c.set(WETNESS, c.update(self, wetness=DRIER[self.wetness]).wetness)
        if c[WETNESS] == "dry" and not self.from_rain:
            c.tell("WATER-35", "dry again")


class DryingOff(Rule, frozen=True):
    """However they got wet, nobody stays so in warm shelter or a journey's camp."""

    def clocks(self, c: Subject) -> Iterator[Every]:
        if WETNESS.key in c.values and (in_the_warm(c) or in_camp(c)) and not c.find(Drying):
            yield Every(0, self.undress)

    @tick(quiet=True)
    def undress(self, c: Subject) -> None:
        c.put(Drying(c[WETNESS]))


GURPS.always(DryingOff())
