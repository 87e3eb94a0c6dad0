"""What a table runs behind its hazards, for everyone and under any ruleset."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, TypeVar

from rules_engine.core.events import Vigour
from rules_engine.core.hazard import Hazard

if TYPE_CHECKING:
    from rules_engine.core.subject import Subject

R_co = TypeVar("R_co", covariant=True)


class Backdrop(Hazard, frozen=True):
    """Such as the weather or a journey. It has commands of its own, and no place in hazard lists.

    A table has at most one of each kind. Its party's ticks know the characters only by their
    reports, and characters know the party only by the backdrop's own fields. That narrow link is
    what lets a forecast play each character apart for most of the way.
    """

    command = ""
    ambient = True
    campable = False

    @property
    def is_left_on_foot(self) -> bool:
        return False

    def report(self, c: Subject) -> object:
        """What the party needs to know of one living character, as a small hashable value."""
        return None

    def notice(self, party: Subject) -> None:
        """Runs when someone's report has changed, if it `listens`."""


class Reporting(Protocol[R_co]):
    @property
    def hazard_id(self) -> int: ...

    def report(self, c: Subject) -> R_co: ...


class Company(Protocol):
    """The characters who are present, as the party knows them: without their secrets."""

    def reports(self, backdrop: Reporting[R_co]) -> list[R_co]: ...

    def has_perished(self) -> bool:
        """Whether there are some, and all are dead."""

    def vigour(self) -> Vigour:
        """It is only for telling, and no rule may go by it."""
