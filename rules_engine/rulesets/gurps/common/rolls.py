"""Success rolls (CORE-06 to CORE-11).

A `Check` is declared once, beside its rule. Its tags are how other rules reach it:

- `poison`, `disease`, `bends`, `metabolic`: what Resistant covers (TRAIT-04);
- `death`, `consciousness`: Hard to Kill and Hard to Subdue;
- `cold`, `heat`, `shock` and any other that a condition's `modifiers` looks for.
"""

import re
from collections.abc import Iterable
from functools import cache
from operator import attrgetter

from rules_engine.core import Mod, Modifiers, Rolled, RollStyle, RollTerms, Subject
from rules_engine.core.common import SICKLY
from rules_engine.core.subject import steady
from rules_engine.names import fold, pick
from rules_engine.rulesets.gurps.common import scores, traits
from rules_engine.rulesets.gurps.common.ruleset import GURPS

SKILLS: set[str] = set()
"""Every skill that some check names."""

WORST_PENALTY = -10
"""The most that afflictions together take off any one thing (CORE-04)."""

_LAST_RESORT = -5
_VALUE = attrgetter("value")
_SCORE = re.compile(r"(.+?)([+-]\d+)?")

_Level = tuple[str, int, int, list[Mod]]
"""A choice that someone has: its name, their score, their level for the task, and its bonuses."""


class RollUnder(RollStyle):
    """CORE-07 to CORE-10."""

    dice = "3d6"
    entered = (3, 18)
    low_is_good = True

    def judge(self, terms: RollTerms, faces: tuple[int, ...], total: int) -> Rolled:
        target = terms.target
        if total <= 4 or (total <= target and total <= 16):
            critical = total <= 4 or (total == 5 and target >= 15) or (total == 6 and target >= 16)
            return Rolled(terms, faces, total, True, max(target - total, 0), critical)
        critical = total == 18 or (total == 17 and target <= 15) or total >= target + 10
        return Rolled(terms, faces, total, False, max(total - target, 1), critical)

    def goal(self, terms: RollTerms) -> str:
        return str(terms.target)

    def working(self, terms: RollTerms) -> str:
        return terms.basis if terms.basis and not terms.mods else super().working(terms)

    def verdict(self, roll: Rolled) -> str:
        margin = f" by {roll.margin}" if roll.margin else " exactly"
        return super().verdict(roll) + margin + ", critically" * roll.critical


ROLL_UNDER = RollUnder()


class Check:
    def __init__(
        self,
        rule: str,
        title: str,
        *choices: str,
        tags: Iterable[str] = (),
        table: Modifiers | None = None,
        ignores: Iterable[str] = (),
        cap: int | None = None,
        plain: bool = False,
    ) -> None:
        """
        Args:
            choices: Scores such as `HT` or `First Aid-4`. The best that they have is used.
            table: Modifiers read from the character.
            ignores: The ids of rules whose attribute penalties do not apply.
            cap: The highest target allowed.
            plain: Leave out the GM's modifier, as for a death check that a hazard led to.
        """
        self.rule = rule
        self.title = title
        self.choices = [_split(choice) for choice in choices]
        self.tags = frozenset(tags)
        self.table = table
        self.ignores = frozenset(ignores)
        self.cap = cap
        self.plain = plain
        self._rows = steady(table.read) if table else None

    def immune(self, c: Subject) -> bool:
        return traits.immune(c, self.tags)

    def terms(self, c: Subject, *extra: Mod) -> RollTerms:
        basis, score, mods = self._best(c)
        mods += extra
        if self._rows:
            mods += self._rows(c)
        mods += c.modifiers(self.tags)
        if c.context.modifier and not self.plain:
            mods.append(Mod("", "GM's modifier", c.context.modifier))
        target = score + sum(map(_VALUE, mods))
        if self.cap is not None and target > self.cap:
            mods.append(Mod(self.rule, f"at most {self.cap}", self.cap - target))
            target = self.cap
        working = tuple(filter(_VALUE, mods))
        return RollTerms(self.rule, self.title, ROLL_UNDER.key, target, basis, score, working)

    def roll(self, c: Subject, *extra: Mod) -> Rolled:
        return c.roll(ROLL_UNDER, self.terms(c, *extra))

    def _levels(self, c: Subject) -> list[_Level]:
        levels = []
        for name, step in self.choices:
            if (score := _level(c, name)) is not None:
                mods = traits.health_bonuses(c, self.tags) if name == "HT" else []
                if step:
                    mods.append(Mod(self.rule, "for this task", step))
                levels.append((name, score, score + sum(map(_VALUE, mods)), mods))
        return levels

    def _best(self, c: Subject) -> tuple[str, int, list[Mod]]:
        best: tuple[int, str, int, list[Mod]] | None = None
        known, key = _known_levels(c), (self.rule, self.tags, *self.choices)
        if (levels := known.get(key)) is None:
            levels = known[key] = self._levels(c)
        for name, score, total, bonuses in levels:
            if best and name != "HT" and total <= best[0]:
                continue
            mods = bonuses.copy()
            if name != "HT" or c.marked(SICKLY):
                mods.append(impairment := self._impairment(c, name))
                total += impairment.value
            if best is None or total > best[0]:
                best = total, name, score, mods
        if best:
            return best[1:]
        # CORE-06: a skill with no listed default, which the GM has not set, is its attribute -5.
        name, step = self.choices[0]
        score = scores.attribute(c, scores.governing(name)) + _LAST_RESORT
        return name, score, [Mod(self.rule, "for this task", step), self._impairment(c, name)]

    def _impairment(self, c: Subject, score: str) -> Mod:
        attribute = scores.governing(score)
        lost = (p for p in c.penalties() if p.what == attribute and p.rule not in self.ignores)
        return Mod("", f"reduced {attribute}", max(sum(p.amount for p in lost), WORST_PENALTY))


@steady
def _known_levels(c: Subject) -> dict[object, list[_Level]]:
    return {}


def _split(choice: str) -> tuple[str, int]:
    name, step = _SCORE.fullmatch(choice).groups()  # type: ignore[union-attr]
    if name not in scores.ATTRIBUTES:
        SKILLS.add(name)
    return name, int(step or 0)


def _level(c: Subject, name: str) -> int | None:
    if name in scores.ATTRIBUTES:
        return scores.attribute(c, name)
    level = scores.trained(c, name)
    return scores.untrained(c, name) if level is None else level


def contest(check: Check, first: Subject, second: Subject) -> int:
    """CORE-11: above 0 if the first wins, below if the second does, and 0 for a tie."""
    ours, theirs = check.roll(first), check.roll(second)
    return (ours.terms.target - ours.total) - (theirs.terms.target - theirs.total)


def rollable(c: Subject) -> list[str]:
    """The attributes, the skills on a sheet, and the skills that anyone may try untrained."""
    return list(dict.fromkeys((*sorted(scores.ATTRIBUTES), *c.sheet.skills, *_open_to_all())))


@cache
def _open_to_all() -> list[str]:
    return [skill for skill in sorted(SKILLS) if scores.general(skill) in scores.UNTRAINED]


def check_of(c: Subject, text: str) -> Check:
    """A roll against whatever a person names. A bare skill with two specialisations asks which."""
    own = [skill for skill in c.sheet.skills if fold(scores.general(skill)) == fold(text)]
    names = own if own and "(" not in text else rollable(c)
    name = pick(text, names, "attribute or skill")
    check = Check("CORE-07", f"{name} roll", plain=True)
    check.choices = [(name, 0)]
    return check


GURPS.rollable = rollable
GURPS.check = lambda c, text, extra: check_of(c, text).roll(c, extra)
