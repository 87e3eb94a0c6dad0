"""Something in the surroundings.

A hazard's documented fields are its slash command's options (see `options`). Several classes
share one `command`, one for each ruleset, and the table's ruleset picks among them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec.structs import replace

from rules_engine.core.air import Air
from rules_engine.core.common import COLD_AIR, HOT_AIR
from rules_engine.core.fields import Field
from rules_engine.core.options import Duration
from rules_engine.core.rule import Every, Priority, Rule, Tick, tick
from rules_engine.core.ruleset import Ruleset
from rules_engine.core.treatment import DragOut, Treatment

if TYPE_CHECKING:
    from rules_engine.core.state import World
    from rules_engine.core.subject import Subject


class Hazard(Rule, frozen=True, kw_only=True):
    interval: Duration | None = None
    """The GM's interval, which `every` puts in place of the rule's."""

    ruleset: ClassVar[Ruleset]
    command: ClassVar[str]
    """Such as `cold weather`. The first word is its family."""
    title: ClassVar[str]
    ambient: ClassVar[bool] = False
    """Covers everyone unless told otherwise, later arrivals too."""
    campable: ClassVar[bool] = True
    """Whether the answer to an ambient one is to make camp, rather than to leave."""
    escapable: ClassVar[bool] = True
    """Whether a player may simply take their character out of it."""
    confines: ClassVar[bool] = False
    """Whether those in it can neither be reached for first aid, nor give any, nor make camp."""
    by_turns: ClassVar[bool] = False
    """Whether it keeps play in turns even while nothing in it is quick."""
    rolls: ClassVar[bool] = True
    """Whether it calls for any roll that the GM's modifier could alter."""
    recurs: ClassVar[bool] = True
    """Whether a lasting one has a recurring tick that the GM's interval could alter."""
    circumstances: ClassVar[tuple[Field[Any], ...]] = ()
    """Those that matter in it, most important first. The first gets a button."""
    instead: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Other rulesets' options that it lacks, each with the command that does that job here."""
    fit_shelter: ClassVar[str] = ""
    """What travellers camp in while it lasts, if a plain tent will not do."""
    listens: ClassVar[bool] = False
    """Whether it is a `Backdrop` whose party must hear at once of a change in anyone."""

    @classmethod
    def from_air(cls, air: Air) -> Self | None:
        """One that reads the table's weather is made afresh from each hour's air, however mild."""
        return None

    @property
    def is_mild(self) -> bool:
        """Whether it is nothing to anyone. The weather then leaves everyone out of it."""
        return False

    @property
    def grade(self) -> object:
        """All that its rules read of the air. Nobody is woken for an hour that leaves it alone."""
        return self

    def grade_for(self, c: Subject) -> object:
        """All that one character's reviews and clocks read of it, if that is less than `grade`."""
        return self.grade

    @property
    def high(self) -> float | None:
        """The most °F that the day reaches, if it says. Thirst goes by it."""
        return None

    @classmethod
    def build(cls, options: Mapping[str, Any]) -> Self:
        """Make one from parsed options, by field name. Override this to fill in a preset."""
        return cls(**options)

    def amended(self, options: Mapping[str, Any]) -> Self:
        """A copy with some options changed, for `/hazard change`."""
        return replace(self, **options)

    def vet(self, world: World) -> None:
        """Raise a `Refusal` if it cannot start, or be changed to this, at such a table."""

    def idle_options(self, world: World) -> Iterable[tuple[str, str]]:
        """The options that could do nothing as it stands, each with the reason to refuse it."""
        if not self.rolls:
            yield "modifier", "it calls for no roll that takes one"

    @property
    def key(self) -> str:
        return f"#{self.hazard_id}"

    def name(self, world: World) -> str:
        """What lists and menus call it, in lower case."""
        return self.title

    def the(self, world: World) -> str:
        """Its name in mid-sentence."""
        return f"the {self.name(world).removeprefix('a ').removeprefix('an ')}"

    def label(self, c: Subject) -> str:
        return self.name(c.world)

    def figures(self, world: World) -> str:
        """Its settings in a few words, to follow its name."""
        return ""

    def situation(self, c: Subject) -> str:
        """How a character stands in it, such as `in winter clothing`."""
        return ""

    def guidance(self) -> Iterable[tuple[str, str]]:
        """Rule ids with a short line of advice each, shown when it starts."""
        return ()

    def credit(self, world: World) -> str:
        """Whose rule it is, as a sentence, where a table might take it for its own book's."""
        return ""

    def displaces(self, other: Hazard) -> bool:
        """Whether nobody can be in both, as with two lots of cold weather."""
        return (self.ambient and type(other) is type(self)) or self.is_opposite_of(other)

    def is_opposite_of(self, other: Hazard) -> bool:
        return {COLD_AIR, HOT_AIR} <= self.marks | other.marks

    @property
    def is_left_on_foot(self) -> bool:
        """Whether the answer to it is to walk out, as from flames and not from weather."""
        return self.lasting and self.escapable and not (self.ambient and self.campable)

    def ways_out(self, c: Subject) -> Iterator[Treatment]:
        """How others may get them out, if it is something that they would have walked out of."""
        if self.is_left_on_foot and not c.able:
            yield DragOut()

    def every(self, interval: int, method: Tick, first: int | None = None) -> Every:
        """Its main recurring tick, at the GM's interval if there is one."""
        return Every(self.interval or interval, method, first)

    @tick()
    def begin(self, c: Subject) -> None:
        """Runs at once for each character who enters, before any of its clocks start."""

    def leave(self, c: Subject) -> None:
        """Runs for each character who leaves, and for all of them when it ends."""

    def changed(self, c: Subject, old: Self) -> None:
        """Runs after the GM changes it: first for the party (`c.is_party`), then for each in it."""

    def party_begin(self, party: Subject) -> None:
        """Runs once as it starts, before anyone enters: the place to put what they will share."""

    def party_clocks(self, party: Subject) -> Iterable[Every]:
        """Recurring ticks that belong to no one character, such as a roof's roll to collapse."""
        return ()

    @tick("Ends", priority=Priority.EXPIRY)
    def expire(self, party: Subject) -> None:
        party.end_hazard()
