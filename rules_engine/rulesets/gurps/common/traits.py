"""The traits and circumstances that several GURPS hazards read (TRAIT-01 to TRAIT-10)."""

from rules_engine.core import Choice, Field, Mod, Subject, Switch, Whole
from rules_engine.core.subject import steady
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.scores import ht

FIT = GURPS.trait(Switch("Fit", "+1 to HT rolls, and fatigue returns twice as fast"))
VERY_FIT = GURPS.trait(Switch("Very Fit", "+2 to HT rolls, and fatigue is lost at half rate"))
HARD_TO_KILL = GURPS.trait(Whole("Hard to Kill", "Levels: a bonus against death"))
HARD_TO_SUBDUE = GURPS.trait(Whole("Hard to Subdue", "Levels: a bonus to stay conscious"))
DOESNT_BREATHE = GURPS.trait(Switch("Doesn't Breathe", "Safe from drowning, smoke and gas"))
SEALED = GURPS.trait(Switch("Sealed", "Waterproof, and safe from contact agents"))
HIGH_PAIN_THRESHOLD = GURPS.trait(Switch("High Pain Threshold", "Ignores pain"))
LOW_PAIN_THRESHOLD = GURPS.trait(Switch("Low Pain Threshold", "Pain counts double"))
BUILD = GURPS.trait(
    Choice(
        "build",
        "Matters for cold and swimming",
        "average",
        ("skinny", "average", "overweight", "fat", "very fat"),
    )
)
TECH_LEVEL = GURPS.trait(Whole("tech level", "The TL of their medical skills", 8, high=16))
TOLERANCE = GURPS.trait(Whole("Temperature Tolerance", "Levels, split between cold and heat"))
COLD_TOLERANCE = GURPS.trait(Whole("Temperature Tolerance (Cold)", "Levels, all against cold"))
HEAT_TOLERANCE = GURPS.trait(Whole("Temperature Tolerance (Hot)", "Levels, all against heat"))

ENCUMBRANCE = GURPS.circumstance(
    Whole("encumbrance", "0 none, 1 light, 2 medium, 3 heavy, 4 extra-heavy", high=4)  # CORE-12
)
DRUNKENNESS = GURPS.circumstance(Whole("drunkenness", "Levels; 0 is sober", high=100))  # CORE-13
WETNESS = GURPS.circumstance(
    Choice("wetness", "How wet their clothes are", "dry", ("dry", "damp", "wet", "soaked"))
)

IMMUNE = "immune"


def _resistant(category: str) -> Choice:
    degrees = ("none", "+3", "+8", IMMUNE)
    return GURPS.trait(Choice(f"Resistant to {category}", "+3, +8 or immune", "none", degrees))


RESISTANCES: dict[Field[str], frozenset[str]] = {  # TRAIT-04: the roll tags that each covers
    _resistant("Poison"): frozenset({"poison"}),
    _resistant("Disease"): frozenset({"disease"}),
    _resistant("Sickness"): frozenset({"disease", "bends"}),
    _resistant("Metabolic Hazards"): frozenset({"poison", "disease", "bends", "metabolic"}),
}
_COVERED = {field.key: tags for field, tags in RESISTANCES.items()}
_HARDY = frozenset({FIT.key, VERY_FIT.key, HARD_TO_KILL.key, HARD_TO_SUBDUE.key, *_COVERED})

TENDER = "tender"
"""A mark: has Low Pain Threshold for now, or has lost High Pain Threshold."""


def _resistance(c: Subject, tags: frozenset[str]) -> list[str]:
    return [
        str(c.values[name])
        for name, covered in _COVERED.items()
        if name in c.values and not covered.isdisjoint(tags)
    ]


def immune(c: Subject, tags: frozenset[str]) -> bool:
    """TRAIT-03: no roll and no harm."""
    return IMMUNE in c.values.values() and IMMUNE in _resistance(c, tags)


def health_bonuses(c: Subject, tags: frozenset[str]) -> list[Mod]:
    """What traits add to a roll against HT itself, never to a skill."""
    if _HARDY.isdisjoint(c.values):
        return []
    resistant = [int(degree) for degree in _resistance(c, tags) if degree != IMMUNE]
    return [
        Mod("TRAIT-07", "Very Fit", 2) if c[VERY_FIT] else Mod("TRAIT-07", "Fit", int(c[FIT])),
        Mod("TRAIT-03", "Resistant", max(resistant, default=0)),
        Mod("TRAIT-08", "Hard to Kill", c[HARD_TO_KILL] * ("death" in tags)),
        Mod("TRAIT-09", "Hard to Subdue", c[HARD_TO_SUBDUE] * ("consciousness" in tags)),
    ]


@steady
def cold_tolerance(c: Subject) -> int:
    """TRAIT-01, TRAIT-02: the degrees F that are added to cold air or water."""
    halves = c[TOLERANCE] + 2 * c[COLD_TOLERANCE]
    return (halves * ht(c) + 1) // 2 if halves else 0


def heat_tolerance(c: Subject) -> int:
    """TRAIT-01, TRAIT-02: the degrees F that are taken off hot air."""
    halves = c[TOLERANCE] + 2 * c[HEAT_TOLERANCE]
    return halves * ht(c) // 2 if halves else 0


def pain_threshold(c: Subject) -> int:
    """1 for high, -1 for low, otherwise 0."""
    return max(c[HIGH_PAIN_THRESHOLD] - c[LOW_PAIN_THRESHOLD] - c.marked(TENDER), -1)
