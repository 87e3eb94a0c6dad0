"""The record of damage, and healing it (DND-07). A sheet need have no HP."""

from rules_engine.core import Rule, Subject, Whole, overridable
from rules_engine.core.condition import Share
from rules_engine.core.losses import Loss, incur, restore
from rules_engine.rulesets.dnd5.exhaustion import Exhaustion, level
from rules_engine.rulesets.dnd5.ruleset import DND, DND_2014

MAX_HP = DND.score(
    Whole("HP", "Maximum hit points; 0 if they are kept elsewhere", high=10_000),
    "5E maximum hit points, only if the bot is to track them",
)
_LOST_MAXIMUM = "exhaustion"


class Damage(Loss, frozen=True):
    kind: str

    @property
    def slot(self) -> str:
        return f"{self.kind}/{self.hazard_id}"

    def label(self, c: Subject) -> str:
        return f"{self.kind} damage"

    def share(self) -> Share:
        return Share(MAX_HP.name, self.points, cause_of(self.kind))

    def needs(self, c: Subject) -> str:
        return c.blocked(self)


def cause_of(kind: str) -> str:
    return "injury" if kind == "other" else kind


def has_hp(c: Subject) -> bool:
    return bool(c[MAX_HP])


@overridable
def max_hp(c: Subject) -> int:
    return c[MAX_HP]


def damage_taken(c: Subject) -> int:
    return sum([damage.points for damage in c.all(Damage)])


def hp(c: Subject) -> int:
    """0 for a sheet with none."""
    return max(c[MAX_HP] - damage_taken(c), 0)


def heal(c: Subject, points: int, among: list[Damage], cause: str = "") -> None:
    """Give back HP from those of these records that nothing holds."""
    free = [damage for damage in among if not c.blocked(damage)]
    free.sort(key=lambda damage: damage.kind == _LOST_MAXIMUM)
    if has_hp(c):
        before = hp(c)
        restore(c, min(points, max_hp(c) - before), free)
        c.moved(DND.pools[MAX_HP.key], before, cause)
    elif healed := min(points, sum(damage.points for damage in free)):
        restore(c, healed, free)
        c.tell("DND-12", f"heals {healed} damage", cause)


@DND_2014.overrides(max_hp)
def _max_hp(c: Subject) -> int:
    """DND-05."""
    return (c[MAX_HP] // 2 or c[MAX_HP]) if level(c) >= 4 else c[MAX_HP]


class HalvedMaximum(Rule, frozen=True):
    def review(self, c: Subject) -> None:
        if (excess := (before := hp(c)) - max_hp(c)) > 0:
            for cause in c.all(Exhaustion):
                c.concerns(cause)
            incur(c, Damage(_LOST_MAXIMUM, points=excess))
            c.moved(DND.pools[MAX_HP.key], before, "exhaustion")


DND_2014.always(HalvedMaximum())
