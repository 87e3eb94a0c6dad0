"""How much a character needs, and what comes of each meal (BASIC-14, BASIC-16, BASIC-24)."""

from rules_engine.core import Subject
from rules_engine.journey import traveller
from rules_engine.journey.traveller import Intake, Provender
from rules_engine.rulesets.gurps.common.needs import appetite
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.trail import hunger, thirst


@GURPS.overrides(traveller.daily_need)
def _daily_need(c: Subject) -> Provender:
    share = appetite(c)
    return Provender(share, share * thirst.usual_quarts(c))


@GURPS.overrides(traveller.after_meal)
def _after_meal(c: Subject, meal: Intake) -> None:
    hunger.eat(c, meal.food)
    if c.alive:
        thirst.drink(c, meal.water)


@GURPS.overrides(traveller.after_day)
def _after_day(c: Subject, day: Intake) -> None:
    thirst.end_the_day(c, day.water)
