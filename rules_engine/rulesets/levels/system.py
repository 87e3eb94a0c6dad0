"""What this system's hazards share: Physique, and the roll against it (LVL-03)."""

from msgspec.structs import replace

from rules_engine.core import Hazard, Mod, Rolled, Scale, Stake, Subject, System, Whole
from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.names import pick

LEVELS = System("levels", "Wound levels", turn=6)  # LVL-04
LEVELS.circumstance(ACTIVITY)
LEVELS.circumstance(SHELTER)

PHYSIQUE = LEVELS.score(Whole("Physique", "Bodily toughness. An ordinary person has 2", 2, high=20))
DIFFICULTY = Mod("LVL-03", "difficulty", -2)


class LevelsHazard(Hazard, frozen=True):
    system = LEVELS


def physique_check(c: Subject, rule: str, title: str, *extra: Mod) -> Rolled:
    """It passes on an outcome of 0 or more."""
    return _roll(c, _stake(c, rule, title, *extra))


def physique_outcome(c: Subject, rule: str, against: str) -> int:
    stake = _stake(c, rule, f"Physique roll against {against}")
    return _roll(c, replace(stake, pass_or_fail=False)).total


def _stake(c: Subject, rule: str, title: str, *extra: Mod) -> Stake:
    mods = (DIFFICULTY, Mod("", "modifier", c.run.modifier), *extra)
    counted = tuple(mod for mod in mods if mod.value)
    return Stake(rule, title, Scale.OUTCOME, 0, PHYSIQUE.name, c[PHYSIQUE], counted)


def _roll(c: Subject, stake: Stake) -> Rolled:
    faces, outcome = c.roll(stake)
    rolled = Rolled(stake, faces, outcome, outcome >= 0 or not stake.pass_or_fail, abs(outcome))
    c.record(rolled)
    return rolled


def _check(c: Subject, text: str, extra: Mod) -> None:
    pick(text, [PHYSIQUE.name], "score")
    physique_check(c, "LVL-03", "Physique check", extra)


LEVELS.scores = lambda c: {PHYSIQUE.name: c[PHYSIQUE]}
LEVELS.rollable = lambda _: [PHYSIQUE.name]
LEVELS.check = _check
