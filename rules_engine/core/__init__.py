"""What every ruleset is written in: rules, state, verbs and events.

A character carries `Condition`s and stands in `Hazard`s. Both are `Rule`s: frozen values whose
methods are the rule text. A method marked `@tick` is run by a timer and receives a `Subject`, a
scratch copy of the character with a few verbs on it. `ticks.fire` wraps that in a pure function,
which serves play, reminders, tests and forecasts alike.
"""

from rules_engine.core.air import Air
from rules_engine.core.backdrop import Backdrop
from rules_engine.core.condition import Condition, Dead, Exposure, Shared, die
from rules_engine.core.events import Mod, Penalty, Rolled, RollTerms
from rules_engine.core.fields import Choice, Field, Number, Switch, Text, Whole
from rules_engine.core.harm import Harm, Hurt
from rules_engine.core.hazard import Hazard
from rules_engine.core.modifiers import Modifiers, Per, When
from rules_engine.core.pool import Pool
from rules_engine.core.rolling import RollStyle
from rules_engine.core.rule import (
    DEAD,
    DYING,
    HELPLESS,
    PERMANENT,
    UNCONSCIOUS,
    Every,
    Priority,
    Rule,
    step,
    tick,
)
from rules_engine.core.ruleset import Ruleset, overridable
from rules_engine.core.subject import Subject
from rules_engine.core.treatment import By, Treatment

__all__ = [
    "DEAD",
    "DYING",
    "HELPLESS",
    "PERMANENT",
    "UNCONSCIOUS",
    "Air",
    "Backdrop",
    "By",
    "Choice",
    "Condition",
    "Dead",
    "Every",
    "Exposure",
    "Field",
    "Harm",
    "Hazard",
    "Hurt",
    "Mod",
    "Modifiers",
    "Number",
    "Penalty",
    "Per",
    "Pool",
    "Priority",
    "RollStyle",
    "RollTerms",
    "Rolled",
    "Rule",
    "Ruleset",
    "Shared",
    "Subject",
    "Switch",
    "Text",
    "Treatment",
    "When",
    "Whole",
    "die",
    "overridable",
    "step",
    "tick",
]
