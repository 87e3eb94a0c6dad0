"""Taking damage (DND-06 to DND-08). Every hazard does its harm through `hurt`."""

from typing import Literal, get_args

from rules_engine.core import Choice, Condition, Pool, Subject, die
from rules_engine.core.losses import incur
from rules_engine.rulesets.dnd5.dying import collapse
from rules_engine.rulesets.dnd5.hit_points import (
    MAX_HP,
    Damage,
    cause_of,
    damage_taken,
    has_hp,
    heal,
    hp,
    max_hp,
)
from rules_engine.rulesets.dnd5.rest import LONG_REST
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.rulesets.dnd5.untracked import report

Kind = Literal[
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

_HALVES = {"no": 2, "yes": 1, "immune": 0, "vulnerable": 4}
RESISTANCES: dict[str, Choice] = {
    kind: DND.trait(Choice(f"{kind} resistance", "yes, immune or vulnerable", "no", tuple(_HALVES)))
    for kind in KINDS
}


class Slumber(Condition, frozen=True):
    """Something that ends when they take damage."""


def resists(c: Subject, kind: Kind) -> bool:
    """Whether they have resistance or immunity."""
    return c[RESISTANCES[kind]] in ("yes", "immune")


def is_immune(c: Subject, kind: Kind) -> bool:
    return c[RESISTANCES[kind]] == "immune"


def hurt(c: Subject, points: int, kind: str) -> int:
    """Take damage of a type, which need not be one of `KINDS`. Returns what they took."""
    guard = c[RESISTANCES[kind]] if kind in RESISTANCES else "no"
    taken = points * _HALVES[guard] // 2
    if taken != points:
        c.tell("DND-06", f"{'resistant' if guard == 'yes' else guard} to {kind}")
    if taken <= 0 or not c.alive:
        return 0
    if c.alike(LONG_REST, Damage(kind, hazard_id=c.context.hazard_id)):
        c.cancel(LONG_REST.finish)  # DND-10
    for sleep in c.all(Slumber):
        c.drop(sleep)
    if has_hp(c):
        _lose(c, taken, kind)
    else:
        incur(c, Damage(kind, points=taken))
        report(c, taken, kind)
    return taken


def _lose(c: Subject, points: int, kind: str) -> None:
    before = hp(c)
    if room := c[MAX_HP] - sum(damage.points for damage in c.own(Damage)):
        incur(c, Damage(kind, points=min(points, room)))
        c.moved(HP, before, cause_of(kind))
    if points - before >= max_hp(c):
        die(c, f"massive {kind} damage")
    elif points >= before:
        if not room:
            c.tell("DND-08", "damage at 0 HP is a failed death save")
        _drop(c, f"{kind} damage", failures=0 if before else 1)


def _drop(c: Subject, cause: str, failures: int = 0) -> None:
    if c.is_npc:
        die(c, cause)
    else:
        collapse(c).slip(c, failures)


def drop_to_zero(c: Subject, cause: str) -> None:
    """With no HP on the sheet, it is only told."""
    if not has_hp(c):
        c.tell("DND-07", "drops to 0 HP", "roll death saves wherever you keep HP")
    elif c.alive:
        if before := hp(c):
            incur(c, Damage(cause, points=before))
            c.moved(HP, before, cause)
        _drop(c, cause)


def _adjust(c: Subject, change: int) -> None:
    """DND-12."""
    if change < 0:
        hurt(c, -change, "other")
    else:
        heal(c, change, c.own(Damage))


HP = DND.pool(
    Pool(
        "HP",
        hp,
        max_hp,
        _adjust,
        shown=has_hp,
        long_names=("hit points",),
        signs=("hurt", "healing"),
    )
)
TALLY = DND.pool(
    Pool(
        "damage",
        damage_taken,
        lambda _: None,
        lambda c, change: _adjust(c, -change),
        shown=lambda c: not has_hp(c),
        rising=True,
        matters=lambda c: bool(damage_taken(c)),
    )
)
