"""The fields that several systems share. `/camp` and `/march` set activity and shelter."""

from rules_engine.core.fields import Choice, Whole

RESTING = "resting"
WARM = "warm"

IMMERSED = "immersed"
"""A mark: in the water, which has its own rolls and puts out any system's fire."""
PINNED = "pinned"
"""A mark: cannot be moved until they are freed."""
COLD_AIR, HOT_AIR = "cold air", "hot air"
"""The marks of weather, of which nobody can be in both."""

ACTIVITY = Choice(
    "activity",
    "How hard they are working. Only rest heals and restores fatigue",
    "normal",
    (RESTING, "stationary", "normal", "active", "heavy"),
)
SHELTER = Choice(
    "shelter",
    "Cover from the weather. Warm shelter stops weather rolls",
    "none",
    ("none", "windbreak", "tent", "snow cave", "cold-weather tent", WARM),
)
TOUGHNESS = Whole("Toughness", "Natural toughness, taken off fire damage", high=100)
