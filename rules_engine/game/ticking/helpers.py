"""Who could give a treatment, how well, and what they would have to stop doing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from rules_engine import catalogue
from rules_engine.core import By, RollTerms, Subject, Treatment
from rules_engine.core.ticks import preview
from rules_engine.game.state.table import Character, Table

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage

_CROWD = 6
_SHORTLIST = 2

Deed = tuple[Character, Treatment]
"""A treatment under way, with its patient."""
Aptitude = tuple[float, int]
"""The chance of making a first roll, and then how well it would be made."""


class Helpers:
    """It is true of the table as it stood when this was made or refreshed."""

    def __init__(self, table: Table, look: Callable[[Character], Subject]) -> None:
        self._table = table
        self._fresh_look = look
        self._deeds = table.deeds()
        self._looks: dict[int, Subject] = {}
        self._talents: dict[type, dict[int, Aptitude]] = {}

    def refresh(self, *changed: Character) -> None:
        fresh = {character.id: character for character in changed}
        self._deeds = [deed for deed in self._deeds if deed[0].id not in fresh]
        self._deeds += self._table.deeds(fresh.values())
        for number in fresh:
            self._looks.pop(number, None)

    def look(self, character: Character) -> Subject:
        """For reading alone."""
        if character.id not in self._looks:
            self._looks[character.id] = self._fresh_look(character)
        return self._looks[character.id]

    def pair(self, patient: Character, helper: Character | None) -> Subject:
        """A patient with their helper, to be spent on a trial."""
        c = self._fresh_look(patient)
        if helper and helper is not patient:
            c.helper = self._fresh_look(helper)
        return c

    def able(
        self, patient: Character, treatment: Treatment, among: Iterable[Character] | None = None
    ) -> Iterator[Character]:
        """All who could give it, busy or not."""
        if among is None:
            among = [patient] if treatment.by is By.SELF else self._table.here()
        return (found for found in among if not self.why_not(found, patient, treatment))

    def shortlist(
        self, patient: Character, treatment: Treatment, will_do: Callable[[Character], bool]
    ) -> list[Character]:
        """Those worth trying. In a crowd, talent for a deed is judged on its first patient."""
        here = self._table.here()
        if len(here) <= _CROWD or treatment.by is By.SELF:
            return list(filter(will_do, self.able(patient, treatment)))
        if (talents := self._talents.get(type(treatment))) is None:
            talents = self._talents[type(treatment)] = {
                found.id: self.aptitude(found, patient, treatment)
                for found in here
                if self.look(found).able
            }
        busy = {deed.helper or who.id for who, deed in self._deeds}
        others = [found for found in here if found.id in talents and found is not patient]
        others.sort(key=lambda found: (talents[found.id], found.id not in busy), reverse=True)
        best = islice(filter(will_do, self.able(patient, treatment, others)), _SHORTLIST)
        return [*best, *filter(will_do, self.able(patient, treatment, [patient]))]

    def aptitude(self, helper: Character, patient: Character, treatment: Treatment) -> Aptitude:
        terms, _ = self.first_roll(patient, treatment, helper)
        return _aptitude(terms) if terms else (1, 0)

    def why_not(self, helper: Character, patient: Character, treatment: Treatment) -> str:
        if helper is patient and treatment.by is By.OTHER:
            return "cannot do that alone. Another character must help"
        if helper.away:
            return "is away"
        c = self.look(patient)
        c.helper = self.look(helper)
        when, whom = helper.helped or (-1, 0)
        if when == self._table.now and helper is not patient and self._table.turns:
            if whom != patient.id:
                return "has helped someone else this turn"
            if treatment.takes_a_turn:
                return "has acted this turn, and can try in the next"
        return treatment.obstacle(c) or treatment.hindrance(c.helper)

    def conflicts(
        self, helper: Character | None, patient: Character, treatment: Treatment
    ) -> list[Deed]:
        """A moment's work for themselves, or for the patient in hand, interrupts nothing.

        Nor does another way of doing the same thing for themselves, which takes its place.
        """
        if helper is None:
            return []
        brief = not treatment.duration(self.look(patient))
        return [
            (who, deed)
            for who, deed in self._deeds
            if (deed.helper or who.id) == helper.id
            and not (brief and patient.id in (who.id, helper.id))
            and not (who is patient and deed.key == treatment.key)
            and not (deed.by is treatment.by is By.SELF)
        ]

    def first_roll(
        self, patient: Character, treatment: Treatment, helper: Character | None
    ) -> tuple[RollTerms | None, bool]:
        """With whether it comes at the start."""
        c = self.pair(patient, helper)
        if type(treatment).start is not Treatment.start or not treatment.duration(c):
            c.after(0, c.put(treatment).start)
            if terms := preview(c, c.timers[-1]):
                return terms, True
            # The start may have set the scene for it, as by putting the helper in the water.
            c = c if c.timer(treatment.finish) else self.pair(patient, helper)
        c.after(0, c.put(treatment).finish)
        return preview(c, c.timers[-1]), False


@lru_cache(maxsize=1024)
def _aptitude(terms: RollTerms) -> Aptitude:
    style = catalogue.STYLES[terms.style]
    margin = terms.target if style.low_is_good else terms.bonus - terms.target
    return 1 - style.chance_of_failing(terms), margin


def begin(stage: Stage, patient: Character, helper: Character | None, deed: Treatment) -> None:
    if helper and helper is not patient:
        helper.helped = stage.table.now, patient.id
    stage.apply(patient, lambda c: c.after(0, c.put(deed).start), deed.hazard_id)


def give_up(stage: Stage, patient: Character, deed: Treatment) -> None:
    stage.apply(patient, deed.abandon, deed.hazard_id)
