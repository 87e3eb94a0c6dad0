"""A tick's context: its dice, and what it asks of the table beyond its own character."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from rules_engine.core.air import Air
from rules_engine.core.backdrop import Company
from rules_engine.core.events import Rolled, RollTerms
from rules_engine.core.hazard import Hazard
from rules_engine.core.rolling import RollStyle
from rules_engine.dice import Dice, Expression, Roll, parse

if TYPE_CHECKING:
    from rules_engine.core.subject import Subject


class Strike(Struct, frozen=True):
    """Run this tick of the hazard, now, for everyone in it."""

    hazard: int
    tick: str


class Revise(Struct, frozen=True):
    hazard: Hazard
    felt: bool


class End(Struct, frozen=True):
    hazard: int
    if_empty: bool = False


class Blow(Struct, frozen=True):
    """Let every rule that reads the weather feel this air."""

    air: Air
    felt: bool
    """Whether everyone's rules must react, even if no such rule has changed."""


class Halt(Struct, frozen=True):
    """Stop the clock for the GM, for one of the party's reasons."""

    reason: str


class Tend(Struct, frozen=True):
    """Have the best helper give the tick's character a treatment that can do no harm."""


Order = Strike | Revise | End | Blow | Halt | Tend
"""What a tick asks of the table, beyond its own character."""


class Context(Struct):
    """What a patient and their helper share during one tick."""

    dice: Dice
    now: int = 0
    order: int = 0
    """The start order of the timers that it sets."""
    entered: int | None = None
    """A total from real dice, for the opening roll."""
    hazard_id: int = 0
    modifier: int = 0
    tick: str = ""
    may_go_on: bool = False
    """Whether its own step has been played, and no next one is set."""
    opened: bool = False
    """Whether any die has been drawn."""
    party: "Subject | None" = None
    """Its copy of the party, once a rule has asked for that."""
    company: Company | None = None

    def throw(self, expression: Expression) -> Roll:
        """All of a tick's dice come through here, which is where a forecast takes them over."""
        return expression.roll(self.dice)

    def judge(self, style: RollStyle, terms: RollTerms) -> Rolled:
        thrown = self.throw(parse(terms.dice or style.dice))
        return style.judge(terms, thrown.faces, thrown.total)


class Steered(Context, kw_only=True):
    """One whose totals are chosen and not rolled, for working out odds."""

    total_of: Callable[[Expression], int]

    def throw(self, expression: Expression) -> Roll:
        if not expression.dice:
            return Roll(expression.constant, ())
        return Roll(self.total_of(expression), (0,))
