"""The verbs of a rule, at a table that has a secret."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from rules_engine.core import Condition, Field, Pool, Rule, Subject
from rules_engine.core.events import Changed, Event
from rules_engine.core.fields import V
from rules_engine.core.state import Sheet, State, World
from rules_engine.core.subject import C
from rules_engine.secrecy.veils import VeiledCircumstance, VeiledCondition


def subject_for(world: World) -> type[Subject]:
    return SecretSubject if world.secrets else Subject


def by_secret(c: Subject) -> list[tuple[int, tuple[Event, ...]]]:
    """A run's events in order, in stretches, each with the secret that it belongs to or 0."""
    if not c.events:
        return []
    if not (secrets := c.world.secrets):
        return [(0, tuple([event for _, event in c.events]))]
    stretches = groupby(c.events, lambda pair: pair[0] if pair[0] in secrets else 0)
    return [(secret, tuple([event for _, event in pairs])) for secret, pairs in stretches]


def as_known(c: Subject) -> Subject:
    """The character with nothing secret on them, and whatever a secret has veiled put back."""
    secrets = c.world.secrets
    if not secrets or not (hidden := {rule.key for rule in c.rules() if rule.hazard_id in secrets}):
        return c
    conditions = {key: found for key, found in c.conditions.items() if key not in hidden}
    for veil in c.all(VeiledCondition):
        if shown := conditions.get(veil.slot):
            conditions[veil.slot] = replace(veil.was, hazard_id=shown.hazard_id)
    believed = dict(c.circumstances) | {v.field: v.was for v in c.all(VeiledCircumstance)}
    state = State(
        tuple(conditions.values()),
        tuple(timer for timer in c.timers if timer.owner not in hidden),
        tuple(number for number in c.exposed if number not in secrets),
        tuple((key, value) for key, value in sorted(believed.items()) if value is not None),
        tuple(timer for timer in c.suspended if timer.owner not in hidden),
    )
    return SecretSubject(c.sheet, state, c.world, c.context, c.is_party, is_npc=c.is_npc)


def _unseen(pool: Pool, c: Subject) -> float:
    return pool.current(as_known(c)) - pool.current(c)


class SecretSubject(Subject):
    __slots__ = ("_unseen",)

    def __init__(self, sheet: Sheet, state: State, *rest: Any, **named: Any) -> None:
        super().__init__(sheet, state, *rest, **named)
        self._unseen: dict[str, float] = {}
        """How much higher players believed each pool to stand, when it last moved."""

    @property
    def _in_secret(self) -> bool:
        return self.context.hazard_id in self.world.secrets

    def _is_secret(self, rule: Rule) -> bool:
        return rule.hazard_id in self.world.secrets

    def own(self, kind: type[C]) -> list[C]:
        return [found for found in self.all(kind) if self._is_secret(found) == self._in_secret]

    def alike(self, one: Rule, other: Rule) -> bool:
        return self._is_secret(one) == self._is_secret(other)

    def batches(self, conditions: Iterable[C]) -> Iterable[list[C]]:
        """Each secret may be revealed by itself."""
        batches: dict[int, list[C]] = {}
        for found in conditions:
            batches.setdefault(found.hazard_id * self._is_secret(found), []).append(found)
        return batches.values()

    def besides(self, rule: Rule) -> list[Rule]:
        return Subject.besides(as_known(self), rule)

    def claim(
        self, kind: type[C], slot: str = "", because: Callable[[Subject], bool] = lambda _: True
    ) -> C | None:
        """If a secret began it, a known cause brings it into the open."""
        found = self.find(kind, slot)
        if found and self._is_secret(found) and not self._in_secret and because(as_known(self)):
            return self.put(replace(found, hazard_id=0))
        return found

    def _store(self, old: Condition | None, new: C, *, is_caused: bool) -> C:
        """A secret changes a known condition behind a veil. A known cause lifts the veil."""
        if old and self._is_secret(old):
            is_news = is_caused and not self._in_secret
            return super()._store(None if is_news else old, new, is_caused=is_caused)
        if old and not self._in_secret:
            self.drop(self.find(VeiledCondition, old.key))
        elif old:
            if (new := replace(new, hazard_id=old.hazard_id)) == old:
                return new
            if old.is_shared and not self.find(VeiledCondition, old.key):
                self.put(VeiledCondition(old))
        return super()._store(old, new, is_caused=is_caused)

    def set(self, field: Field[V], value: V) -> None:
        veil = self.find(VeiledCircumstance, field.key)
        if not self._in_secret:
            self.drop(veil)
        elif not veil and self[field] != value:
            self.put(VeiledCircumstance(field.key, self.values.get(field.key)))
        super().set(field, value)

    def moved(self, pool: Pool, before: float, cause: str = "") -> None:
        """At the end of its range a pool stops short of where players believe that it has gone."""
        if pool.key not in self._unseen:
            start = SecretSubject(self.sheet, self._start, self.world, self.context, self.is_party)
            self._unseen[pool.key] = _unseen(pool, start)
        after, unseen = pool.current(self), _unseen(pool, self)
        drift = 0 if self._in_secret else unseen - self._unseen[pool.key]
        self._unseen[pool.key] = unseen
        if after != before or drift:
            self.record(Changed(pool.label(self), before, after, cause, unseen, drift))
            shift = 0 if self._in_secret else unseen
            self._regraded(pool, before + shift, after + shift)

    def record(self, event: Event, about: Rule | None = None) -> None:
        self.events.append(
            (about.hazard_id if about and self._is_secret(about) else self.context.hazard_id, event)
        )

    def concerns(self, rule: Rule) -> None:
        """What a secret has set off stays secret."""
        if not self._in_secret:
            super().concerns(rule)
