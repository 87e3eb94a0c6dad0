"""The base of hazards and conditions, with every hook that shared code calls.

Recurring timers are declared, not started: after each change `clocks` says which ticks apply
now. One that newly appears first fires a full interval later, one that is still wanted keeps its
place, and one that is no longer wanted stops (CORE-02). One-off timers use `Subject.after`.

Time already served counts. A hazard's clock that stops is only suspended, and goes on from where
it was once it applies again. Any other rule gets the same by declaring its clock `paused`.

Class names, field names and tick names are what the database stores. Renaming one needs a
new version of the format (see `rules_engine.format`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from msgspec import Struct, StructMeta

if TYPE_CHECKING:
    from rules_engine.core.condition import Condition
    from rules_engine.core.events import Mod, Penalty
    from rules_engine.core.harm import Harm
    from rules_engine.core.subject import Subject
    from rules_engine.core.treatment import Treatment

Tick = Callable[["Subject"], None]
"""A rule's bound `@tick` method."""

F = TypeVar("F", bound=Callable[..., None])

# Marks are what one rule tells all the others. These five are shared by every ruleset; a module
# that reads another declares it.
DEAD = "dead"
DYING = "dying"
UNCONSCIOUS = "unconscious"
HELPLESS = "helpless"
PERMANENT = "permanent"


class Priority(IntEnum):
    """The order of ticks that are due at the same instant."""

    RESCUE = 0
    NORMAL = 1
    EXPIRY = 2
    DEADLINE = 3
    """Certain death. The clock stops just before it for a player character."""


@dataclass(frozen=True, slots=True)
class TickSpec:
    title: str
    priority: Priority
    asks: bool
    quiet: bool
    dire: bool


def tick(
    title: str = "",
    *,
    priority: Priority = Priority.NORMAL,
    asks: bool = True,
    quiet: bool = False,
    dire: bool = False,
) -> Callable[[F], F]:
    """Mark a method as one that a timer may run. An override inherits the marking.

    Args:
        title: What `/status` calls the timer; by default, its rule's label.
        priority: Its place among ticks that are due together.
        asks: Whether the player is asked for its opening roll. Rolls to heal or wake are not.
        quiet: Post nothing, unless an affliction starts or ends or the rule tells something.
        dire: News of the character warns that it is coming. A deadline is always dire.
    """

    def mark(method: F) -> F:
        method.__dict__["spec"] = TickSpec(
            title, priority, asks, quiet, dire or priority is Priority.DEADLINE
        )
        return method

    return mark


def step(of: F, title: str) -> F:
    """A later step of a tick. It runs that tick again, which `Subject.step` then skips through."""
    return cast("F", tick(title)(lambda rule, c: of(rule, c)))


@cache
def tick_spec(kind: type, name: str) -> TickSpec:
    for base in kind.__mro__:
        spec = getattr(base.__dict__.get(name), "spec", None)
        if isinstance(spec, TickSpec):
            return spec
    raise LookupError(f"{kind.__name__}.{name} is not a tick")


class Every(Struct, frozen=True, gc=False):
    """A recurring tick."""

    interval: int
    tick: Tick
    first: int | None = None
    """The delay before its first run, if not a full interval. Unless it was `paused`, a clock
    with one starts afresh each time."""
    paused: bool = False
    """It does not run for now, and keeps the time that it has served."""


def qualified(module: str, name: str) -> str:
    """What is defined in a ruleset's folder goes by that folder's name: `gurps.Frostbite`."""
    _, found, rest = module.partition(".rulesets.")
    return f"{rest.partition('.')[0]}.{name}" if found else name


class _Tagged(StructMeta):
    def __new__(cls, name: str, bases: Any, body: dict[str, Any], /, **options: Any) -> _Tagged:
        for called, member in body.items():
            if hasattr(member, "spec"):
                member.__name__ = called  # A `step` has no name until it is given one here.
        tag = body["tag"] = qualified(body["__module__"], name)
        return super().__new__(cls, name, bases, body, tag=tag, **options)


class Rule(
    Struct,
    metaclass=_Tagged,
    frozen=True,
    kw_only=True,
    gc=False,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    hazard_id: int = 0
    """The number of the hazard behind it."""
    modifier: int = 0
    """The GM's modifier, added to the rolls that its ticks make."""

    tag: ClassVar[str]
    """What it is stored as."""
    marks: ClassVar[frozenset[str]] = frozenset()
    lasting: ClassVar[bool] = True
    """If not, it goes as soon as it has no timer."""
    self_contained: ClassVar[bool] = False
    """Whether its review and clocks go only by fields, hazards, its own timers and, for a hazard,
    its own conditions. Other rules' ticks then pass it by, which matters if one may have dozens."""

    @property
    def key(self) -> str:
        """What tells it apart from a character's other rules."""
        return self.tag

    def label(self, c: Subject) -> str:
        """What people call it, in lower case. Bookkeeping has none."""
        return ""

    def bears(self, mark: str) -> bool:
        return mark in self.marks

    def clocks(self, c: Subject) -> Iterable[Every]:
        """Its recurring ticks that apply now."""
        return ()

    def review(self, c: Subject) -> None:
        """React to the state after any change, as by ending once a wound has healed.

        Runs until nothing changes. It rolls no dice: use `c.after(0, ...)` for that.
        """

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterable[Mod]:
        """What it adds to a roll with these tags."""
        return ()

    def penalties(self, c: Subject) -> Iterable[Penalty]:
        return ()

    def body(self, c: Subject) -> Iterable[Harm]:
        """What it shows on the body map."""
        return ()

    def treatments(self, c: Subject) -> Iterable[Treatment]:
        """What can be done about it now."""
        return ()

    def blocks(self, c: Subject, loss: Condition) -> str:
        """If it keeps this wound or fatigue from recovering, the words to follow `waits for`."""
        return ""
