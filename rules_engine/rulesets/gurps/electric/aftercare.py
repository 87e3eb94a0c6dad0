"""Electrical burns, which lie deep and are hard to judge (ELEC-18, ELEC-19)."""

from collections.abc import Iterator, Mapping

from rules_engine.core import By, Condition, Subject, Treatment
from rules_engine.rulesets.gurps.burns.degrees import BURN
from rules_engine.rulesets.gurps.common.body import PARTS
from rules_engine.rulesets.gurps.common.recovery import UNDER_CARE
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.units import HOUR, MINUTE

EXAMINE = Check("ELEC-18", "Examining an electrical burn", "Diagnosis-2", "First Aid-2")
TEND = Check("ELEC-19", "Treating an electrical burn", "Physician-2", "Surgery-2")


def note_burns(c: Subject, burns: Mapping[str, int]) -> None:
    if any(burns.values()):
        old = c.claim(ElectricalBurn) or ElectricalBurn()
        parts = tuple(part for part in PARTS if part in old.parts or burns.get(part))
        c.update(old, parts=parts, examined=False)


class ElectricalBurn(Condition, frozen=True):
    parts: tuple[str, ...] = ()
    examined: bool = False
    tended: bool = False

    def points(self, c: Subject) -> int:
        return sum(damage(c, BURN, part) for part in self.parts)

    def review(self, c: Subject) -> None:
        if not self.points(c):
            c.drop(self)
            if self.tended:
                c.set(UNDER_CARE, False)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not self.examined:
            yield ExamineElectricalBurn()
        if not c[UNDER_CARE]:
            yield TendElectricalBurn()


class ExamineElectricalBurn(Treatment, frozen=True):
    rule = "ELEC-18"
    title = "examine the electrical burn"
    routine = True
    takes = MINUTE

    def finish(self, c: Subject) -> None:
        if (found := c.find(ElectricalBurn)) and EXAMINE.roll(c.helper).success:
            c.update(found, examined=True)
            where = ", ".join(part for part in found.parts if damage(c, BURN, part))
            c.tell(self.rule, f"burnt within: {where}", f"{found.points(c)} HP")


class TendElectricalBurn(Treatment, frozen=True):
    rule = "ELEC-19"
    title = "treat the electrical burn"
    routine = True
    takes = HOUR
    by = By.OTHER

    def finish(self, c: Subject) -> None:
        if (found := c.find(ElectricalBurn)) and TEND.roll(c.helper).success:
            c.update(found, tended=True)
            c.set(UNDER_CARE, True)
            c.tell(self.rule, "under a physician's care", "+1 to healing rolls")
