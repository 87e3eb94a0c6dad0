"""First Aid, once for the wounds taken so far (BASIC-05)."""

from collections.abc import Iterator

from rules_engine.core import Condition, Rule, Subject, Treatment
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.cold.frostbite import FROSTBITE, TRENCH_FOOT
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.traits import TECH_LEVEL
from rules_engine.rulesets.gurps.common.wounds import INJURY, Wound, heal
from rules_engine.rulesets.gurps.conditions.infection import InfectionRisk
from rules_engine.rulesets.gurps.heat.jungle_rot import ROT
from rules_engine.rulesets.gurps.heat.sunburn import SUNBURN
from rules_engine.units import MINUTE

FIRST_AID = Check("BASIC-05", "First Aid", "First Aid", "Physician", plain=True)

_ADDS = (-4, -4, -3, -3, -2, -2, -1, -1, 0, +1)
"""To the die of healing, by tech level."""
_AILMENTS = (FROSTBITE, TRENCH_FOOT, SUNBURN, ROT)
"""Cold, heat and disease that have a place on the body. The rest of them, and poison, have none."""


class Dressed(Condition, frozen=True):
    """The points of one wound that have had their First Aid."""

    wound: str
    points: int

    @property
    def slot(self) -> str:
        return self.wound

    def review(self, c: Subject) -> None:
        wound = c.conditions.get(self.wound)
        if not isinstance(wound, Wound):
            c.drop(self)
        elif wound.points < self.points:
            c.update(self, points=wound.points)


def _fresh(c: Subject, wound: Wound) -> int:
    """The points of it that First Aid can still be tried on."""
    if wound.cause in _AILMENTS or not (wound.part or wound.cause == INJURY):
        return 0
    return wound.points - (dressed.points if (dressed := c.find(Dressed, wound.key)) else 0)


class FieldMedicine(Rule, frozen=True):
    def treatments(self, c: Subject) -> Iterator[Treatment]:
        """The flames have to be put out first."""
        is_alight = any(found.affliction == "on fire" for found in c.conditions.values())
        if not is_alight and any(_fresh(c, wound) for wound in c.own(Wound)):
            yield FirstAid()


class FirstAid(Treatment, frozen=True):
    rule = "BASIC-05"
    title = "give First Aid"
    risk = "making it worse"

    def duration(self, c: Subject) -> int:
        level = c.helper[TECH_LEVEL]
        return (30 if level <= 4 else 20 if level <= 7 else 10) * MINUTE

    def finish(self, c: Subject) -> None:
        roll = FIRST_AID.roll(c.helper)
        if roll.success:
            adds = _ADDS[min(c.helper[TECH_LEVEL], len(_ADDS) - 1)]
            dice = f"1d6{adds:+}" if adds else "1d6"
            _mend(c, max(6 + adds if roll.critical else c.dice(self.rule, dice, "healing"), 1))
        elif roll.critical:
            injure(c, 2, INJURY)
        else:
            c.tell(self.rule, "the First Aid does no good")
        for wound in c.own(Wound):
            if _fresh(c, wound):
                c.put(Dressed(wound.key, wound.points, hazard_id=wound.hazard_id))


def _mend(c: Subject, points: int) -> None:
    for wound in c.own(Wound):
        if not (fresh := _fresh(c, wound)):
            continue
        for risk in c.own(InfectionRisk):  # BASIC-04
            if (risk.cause, risk.part) == (wound.cause, wound.part):
                c.drop(risk)
        if healed := min(points, fresh):
            heal(c, wound, healed)
            points -= healed


BASIC.always(FieldMedicine())
