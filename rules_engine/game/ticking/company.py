"""The characters as the party's own ticks know them."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from rules_engine.core import Backdrop, Subject
from rules_engine.core.backdrop import Reporting
from rules_engine.core.context import Context
from rules_engine.core.events import Vigour
from rules_engine.core.pool import vigour
from rules_engine.core.ticks import NoDice
from rules_engine.game.state.table import Bearer, Character
from rules_engine.secrecy.belief import believed

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage

T = TypeVar("T")

MAX_CHARTED = 8


class Company:
    """It goes by what players believe, so that a party's pace and meals betray no secret."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._heard: dict[tuple[int, int], object] = {}

    def reports(self, backdrop: Reporting[T]) -> list[T]:
        looks = map(self.look, self._stage.table.here())
        return [backdrop.report(c) for c in looks if c.alive and backdrop.hazard_id in c.exposed]

    def has_perished(self) -> bool:
        everyone = self._stage.table.characters
        return bool(everyone) and not any(self.look(found).alive for found in everyone)

    def vigour(self) -> Vigour:
        charted = [found for found in self._stage.table.here() if found.player][:MAX_CHARTED]
        return tuple((found.name, round(vigour(self.look(found)), 2)) for found in charted)

    def hear(self, character: Bearer, c: Subject) -> None:
        """Tell each backdrop that listens if a character's report is not as it was."""
        for number in c.exposed:
            if (hazard := c.world.hazards[number]).listens and isinstance(hazard, Backdrop):
                known = believed(c.copy(c.world)) if c.world.secrets else c
                report = hazard.report(known) if known.alive else None
                if self._heard.get((number, character.id), ...) != report:
                    self._heard[number, character.id] = report
                    self._tell(hazard)

    def roll_call(self) -> None:
        """For when someone may have come or gone."""
        for placed in self._stage.table.running():
            if placed.hazard.listens and isinstance(placed.hazard, Backdrop):
                self._tell(placed.hazard)

    def _tell(self, backdrop: Backdrop) -> None:
        self._stage.apply(self._stage.table.party, backdrop.notice, backdrop.hazard_id)

    def look(self, character: Character) -> Subject:
        return believed(self._stage.subject(character, Context(NoDice(), self._stage.table.now)))
