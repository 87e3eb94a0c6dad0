"""Being treated in camp without asking: the patient's side of it."""

from rules_engine.core import DYING, Condition, Subject, Treatment, tick
from rules_engine.core.context import Tend
from rules_engine.core.offering import offered
from rules_engine.journey.camp import is_camped
from rules_engine.journey.way import way_of
from rules_engine.units import DAY, HOUR, MINUTE

MAX_TRIES = 3
"""Of one treatment, in one camp or one day of a longer stay."""
BETWEEN_TRIES = 10 * MINUTE


class Nursing(Condition, frozen=True):
    """What has been done for someone in this camp. Its fields hold the keys of treatments."""

    tried: tuple[str, ...] = ()
    """Once for each attempt."""
    giving: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    """Those that no helper was free for."""

    @staticmethod
    def wants(c: Subject) -> list[Treatment]:
        """The routine treatments that a helper could start now."""
        nursing = c.find(Nursing)
        return [
            treatment
            for treatment in offered(c, routine=True)
            if treatment.key not in c.conditions
            and not 0 < treatment.duration(c) < MINUTE
            and (nursing is None or nursing._allows(c, treatment))
        ]

    def _allows(self, c: Subject, treatment: Treatment) -> bool:
        tries = self.tried.count(treatment.key)
        return not tries or (tries < MAX_TRIES and not c.timer(self.try_again))

    @staticmethod
    def is_wanted(c: Subject) -> bool:
        """Whether they have a new need, or have just set a helper free."""
        if (nursing := c.find(Nursing)) is None:
            return bool(Nursing.wants(c))
        if any(key not in c.conditions for key in nursing.giving):
            return True
        return any(treatment.key not in nursing.awaited for treatment in Nursing.wants(c))

    @staticmethod
    def seek(c: Subject) -> None:
        nursing = _nursing(c)
        giving = tuple(key for key in nursing.giving if key in c.conditions)
        awaited = tuple(sorted(treatment.key for treatment in Nursing.wants(c)))
        c.update(nursing, giving=giving, awaited=awaited)
        if awaited and not c.timer(nursing.ask_again):
            c.after(HOUR, nursing.ask_again)
        c.orders.append(Tend())

    @staticmethod
    def receive(c: Subject, treatment: Treatment) -> None:
        """Count an attempt. One that takes no time is not made twice in one moment."""
        nursing, key = _nursing(c), treatment.key
        c.update(
            nursing,
            tried=tuple(sorted((*nursing.tried, key))),
            giving=tuple(sorted({*nursing.giving, key})),
            awaited=tuple(other for other in nursing.awaited if other != key),
        )
        if not treatment.duration(c):
            wait = c.ruleset.turn if c.marked(DYING) else BETWEEN_TRIES
            c.at(c.now + wait, nursing.try_again)

    def review(self, c: Subject) -> None:
        """Striking camp ends all but the saving of a life."""
        if not is_camped(c):
            for deed in c.all(Treatment):
                if deed.key in self.giving and not deed.vital:
                    c.drop(deed)
            c.drop(self)
        elif not self.awaited:
            c.cancel(self.ask_again)

    @tick(quiet=True)
    def ask_again(self, c: Subject) -> None:
        """A helper may have woken, arrived or finished something else."""
        c.update(self, awaited=())

    @tick(quiet=True)
    def try_again(self, c: Subject) -> None:
        """The end of the wait is what `wants` looks for."""

    @tick(quiet=True)
    def forget(self, c: Subject) -> None:
        c.drop(self)


def _nursing(c: Subject) -> Nursing:
    if (nursing := c.find(Nursing)) is None:
        way = way_of(c)
        nursing = c.put(Nursing(hazard_id=way.hazard_id if way else 0))
        c.after(DAY, nursing.forget)
    return nursing
