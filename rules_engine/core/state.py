"""The three inputs of a tick: who a character is, how they are, and what is around them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from rules_engine.core.calendar import Calendar
from rules_engine.core.condition import Condition
from rules_engine.core.fields import Value
from rules_engine.core.hazard import Hazard
from rules_engine.core.rule import Priority, Rule
from rules_engine.core.ruleset import Ruleset
from rules_engine.units import MINUTE, Units

if TYPE_CHECKING:
    # At run time `catalogue` binds this to the union of every condition class, for decoding.
    AnyCondition = Condition


class Sheet(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What play does not change. A field at its default is left out."""

    values: dict[str, Value] = {}
    skills: dict[str, int] = {}
    notes: tuple[str, ...] = ()
    """Traits that are shown and that no rule reads."""


class Timer(Struct, frozen=True, array_like=True, gc=False):
    remaining: int
    priority: Priority
    order: int
    """Start order, which settles ties (CORE-03)."""
    owner: str
    """The key of the rule whose tick it runs."""
    tick: str
    span: int
    """The whole length of this wait."""
    recurring: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.owner, self.tick

    @property
    def is_deadline(self) -> bool:
        return self.priority is Priority.DEADLINE

    @property
    def is_quick(self) -> bool:
        """Whether it puts the table into turns."""
        return 0 < self.span < MINUTE


class State(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """What play changes. It is small and hashable, and equal states have equal futures."""

    conditions: "tuple[AnyCondition, ...]" = ()
    timers: tuple[Timer, ...] = ()
    """Soonest first."""
    exposed: tuple[int, ...] = ()
    """The numbers of the hazards that the character is in."""
    circumstances: tuple[tuple[str, Value], ...] = ()
    suspended: tuple[Timer, ...] = ()
    """Timers that have stopped part-way, and will go on from there."""


class World(Struct, frozen=True):
    ruleset: Ruleset
    """The table's own, with any that it borrows."""
    units: Units
    settings: Mapping[str, Value]
    standing: Mapping[str, Rule]
    """Every ruleset's, by key. A timer can outlast the borrowing of its rule."""
    hazards: Mapping[int, Hazard]
    party: Callable[[int], State]
    """The party's own state at a game time. A rule reads it through `Subject.party`."""
    secrets: frozenset[int]
    """For `rules_engine.secrecy` alone: the hazards that players must not learn of."""
    lenders: Mapping[int, Ruleset]
    """Whose rule each borrowed hazard is, by its number."""
    calendar: Calendar

    @property
    def in_force(self) -> Ruleset:
        return self.ruleset
