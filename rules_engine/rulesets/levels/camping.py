"""Whether travellers stop for the hurt."""

from rules_engine.core import Subject
from rules_engine.journey import traveller
from rules_engine.rulesets.levels.ruleset import LEVELS


@LEVELS.overrides(traveller.is_worn_out)
def _is_worn_out(c: Subject) -> bool:
    """Levels heal only on the GM's word (LVL-27), so waiting in camp would never end."""
    return False
