"""What keeps the cold out, and getting wet and dry (DND-14)."""

from collections.abc import Iterator

from rules_engine.core import Choice, Every, Rule, Subject, Switch, tick
from rules_engine.core.common import COLD_AIR, HOT_AIR, IMMERSED, SHELTER, WARM
from rules_engine.journey import traveller
from rules_engine.journey.camp import in_camp
from rules_engine.journey.weather import air_around, is_rained_on
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.units import HOUR

GEAR, DRY, WET = "arctic gear", "dry", "wet"
IN_THE_OPEN = 4 * HOUR
"""How long clothes take to dry under running weather, short of extreme cold."""

CLOTHING = DND.circumstance(
    Choice(
        "clothing",
        "Dry arctic gear stops saves against extreme cold",
        "winter",
        ("none", "light", "winter", GEAR),
    )
)
WETNESS = DND.circumstance(Choice("wetness", "Wet arctic gear is no help", DRY, (DRY, WET)))
BLANKET = DND.circumstance(Switch("blanket", "2024: advantage against extreme cold"))
BEDROLL = DND.circumstance(Switch("bedroll", "2024: no saves against extreme cold while resting"))


def in_dry_gear(c: Subject) -> bool:
    return c[CLOTHING] == GEAR and c[WETNESS] == DRY


def soak(c: Subject) -> None:
    if in_dry_gear(c):
        c.tell("DND-14", "arctic gear is wet", "no help until it has had 1 h in warm shelter")
    c.set(WETNESS, WET)


@DND.overrides(traveller.get_wet)
def _get_wet(c: Subject) -> None:
    c.set(WETNESS, WET)


class Drying(Rule, frozen=True):
    def clocks(self, c: Subject) -> Iterator[Every]:
        if c[WETNESS] == DRY or c.marked(IMMERSED) or is_rained_on(c):
            return
        known = {mark for rule in c.besides(self) for mark in rule.marks}  # their sheet shows it
        if c[SHELTER] == WARM or HOT_AIR in known or in_camp(c):
            yield Every(HOUR, self.dry)
        elif air_around(c) and COLD_AIR not in known:
            yield Every(IN_THE_OPEN, self.dry)

    @tick("Clothes dry", quiet=True)
    def dry(self, c: Subject) -> None:
        c.set(WETNESS, DRY)
        if c[CLOTHING] == GEAR:
            c.tell("DND-14", "arctic gear is dry again")


DND.always(Drying())
