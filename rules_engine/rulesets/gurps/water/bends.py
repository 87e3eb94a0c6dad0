"""The bends (BEND-01 to BEND-06)."""

import math
from collections.abc import Iterator
from typing import Annotated

from rules_engine.core import Condition, Every, Mod, Penalty, Subject, Treatment, tick
from rules_engine.core.options import Delay, Distance
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.common.injury import KnockedOut, injure
from rules_engine.rulesets.gurps.common.recovery import pain
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GurpsHazard
from rules_engine.rulesets.gurps.common.traits import DOESNT_BREATHE
from rules_engine.units import HOUR, MINUTE, show_distance, show_duration

DECOMPRESSION = "decompression"

SAFE_DEPTH = 60  # BEND-01
STAGE_FEET = 20
STAGE_TIME = 10 * MINUTE

ASCENT_ROLL = Check("BEND-03", "Ascent roll", "Scuba", "Hard Hat Diving")
BENDS_ROLL = Check("BEND-04", "Roll against the bends", "HT", tags={"bends"})


def can_get_bends(c: Subject) -> bool:
    return not c[DOESNT_BREATHE] and not BENDS_ROLL.immune(c)


class Surfacing(GurpsHazard, frozen=True):
    depth: Annotated[Distance, "The deepest that they breathed compressed air, such as 100ft"]

    title = "ascent from a dive"
    lasting = False

    @property
    def feet(self) -> float:
        return round(self.depth, 2)  # so that a metric depth on a boundary is not just over it


class Ascent(Surfacing, frozen=True):
    decompression: Annotated[Delay, "How long they took to come up, such as 20m; 0 for no stops"]

    command = "water bends"

    @property
    def needed(self) -> int:
        """BEND-02: the seconds of a safe ascent."""
        return math.ceil(self.feet / STAGE_FEET) * STAGE_TIME if self.feet > SAFE_DEPTH else 0

    def begin(self, c: Subject) -> None:
        at_risk = self.needed and can_get_bends(c)
        if at_risk and (ASCENT_ROLL.roll(c).failed or self.decompression < self.needed):
            c.after(0, self.surface)
        else:
            c.tell("BEND-03", "comes up safely")

    @tick("Roll against the bends")
    def surface(self, c: Subject) -> None:
        """BEND-04."""
        haste = max(self.needed - self.decompression - STAGE_TIME, 0) // (5 * MINUTE)
        if not Bends(haste, self.needed, modifier=self.modifier).strikes(c):
            c.tell("BEND-05", "unharmed")

    def figures(self, world: World) -> str:
        depth = show_distance(self.depth, world.units)
        if not self.needed:
            return f"{depth}: too shallow for the bends"
        taken = show_duration(self.decompression) if self.decompression else "none"
        return f"{depth}, decompression {taken} of the {show_duration(self.needed)} needed"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield "BEND-01", "Workers leaving a pressurised tunnel run the same risk."


class Bends(Condition, frozen=True):
    """BEND-05."""

    haste: int
    """The penalty for the decompression that they skipped."""
    needed: int

    affliction = "the bends"
    ending = "recovered from {}"

    def strikes(self, c: Subject) -> bool:
        roll = BENDS_ROLL.roll(c, Mod("BEND-04", "decompression skipped", -self.haste))
        if roll.success:
            return False
        old = c.find(Bends) or self
        c.update(self, haste=max(old.haste, self.haste), needed=max(old.needed, self.needed))
        if roll.critical:
            c.put(KnockedOut())
        injure(c, c.dice("BEND-05", "2d6" if roll.critical else "1d6"), DECOMPRESSION)
        return True

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not c.find(Recompress):
            yield Every(HOUR, self.worsen)

    @tick("Roll against the bends")
    def worsen(self, c: Subject) -> None:
        if not self.strikes(c):
            c.drop(self)

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield from pain(c, self, "BEND-05", -2)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield Recompress()


class Recompress(Treatment, frozen=True):
    rule = "BEND-06"
    title = "recompress"

    def duration(self, c: Subject) -> int:
        return bends.needed if (bends := c.find(Bends)) else 0

    def finish(self, c: Subject) -> None:
        c.drop(c.find(Bends))
