"""How each system rolls for a house-made hazard, and takes its harm."""

from collections.abc import Mapping

from rules_engine.core import Mod, Subject, System
from rules_engine.names import fold
from rules_engine.rulesets.bodyfire.system import BODYFIRE
from rules_engine.rulesets.d10 import system as d10
from rules_engine.rulesets.gurps.base.fatigue import tire
from rules_engine.rulesets.gurps.base.injury import injure
from rules_engine.rulesets.gurps.base.rolls import Check, rollable
from rules_engine.rulesets.gurps.base.system import GURPS
from rules_engine.rulesets.house import phrases
from rules_engine.rulesets.house.hazard import RULE, HouseHazard
from rules_engine.rulesets.house.phrases import Roll
from rules_engine.rulesets.levels.system import LEVELS, physique_check
from rules_engine.rulesets.levels.wounds import hurt


class GurpsHouseHazard(HouseHazard, frozen=True):
    system = GURPS
    pools = (phrases.HP, phrases.FP)
    penalised = phrases.PENALISED

    def passes(self, c: Subject, title: str, roll: Roll, mod: Mod) -> bool:
        known = {fold(name): name for name in rollable(c)}
        check = Check(RULE, title)
        # Set afterwards, or one server's skills would join those that every table is offered.
        check.choices = [
            (known.get(fold(name), name), step - roll.modifier) for name, step in roll.scores
        ]
        return check.roll(c, mod).success

    def wound(self, c: Subject, pool: str, amount: int) -> None:
        (injure if pool == phrases.HP else tire)(c, amount, self.rules.name)


class LevelsHouseHazard(HouseHazard, frozen=True):
    system = LEVELS
    pools = (phrases.LEVELS,)

    def passes(self, c: Subject, title: str, roll: Roll, mod: Mod) -> bool:
        return physique_check(c, RULE, title, mod).success

    def wound(self, c: Subject, pool: str, amount: int) -> None:
        hurt(c, amount, self.rules.name)


class D10HouseHazard(HouseHazard, frozen=True):
    system = d10.D10

    def passes(self, c: Subject, title: str, roll: Roll, mod: Mod) -> bool:
        return d10.roll(c, RULE, title, d10.SAFE - mod.value).success


KINDS: Mapping[System, type[HouseHazard]] = {
    GURPS: GurpsHouseHazard,
    LEVELS: LevelsHouseHazard,
    d10.D10: D10HouseHazard,
    BODYFIRE: D10HouseHazard,
}
"""Fire by body part has no roll of its own to lend, so it takes the d10."""
