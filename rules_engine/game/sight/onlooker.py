"""Looking at a table without playing: how characters stand, and what is coming.

Everything is seen as one audience may see it. For players, a character is as they believe it to
be, with nothing secret on it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules_engine.core import (
    By,
    Condition,
    Harm,
    Hazard,
    Penalty,
    Pool,
    RollTerms,
    Subject,
    Treatment,
)
from rules_engine.core.context import Context
from rules_engine.core.events import summed
from rules_engine.core.offering import offered
from rules_engine.core.rule import Rule, TickSpec, tick_spec
from rules_engine.core.state import Timer
from rules_engine.core.subject import named
from rules_engine.core.ticks import NoDice, owner, preview
from rules_engine.game.state.table import Bearer, Table
from rules_engine.game.ticking.timeline import has_quick_timer
from rules_engine.secrecy.belief import believed
from rules_engine.secrecy.subject import subject_for


@dataclass(frozen=True)
class Upcoming:
    title: str
    about: str
    """The label of its rule, where the title does not say it."""
    timer: Timer
    rule: Rule
    spec: TickSpec
    interval: int
    """How often it recurs from now on, which its present wait may not show; or 0."""


class Onlooker:
    def __init__(self, table: Table, *, gm: bool) -> None:
        self.table = table
        self.gm = gm
        self.world = table.world()
        self.secrets = self.world.secrets

    def sees_numbers(self, character: Bearer) -> bool:
        return self.gm or bool(character.player)

    def look(self, character: Bearer) -> Subject:
        state, context = character.state_at(self.table.now), Context(NoDice(), self.table.now)
        c = subject_for(self.world)(
            character.sheet, state, self.world, context, not character.id, is_npc=character.is_npc
        )
        return c if self.gm else believed(c)

    def in_turns(self) -> bool:
        """Whether play goes by turns for a reason that this audience knows of."""
        return self.table.turns or self.has_quick_timers()

    def has_quick_timers(self) -> bool:
        quick = filter(has_quick_timer, self.table.present())
        return any(self.look(found).has_quick_timer for found in quick)

    def every_pool(self, c: Subject) -> list[Pool]:
        return [pool for pool in self.world.ruleset.pools.values() if pool.shown(c)]

    def pools(self, c: Subject) -> list[Pool]:
        """Those that are worth showing."""
        return [pool for pool in self.every_pool(c) if pool.matters(c)]

    def scores(self, c: Subject) -> dict[str, int]:
        return {
            k: v for ruleset in self.table.ruleset.lineage for k, v in ruleset.scores(c).items()
        }

    def afflictions(self, c: Subject) -> list[Condition]:
        """What they carry that has a name, wounds included and treatments not."""
        conditions = c.conditions.values()
        return [
            found for found in conditions if not isinstance(found, Treatment) and found.label(c)
        ]

    def harms(self, character: Bearer) -> list[Harm]:
        """What is wrong with each part of their body."""
        c, numbers = self.look(character), self.sees_numbers(character)
        harms = (harm for rule in c.rules() for harm in rule.body(c))
        return [harm if numbers else replace(harm, dice=0) for harm in harms]

    def penalties(self, c: Subject) -> list[Penalty]:
        """Their net penalties."""
        penalties = c.penalties() if c.alive else []
        for ruleset in self.table.ruleset.lineage:
            penalties = ruleset.net_penalties(c, penalties)
        return summed(penalties)

    def upcoming(self, c: Subject) -> Iterator[Upcoming]:
        for timer in c.timers:
            rule = owner(c, timer)
            spec, label = tick_spec(type(rule), timer.tick), rule.label(c)
            if spec.title or label:
                about = label if spec.title and not isinstance(rule, Hazard) else ""
                clocks = rule.clocks(c) if timer.recurring else ()
                every = next((e.interval for e in clocks if named(e.tick)[1] == timer.tick), 0)
                yield Upcoming(spec.title or label, about, timer, rule, spec, every)

    def terms(self, character: Bearer, timer: Timer) -> RollTerms | None:
        """The roll that one of a character's timers would open with, if it fired now."""
        c = self.look(character)
        if timer not in c.timers or isinstance(owner(c, timer), Treatment):
            return None
        return preview(c, timer)

    def treatments(self, c: Subject) -> list[Treatment]:
        """What could be started for them now."""
        return [found for found in offered(c) if self.gm or found.by is not By.GM]
