"""How a ruleset rolls against a target: its dice, how they are judged, and how that is worded."""

from typing import ClassVar

from rules_engine.core.events import Rolled, RollTerms
from rules_engine.core.rule import qualified
from rules_engine.dice import chances, parse


class RollStyle:
    """A ruleset makes one instance of its own subclass. These defaults suit rolling high."""

    dice: ClassVar[str]
    """Unless a roll's terms name others, as for advantage."""
    entered: ClassVar[tuple[int, int]]
    """The least and the most that a player can get with real dice."""
    low_is_good: ClassVar[bool] = False
    proper_titles: ClassVar[frozenset[str]] = frozenset()
    """The titles of its rolls that keep their capital in mid-sentence."""

    def __init__(self) -> None:
        self.key = qualified(type(self).__module__, type(self).__name__)

    def judge(self, terms: RollTerms, faces: tuple[int, ...], total: int) -> Rolled:
        """With no faces, the total is what a player entered."""
        return Rolled(terms, faces, total, total >= terms.target, abs(total - terms.target))

    def chance_of_failing(self, terms: RollTerms) -> float:
        odds = chances(parse(terms.dice or self.dice)) or {}
        return sum(odds[total] for total in odds if self.judge(terms, (total,), total).failed)

    def goal(self, terms: RollTerms) -> str:
        """To follow `needs`."""
        return f"{terms.target} or more"

    def call(self, terms: RollTerms) -> str:
        """What its players call a roll, if not by what it needs: `DC 10 Constitution save`."""
        return ""

    def name(self, terms: RollTerms) -> str:
        """What a result's working calls the roll."""
        return self.call(terms) or terms.title

    def result(self, roll: Rolled, *, dice: bool = True) -> str:
        """To follow its name: `rolled 14 (5+5+4), needed 12`. A call has given the target."""
        faces = self.sum_of(roll) if dice else ""
        text = f"rolled {roll.total} ({faces})" if faces else f"rolled {roll.total}"
        if self.call(roll.terms) or not roll.terms.pass_or_fail:
            return text
        return f"{text}, needed {self.goal(roll.terms)}"

    def outcome(self, roll: Rolled) -> str:
        """To follow the name of whoever rolled."""
        return self.verdict(roll)

    def next_goal(self, target: int) -> str:
        return f"next roll needs {target}"

    def misentered(self, entered: int) -> str:
        """Its own refusal of a result that real dice cannot give, if it has one."""
        return ""

    def working(self, terms: RollTerms) -> str:
        """Such as `Physique 2, -2 difficulty`."""
        basis = f"{terms.basis} {terms.score}" if terms.basis else f"on {terms.dice or self.dice}"
        return ", ".join([basis, *(f"{mod.value:+} {mod.label}" for mod in terms.mods)])

    def faces(self, roll: Rolled) -> str:
        return "+".join(map(str, roll.faces))

    def sum_of(self, roll: Rolled) -> str:
        """How the total came about, unless that is plain to see."""
        return "" if not roll.faces or roll.faces == (roll.total,) else self.faces(roll)

    def verdict(self, roll: Rolled) -> str:
        return "made it" if roll.success else "failed"
