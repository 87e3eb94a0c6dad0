"""Foraging (DND-28)."""

from rules_engine.core import Ruleset, Subject
from rules_engine.journey import traveller
from rules_engine.journey.traveller import Provender
from rules_engine.journey.way import Travelling
from rules_engine.rulesets.dnd5.needs import QUARTS_IN_A_GALLON
from rules_engine.rulesets.dnd5.pace import pace_allowed
from rules_engine.rulesets.dnd5.rolls import check, roll
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.rulesets.dnd5.sheet import WIS, modifier

_KILOGRAMS, _LITRES = 0.4536, 3.785
"""In a pound, and in a gallon."""


@DND.overrides(traveller.can_forage)
def _can_forage(rules: Ruleset) -> bool:
    return True


@DND.overrides(traveller.forage)
def _forage(c: Subject, way: Travelling) -> Provender:
    if way.phase != "layover" and pace_allowed(c, way) == "fast":
        return Provender()
    if roll(c, check(c, "DND-28", "Survival", way.ground.forage_dc)).failed:
        return Provender()
    dice = f"1d6{modifier(c, WIS):+}".removesuffix("+0")
    pounds = c.dice("DND-28", dice, "pounds of food")
    gallons = c.dice("DND-28", dice, "gallons of water")
    recap = "supplies found" if pounds or gallons else ""
    c.tell("DND-28", f"finds {_haul(c, pounds, gallons)}", recap=recap)
    return Provender(pounds, gallons * QUARTS_IN_A_GALLON)


def _haul(c: Subject, pounds: int, gallons: int) -> str:
    food, water = f"{pounds} lb", f"{gallons} gallon{'s' * (gallons != 1)}"
    if c.world.units == "metric":
        food, water = f"{pounds * _KILOGRAMS:.1f} kg", f"{gallons * _LITRES:.0f} litres"
    found = [f"{food} of food"] * bool(pounds) + [f"{water} of water"] * bool(gallons)
    return " and ".join(found) or "nothing of use"
