"""The five stages of frostbite, and what follows the thaw (D10-13 to D10-17).

A `part` is the GM's name for an extremity. It is empty for a character's one unnamed track.
"""

from collections.abc import Iterator

from rules_engine.core import PERMANENT, By, Condition, Harm, Hurt, Subject, Treatment, tick
from rules_engine.rulesets.d10.ruleset import indoors
from rules_engine.units import DAY, HOUR

STAGES = {1: "frostnip", 2: "red skin", 3: "pale yellow skin", 4: "white skin", 5: "black skin"}
WORST = 5


class OnExtremity(Condition, frozen=True):
    part: str

    @property
    def slot(self) -> str:
        return self.part

    def label(self, c: Subject) -> str:
        return f"{self.affliction}{of(self.part)}"


def of(part: str) -> str:
    return f" of the {part}" if part else ""


class D10Frostbite(OnExtremity, frozen=True):
    stage: int = 1

    affliction = "frostbite"

    def label(self, c: Subject) -> str:
        return f"stage {self.stage} {super().label(c)}: {STAGES[self.stage]}"

    def body(self, c: Subject) -> Iterator[Harm]:
        name, severity = f"stage {self.stage} {self.affliction}", (self.stage - 1) / (WORST - 1)
        yield Harm(self.part or "extremities", Hurt.FROZEN, name, severity)

    def needs(self, c: Subject) -> str:
        return "warming up"

    def worsen(self, c: Subject) -> None:
        if c.update(self, stage=self.stage + 1).stage == WORST:  # D10-16
            c.put(D10NerveDamage(self.part))
            c.put(D10Gangrene(self.part))

    def review(self, c: Subject) -> None:
        if indoors(c):
            self.thaw(c)

    def thaw(self, c: Subject) -> None:
        """D10-17."""
        c.drop(self)
        if self.stage >= 3:
            severe = self.stage >= 4
            thawed = Thawed(self.part, severe, hazard_id=self.hazard_id)
            c.after(DAY if severe else 4 * HOUR, c.put(thawed).blister)  # D10-14, D10-15

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield ThawOut()


class Blistering(OnExtremity, frozen=True):
    severe: bool

    @property
    def slot(self) -> str:
        return f"{self.part}/{self.severe}"


class Thawed(Blistering, frozen=True):
    affliction = "thawed frostbite"

    @tick("Blisters form")
    def blister(self, c: Subject) -> None:
        c.drop(self)
        c.put(D10Blisters(self.part, self.severe), lasts=(18 if self.severe else 6) * DAY)


class D10Blisters(Blistering, frozen=True):
    affliction = "blisters"

    def label(self, c: Subject) -> str:
        return f"{'severe' if self.severe else 'minor'} {super().label(c)}"


class D10NerveDamage(OnExtremity, frozen=True):
    affliction = "nerve damage"
    marks = frozenset({PERMANENT})


class D10Gangrene(OnExtremity, frozen=True):
    affliction = "gangrene"

    def detail(self, c: Subject) -> str:
        return "may turn septic; needs treatment, perhaps amputation"

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield SettleGangrene(self.part, amputate=False)
        yield SettleGangrene(self.part, amputate=True)


class D10Amputation(OnExtremity, frozen=True):
    affliction = "amputation"
    marks = frozenset({PERMANENT})


class ThawOut(Treatment, frozen=True):
    rule = "D10-17"
    title = "thaw the frostbite"
    routine = True
    button = "Warm up"

    def finish(self, c: Subject) -> None:
        for frostbite in c.all(D10Frostbite):
            c.under(frostbite, frostbite.thaw)


class SettleGangrene(Treatment, frozen=True):
    """D10-16."""

    part: str
    amputate: bool

    rule = "D10-16"
    by = By.GM
    button = "Gangrene"
    risk = "losing the part"

    @property
    def slot(self) -> str:
        return f"{self.part}/{self.amputate}"

    def label(self, c: Subject) -> str:
        if self.amputate:
            return f"amputate the {self.part or 'extremity'}"
        return f"cure the gangrene{of(self.part)}"

    def finish(self, c: Subject) -> None:
        c.drop(c.find(D10Gangrene, self.part))
        if self.amputate:
            for harm in c.all(OnExtremity):
                if harm.part == self.part:
                    c.drop(harm)
            c.put(D10Amputation(self.part))
