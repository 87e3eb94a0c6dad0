"""A ruleset: the fields, pools and standing rules that its hazards share.

One that names parents has all that they have, and declares or overrides only what differs. A table
that borrows plays a ruleset whose parents are its own and those that it borrows.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from rules_engine.core.fields import Field, Scope, Skill, Value
from rules_engine.core.pool import Pool

if TYPE_CHECKING:
    from rules_engine.core.condition import Share
    from rules_engine.core.events import Mod, Penalty
    from rules_engine.core.extras import Imported, Ledger
    from rules_engine.core.rule import Rule
    from rules_engine.core.subject import Subject


class AtATable(Protocol):
    """A `Subject`, a `World` or a `Ruleset`."""

    @property
    def in_force(self) -> Ruleset: ...


A = TypeVar("A", bound=AtATable)
F = TypeVar("F", bound=Field[Any])
N = TypeVar("N", Field[Any], Pool)
P = ParamSpec("P")
T = TypeVar("T")


class overridable(Generic[A, P, T]):
    """Marks a function that a child ruleset may replace, with `Ruleset.overrides`."""

    def __init__(self, usual: Callable[Concatenate[A, P], T]) -> None:
        self.usual = usual

    def __call__(self, at: A, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return at.in_force.replacements.get(self, self.usual)(at, *args, **kwargs)  # type: ignore[no-any-return]


class never_lent(overridable[A, P, T]):
    """As `overridable`, for what a table does not get from the rulesets that it borrows."""


@dataclass(eq=False, repr=False)
class Ruleset:
    name: str
    title: str
    parents: tuple[Ruleset, ...] = ()
    _: KW_ONLY
    summary: str = ""
    """What it is, for someone choosing rules: its title, if left out. Discord shows it after the
    name, and allows the two 100 characters."""
    short_title: str = ""
    turn: int = 0
    """Seconds in a turn. Both of these follow its first parent if they are left out."""
    playable: bool = True
    """If not, it is only a parent of others."""
    variant: bool = False
    """It is the same edition as its first parent, so a table may mix the two."""
    rank: int = 100
    """Its place in lists."""

    recovery_help: str = ""
    """A sentence for `/help` on how harm heals."""
    own_dice_help: str = ""
    """What a player with real dice enters, if its hazards ask for rolls."""
    scores: Callable[[Subject], dict[str, int]] = lambda _: {}
    """The scores that head a sheet, as they stand."""
    net_penalties: Callable[[Subject, list[Penalty]], list[Penalty]] = lambda _, every: every
    """Which of a character's penalties count, before they are added up."""
    skills: Collection[str] = ()
    """The skills that its rules roll against."""
    skill: Callable[[str], Skill] | None = None
    """The skill that a typed name means, if its sheets have skills."""
    rollable: Callable[[Subject], list[str]] = lambda _: []
    """What `/check` offers for a character."""
    check: Callable[[Subject, str, Mod], object] | None = None
    """Make the roll that `/check` names, if it has a sheet to roll from."""
    takes_dc: bool = False
    """Whether `check` reads a difficulty after the name, as in `Stealth DC 15`."""
    at_join: tuple[Field[Any], ...] = ()
    """What Join asks of someone with no character."""
    respell: Callable[[str, str], tuple[str, str]] = lambda name, value: (name, value)
    """A field's name and value as it declares them, from any other way that people type them."""
    other_names: Collection[str] = ()
    """Those of the names that `respell` knows which are worth suggesting."""
    on_sheet: Callable[[Field[Any], Value], tuple[str, str] | None] = lambda *_: None
    """The heading and the words for one of its fields, if not just its name and value."""
    share_to_copy: Callable[[Subject, Share], str] = lambda *_: ""
    """For lost points that its players keep in another bot, what to copy after the number."""
    importer: Callable[[bytes], Imported] | None = None
    ledger: Ledger | None = None

    creation: dict[str, str] = field(default_factory=dict)
    """The options of `/character create`, as a field's name with its description."""
    _fields: list[Field[Any]] = field(default_factory=list)
    _pools: list[Pool] = field(default_factory=list)
    _standing: list[Rule] = field(default_factory=list)
    _replacements: dict[object, Callable[..., Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.summary = self.summary or self.title
        self.turn = self.turn or self.parents[0].turn
        self.short_title = self.short_title or self.parents[0].short_title

    # Declaring

    def score(self, declared: F, at_creation: str = "") -> F:
        return self._declare(Scope.SCORE, declared, at_creation)

    def trait(self, declared: F, at_creation: str = "") -> F:
        return self._declare(Scope.TRAIT, declared, at_creation)

    def circumstance(self, declared: F) -> F:
        return self._declare(Scope.CIRCUMSTANCE, declared)

    def setting(self, declared: F) -> F:
        return self._declare(Scope.SETTING, declared)

    def pool(self, pool: Pool) -> Pool:
        self._pools.append(pool := replace(pool, key=f"{self.name}.{pool.name}"))
        return pool

    def always(self, rule: Rule) -> None:
        """Add a standing rule, such as natural healing, which bears on everyone at its tables."""
        self._standing.append(rule)

    def overrides(
        self, replaced: overridable[A, P, T]
    ) -> Callable[[Callable[Concatenate[A, P], T]], None]:
        """A decorator, for the function that this ruleset has in place of its parent's."""
        return lambda function: self._replacements.update({replaced: function})

    def _declare(self, scope: Scope, declared: F, at_creation: str = "") -> F:
        """A field that has a key already is one that several rulesets share."""
        if any(other.name == declared.name for other in self._fields):
            raise ValueError(f"{self.name} declares the field {declared.name} twice")
        if not declared.key:
            declared = replace(declared, key=f"{self.name}.{declared.name}", scope=scope)
        self._fields.append(declared)
        if at_creation:
            self.creation[declared.name] = at_creation
        return declared

    # All that it has, its parents' included. Ask only once every rule module has been imported.

    @cached_property
    def lineage(self) -> tuple[Ruleset, ...]:
        """Itself, and then its ancestors."""
        return tuple(dict.fromkeys((self, *(r for parent in self.parents for r in parent.lineage))))

    @cached_property
    def roots(self) -> tuple[Ruleset, ...]:
        return tuple(ruleset for ruleset in self.lineage if not ruleset.parents)

    @cached_property
    def fields(self) -> dict[str, Field[Any]]:
        return _told_apart((r, each) for r in self.lineage for each in r._fields)

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return _told_apart((r, each) for r in self.lineage for each in r._pools)

    @cached_property
    def standing(self) -> tuple[Rule, ...]:
        return tuple(rule for ruleset in self.lineage for rule in ruleset._standing)

    @cached_property
    def replacements(self) -> dict[object, Callable[..., Any]]:
        """Of two parents from one game, only the first has a say."""
        firsts = {parent.roots: parent for parent in reversed(self.parents)}
        inherited = {
            replaced: function
            for parent in firsts.values()
            for replaced, function in parent.replacements.items()
            if parent is self.parents[0] or not isinstance(replaced, never_lent)
        }
        return inherited | self._replacements

    @property
    def in_force(self) -> Ruleset:
        return self

    @property
    def edition(self) -> Ruleset:
        return self.parents[0].edition if self.variant else self

    def is_other_edition_of(self, other: Ruleset) -> bool:
        return self.edition is not other.edition and self.roots == other.roots


def _told_apart(declared: Iterable[tuple[Ruleset, N]]) -> dict[str, N]:
    """By key. Of two with one name, the borrowed one is called `HP (GURPS)`."""
    found: dict[str, N] = {}
    keys: dict[str, str] = {}
    for ruleset, each in declared:
        if keys.setdefault(each.name.casefold(), each.key) != each.key:
            each = replace(each, name=f"{each.name} ({ruleset.short_title})")
        found.setdefault(each.key, each)
    return found
