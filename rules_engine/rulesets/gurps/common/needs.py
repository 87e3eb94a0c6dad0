"""The traits that change how much sleep, food and water someone needs."""

from rules_engine.core import Subject, Switch, Whole
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.units import HOUR

LESS_SLEEP = GURPS.trait(Whole("Less Sleep", "Levels: each is an hour less a night", high=7))
EXTRA_SLEEP = GURPS.trait(Whole("Extra Sleep", "Levels: each is an hour more a night", high=8))
DOESNT_SLEEP = GURPS.trait(Switch("Doesn't Sleep", "Needs no sleep"))
DOESNT_EAT_OR_DRINK = GURPS.trait(Switch("Doesn't Eat or Drink", "Needs no food or water"))
REDUCED_CONSUMPTION = GURPS.trait(
    Whole("Reduced Consumption", "Levels: needs 2/3, 1/3, 1/20 or 1/100 of the rations", high=4)
)
INCREASED_CONSUMPTION = GURPS.trait(
    Whole("Increased Consumption", "Levels: each doubles the food and water needed", high=10)
)

_REDUCED = (1, 2 / 3, 1 / 3, 1 / 20, 1 / 100)


def appetite(c: Subject) -> float:
    """BASIC-24: their need of food and water, as a multiple of an ordinary person's."""
    if c[DOESNT_EAT_OR_DRINK]:
        return 0
    return _REDUCED[c[REDUCED_CONSUMPTION]] * (1 << c[INCREASED_CONSUMPTION])


def sleep_period(c: Subject) -> int:
    """BASIC-18, in seconds."""
    return (8 - c[LESS_SLEEP] + c[EXTRA_SLEEP]) * HOUR
