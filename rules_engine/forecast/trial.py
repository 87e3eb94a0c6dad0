"""A stage on which ticks are tried: their dice are questions, and nobody is told of them."""

from collections.abc import Callable
from typing import Any

from rules_engine.core import Condition, Subject
from rules_engine.core.context import Context
from rules_engine.core.events import Event
from rules_engine.core.pool import Pool
from rules_engine.core.throws import Asking, Throw
from rules_engine.core.ticks import NoDice
from rules_engine.dice import Dice
from rules_engine.game.state.table import Table
from rules_engine.game.ticking.stage import Stage

NEVER = 10**12
"""The wait of a timer that cannot come due within the forecast."""


class NeedsOthers(Exception):
    """A tick has reached for something that it is being tried without."""


class Unreported(Subject):
    __slots__ = ()

    def record(self, event: Event, about: object = None) -> None:
        pass

    def moved(self, pool: Pool, before: float, cause: str = "") -> None:
        pass

    def announce(self, old: Condition | None, new: Condition) -> None:
        pass


class Trial(Stage):
    kind: type[Subject] = Unreported

    def __init__(self, table: Table, answer: Callable[[Throw], Any]) -> None:
        super().__init__(table, NoDice())
        self.answer = answer
        self._order = NEVER
        """Later than the start of any timer that a forecast keeps, since it keeps only ranks."""

    def new_context(self, dice: Dice, hazard_id: int = 0) -> Context:
        self._order += 1
        now, order, company = self.table.now, self._order, self.company
        return Asking(dice, now, order, hazard_id=hazard_id, company=company, answer=self.answer)

    def note(self, *_: object, **__: object) -> None:
        pass

    def stop(self, *_: object) -> None:
        pass

    def _stop_for_collapse(self, *_: object, **__: object) -> None:
        pass
