"""Circulatory shock (CORE-41, CORE-42)."""

from collections.abc import Iterator

from rules_engine.core import HELPLESS, By, Condition, Mod, Subject, Treatment
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.wounds import Wound
from rules_engine.units import MINUTE

SHOCK_CHECK = Check("CORE-41", "Shock check", "HT", tags={"shock", "metabolic"}, plain=True)
TREAT_SHOCK = Check("CORE-42", "Treating shock", "First Aid", "Physician")


def check_for_shock(c: Subject) -> bool:
    """Whether they go into shock."""
    if SHOCK_CHECK.immune(c) or SHOCK_CHECK.roll(c).success:
        return False
    c.put(InShock())
    return True


class InShock(Condition, frozen=True):
    """Its `modifier` is the GM's on the check that they failed, which CORE-42 repeats."""

    affliction = "shock"
    ending = "out of shock"
    marks = frozenset({HELPLESS})

    def detail(self, c: Subject) -> str:
        return "cannot act or heal"

    def needs(self, c: Subject) -> str:
        return "first aid for shock"

    def blocks(self, c: Subject, loss: Condition) -> str:
        return "the shock to be treated" if isinstance(loss, Wound) else ""

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield TreatShock()


class TreatShock(Treatment, frozen=True):
    rule = "CORE-42"
    title = "treat shock"
    routine = True
    takes = 5 * MINUTE
    by = By.OTHER

    def finish(self, c: Subject) -> None:
        shock = c.find(InShock)
        if not shock or TREAT_SHOCK.roll(c.helper).failed:
            return
        if SHOCK_CHECK.roll(c, Mod("CORE-42", "GM's modifier", shock.modifier)).success:
            c.drop(shock)
