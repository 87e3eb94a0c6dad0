"""A poison or disease running its course, and what can be done (TOX-02, TOX-03, TOX-05, TOX-06)."""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import By, Condition, Every, Mod, Subject, Treatment, tick
from rules_engine.names import fold
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.traits import TECH_LEVEL
from rules_engine.rulesets.gurps.common.wounds import Wound
from rules_engine.rulesets.gurps.conditions.weather import FEVER
from rules_engine.rulesets.gurps.poison.agents import Agent
from rules_engine.units import MINUTE


class Course(Condition, frozen=True):
    agent: Agent
    cycles_run: int = 0
    helps: tuple[Mod, ...] = ()

    self_contained = True

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def detail(self, c: Subject) -> str:
        left = self.agent.cycles - self.cycles_run
        return f"up to {left} cycles to come" if left > 1 else ""

    def bears(self, mark: str) -> bool:
        return mark == FEVER and self.agent.fever and self.cycles_run > 0

    def blocks(self, c: Subject, loss: Condition) -> str:
        """TOX-05."""
        own = isinstance(loss, Wound) and loss.cause == self.agent.kind
        ours = own and loss.hazard_id == self.hazard_id
        return f"the {self.agent.kind} to run its course" if ours else ""

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(self.agent.period, self.cycle, first=self.agent.delay)

    @tick("Next cycle")
    def cycle(self, c: Subject) -> None:
        agent = self.agent
        rolls = agent.resistible and (self.cycles_run or not agent.disease)
        if agent.check.immune(c) or (rolls and agent.roll(c, *self.helps).success):
            c.drop(self)
            return
        course = c.update(self, cycles_run=self.cycles_run + 1)
        injure(c, c.dice(agent.check.rule, agent.damage), agent.kind)
        if course.cycles_run >= agent.cycles and c.alive:
            c.drop(course)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        given = {mod.label for mod in self.helps}
        for kind in (DrawOutPoison, BringUpPoison, GiveDrugs, GiveMedicalCare):
            if self.agent.resistible and kind.suits(self.agent) and kind.credit not in given:
                yield kind(self.agent.called)
        yield DeclareCure(self.agent.called)


class Poisoned(Course, frozen=True):
    affliction = "poison"
    ending = "no longer {}"

    def label(self, c: Subject) -> str:
        return f"poisoned by {self.agent.called}"


class Diseased(Course, frozen=True):
    affliction = "disease"
    ending = "no longer {}"

    def label(self, c: Subject) -> str:
        return f"{'ill with' if self.cycles_run else 'incubating'} {self.agent.called}"


class CourseTreatment(Treatment, frozen=True):
    """Like doses are offered as one, and treated oldest first."""

    against: str

    rule = "TOX-06"

    @property
    def slot(self) -> str:
        return fold(self.against)

    def label(self, c: Subject) -> str:
        return f"{self.title} {self.against}"

    def course(self, c: Subject) -> Course | None:
        return next((found for found in c.all(Course) if found.hazard_id == self.hazard_id), None)


class DeclareCure(CourseTreatment, frozen=True):
    title = "antidote or cure for"
    by = By.GM

    def finish(self, c: Subject) -> None:
        c.drop(self.course(c))


class CourseHelp(CourseTreatment, frozen=True):
    """A bonus to the remaining rolls, which counts once."""

    credit: ClassVar[str]
    """What the bonus is called in a roll's working."""
    check: ClassVar[Check | None] = None

    @staticmethod
    def suits(agent: Agent) -> bool:
        return True

    def bonus(self, helper: Subject) -> int:
        return 2

    def finish(self, c: Subject) -> None:
        course = self.course(c)
        if course and (not self.check or self.check.roll(c.helper).success):
            mod = Mod(self.rule, self.credit, self.bonus(c.helper))
            c.update(course, helps=tuple(sorted((*course.helps, mod), key=lambda m: m.label)))
            c.tell(self.rule, self.credit, f"{mod.value:+} to resist")


class DrawOutPoison(CourseHelp, frozen=True):
    title = "draw out"
    routine = True
    credit = "poison drawn out"
    takes = MINUTE
    check = Check("TOX-06", "Drawing out poison", "First Aid-2", "Physician-2")

    @staticmethod
    def suits(agent: Agent) -> bool:
        return not agent.disease and agent.route == "injected"


class BringUpPoison(CourseHelp, frozen=True):
    title = "bring up"
    credit = "poison brought up"
    takes = 10
    check = Check("TOX-06", "Bringing up poison", "First Aid", "Physician")

    @staticmethod
    def suits(agent: Agent) -> bool:
        return not agent.disease and agent.route == "swallowed"


class GiveDrugs(CourseHelp, frozen=True):
    title = "drugs for"
    credit = "drugs given"

    @staticmethod
    def suits(agent: Agent) -> bool:
        return agent.disease

    def bonus(self, helper: Subject) -> int:
        return 3


class GiveMedicalCare(CourseHelp, frozen=True):
    title = "medical care for"
    routine = True
    credit = "medical care"
    takes = 30 * MINUTE
    check = Check("TOX-06", "Medical care", "Physician")

    def bonus(self, helper: Subject) -> int:
        return max(helper[TECH_LEVEL] // 2, 1)
