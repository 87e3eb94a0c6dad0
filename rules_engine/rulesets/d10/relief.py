"""Water and shade, which ward off heat illness and cure its first two stages."""

from collections.abc import Iterator

from rules_engine.core import By, Condition, Subject, Switch, Treatment
from rules_engine.core.common import ACTIVITY, RESTING
from rules_engine.journey.camp import water_to_hand
from rules_engine.journey.supplies import on_offer
from rules_engine.rulesets.d10.ruleset import D10, indoors, under_cover

STEADY_WATER = D10.circumstance(
    Switch("drinking enough", "Drinks the extra litre every hour, with no need to press Drink")
)


class ExtraLitre(Condition, frozen=True):
    """Drunk, and not yet used up by an hour in the sun or by a cure."""

    announced = False


class RestingInShade(Condition, frozen=True):
    """It lasts until they move on, as with `/march`."""

    announced = False

    def review(self, c: Subject) -> None:
        if c[ACTIVITY] != RESTING:
            c.drop(self)


def drinks_steadily(c: Subject) -> bool:
    """A full ration has the extra litres in it."""
    return c[STEADY_WATER] or water_to_hand(c) == 1


def watered(c: Subject) -> bool:
    """In camp they drink without being told to, if there is any."""
    camped = indoors(c) or (under_cover(c) and c[ACTIVITY] == RESTING and c.able)
    drinks_in_camp = camped and on_offer(c, "water") != 0
    return drinks_in_camp or drinks_steadily(c) or bool(c.find(ExtraLitre))


def shaded(c: Subject) -> bool:
    return under_cover(c) or bool(c.find(RestingInShade))


def relief(c: Subject) -> Iterator[Treatment]:
    if c.able and not watered(c):
        yield DrinkALitre()
    if not (shaded(c) and c[ACTIVITY] == RESTING):
        yield TakeShade() if c.able else CarryToShade()
    elif c.able and c.find(RestingInShade):
        yield LeaveShade()


class DrinkALitre(Treatment, frozen=True):
    rule = "D10-18"
    title = "drink an extra litre"
    by = By.SELF
    button = "Drink"

    def finish(self, c: Subject) -> None:
        c.put(ExtraLitre())


class TakeShade(Treatment, frozen=True):
    rule = "D10-24"
    title = "rest in the shade"
    by = By.SELF
    button = "Shade"

    def finish(self, c: Subject) -> None:
        c.set(ACTIVITY, RESTING)
        c.put(RestingInShade())
        c.tell(self.rule, "out of the sun")


class CarryToShade(TakeShade, frozen=True):
    title = "carry into the shade"
    by = By.OTHER


class LeaveShade(Treatment, frozen=True):
    rule = "D10-24"
    title = "leave the shade"
    by = By.SELF
    button = "Leave shade"

    def finish(self, c: Subject) -> None:
        c.set(ACTIVITY, ACTIVITY.default)
