"""A game system: the fields, pools and standing rules that its hazards share."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from rules_engine.core.fields import Field, Skill

if TYPE_CHECKING:
    from rules_engine.core.events import Mod, Penalty
    from rules_engine.core.rule import Rule
    from rules_engine.core.subject import Subject

FieldT = TypeVar("FieldT", bound=Field[Any])


class Scope(StrEnum):
    SCORE = "score"
    TRAIT = "trait"
    CIRCUMSTANCE = "circumstance"
    """Changes in play, and rules may change it too."""
    SETTING = "setting"
    """Belongs to the whole table."""


@dataclass(frozen=True)
class Pool:
    """A number that harm moves, such as HP. It is derived from conditions, never stored."""

    name: str
    current: Callable[[Subject], float]
    maximum: Callable[[Subject], int | None]
    adjust: Callable[[Subject, int], None]
    """Move it by this much on the GM's word, with no rolls."""
    shown: Callable[[Subject], bool] = lambda _: True
    rising: bool = False
    """Whether harm raises it."""
    grade: Callable[[Subject], str] = lambda _: ""
    """The name of its present level, if its levels have names."""
    matters: Callable[[Subject], bool] = lambda _: True
    """Whether it is worth a place on a sheet or a status just now."""
    alias: Callable[[Subject], str] = lambda _: ""
    """What this table calls it, if the GM may rename it."""
    long_names: tuple[str, ...] = ()
    """What else people call it."""
    signs: tuple[str, str] | None = None
    """What onlookers see of an NPC as it falls, and as it rises. Without these, nothing."""

    def label(self, c: Subject) -> str:
        return self.alias(c) or self.name


@dataclass(eq=False, repr=False)
class System:
    name: str
    title: str
    """What heads the description of an option that only this system has."""
    turn: int
    """Seconds in a turn."""
    fields: dict[str, tuple[Scope, Field[Any]]] = field(default_factory=dict)
    pools: list[Pool] = field(default_factory=list)
    standing: list[Rule] = field(default_factory=list)
    """Rules that apply to every character, such as natural healing."""
    scores: Callable[[Subject], dict[str, int]] = lambda _: {}
    """The scores that head a sheet, as they stand."""
    temper: Callable[[Subject, list[Penalty]], list[Penalty]] = lambda _, penalties: penalties
    """Which of a character's penalties count, before they are added up."""
    skills: Collection[str] = ()
    """The skills that its rules roll against."""
    skill: Callable[[str], Skill] | None = None
    """The skill that a typed name means, if its sheets have skills."""
    rollable: Callable[[Subject], list[str]] = lambda _: []
    """What `/check` offers for a character."""
    check: Callable[[Subject, str, Mod], object] | None = None
    """Make the roll that `/check` names, if the system has a sheet to roll from."""

    def score(self, declared: FieldT) -> FieldT:
        return self._declare(Scope.SCORE, declared)

    def trait(self, declared: FieldT) -> FieldT:
        return self._declare(Scope.TRAIT, declared)

    def circumstance(self, declared: FieldT) -> FieldT:
        return self._declare(Scope.CIRCUMSTANCE, declared)

    def setting(self, declared: FieldT) -> FieldT:
        return self._declare(Scope.SETTING, declared)

    def pool(self, pool: Pool) -> Pool:
        self.pools.append(pool)
        return pool

    def _declare(self, scope: Scope, declared: FieldT) -> FieldT:
        if declared.name in self.fields:
            raise ValueError(f"{self.name} declares the field {declared.name} twice")
        self.fields[declared.name] = (scope, declared)
        return declared
