"""The Constitution save against a level of exhaustion, which the surroundings keep asking for."""

from rules_engine.core import Hazard, Mod, Subject
from rules_engine.rulesets.dnd5.exhaustion import exhaust
from rules_engine.rulesets.dnd5.rolls import SAVE, can_fail, roll, save, terms
from rules_engine.rulesets.dnd5.sheet import CON, save_bonus

_AGAINST = {"cold": "the cold", "heat": "the heat", "swimming": "tiring"}


def may_fail(c: Subject, hazard: Hazard, dc: int) -> bool:
    """It takes the GM's modifier from the hazard, so it can be asked outside that one's ticks."""
    given = Mod("", "GM's modifier", hazard.modifier)
    return can_fail(terms(c, "", "", dc, save_bonus(c, CON), {SAVE}, given))


def save_or_tire(c: Subject, rule: str, dc: int, cause: str, *extra: Mod) -> None:
    if roll(c, save(c, rule, CON, dc, *extra, against=_AGAINST.get(cause, cause))).failed:
        exhaust(c, 1, cause)
