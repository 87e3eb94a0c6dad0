"""Finding food on the way (BASIC-23)."""

from rules_engine.core import Ruleset, Subject
from rules_engine.journey import traveller
from rules_engine.journey.supplies import MEALS
from rules_engine.journey.traveller import Provender
from rules_engine.journey.way import TerrainName, Travelling
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS

ROLLS_IN_A_LAYOVER = 5

_SUITED: dict[TerrainName, tuple[str, ...]] = {
    "road": ("Plains", "Woodlands"),
    "plains": ("Plains",),
    "hills": ("Plains", "Woodlands", "Mountain"),
    "desert": ("Desert",),
    "forest": ("Woodlands",),
    "jungle": ("Jungle",),
    "snow": ("Arctic",),
    "swamp": ("Swampland",),
    "mountains": ("Mountain",),
}


def _checks(kinds: tuple[str, ...]) -> tuple[Check, Check]:
    """For a sheet that has only specialisations, and for one that has plain Survival."""
    suited = [f"Survival ({kind})" for kind in kinds]
    return (
        Check("BASIC-23", "Foraging roll", *suited, "Survival-3"),
        Check("BASIC-23", "Foraging roll", *suited, "Survival"),
    )


_FORAGE = {terrain: _checks(kinds) for terrain, kinds in _SUITED.items()}


@GURPS.overrides(traveller.can_forage)
def _can_forage(rules: Ruleset) -> bool:
    return True


@GURPS.overrides(traveller.forage)
def _forage(c: Subject, way: Travelling) -> Provender:
    check = _FORAGE[way.terrain]["Survival" in c.sheet.skills]
    rolls = ROLLS_IN_A_LAYOVER if way.phase == "layover" else 1
    meals = sum(check.roll(c).success for _ in range(rolls))
    if meals:
        c.tell(
            "BASIC-23", "finds a meal" if meals == 1 else f"finds {meals} meals", recap="finds food"
        )
    return Provender(meals / MEALS)
