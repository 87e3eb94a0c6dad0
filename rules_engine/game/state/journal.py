"""The record of play: one entry for what one tick or action did to one character."""

from msgspec import Struct

from rules_engine.core.events import (
    Event,
    Gained,
    Lost,
    Marched,
    NextRoll,
    Outlook,
    Rolled,
    Taken,
    Tally,
    Told,
)

MAX_ENTRIES = 100_000


class Entry(Struct, frozen=True, array_like=True, gc=False):
    at: int
    character: int
    """0 for the party, or the table as a whole."""
    name: str
    npc: bool
    events: tuple[Event, ...]
    hazard_id: int = 0
    secret: int = 0
    """The secret hazard that it belongs to, if it did at the time."""
    quiet: bool = False
    """Kept for the log, and not posted."""
    patient: int = 0
    """Whom they were helping, if anyone."""

    @property
    def is_uneventful(self) -> bool:
        """Whether it holds nothing but rolls that were made."""
        return all(
            isinstance(event, NextRoll) or (isinstance(event, Rolled | Tally) and not event.failed)
            for event in self.events
        )


def is_news(event: Event) -> bool:
    """Whether it is worth a post even from a quiet tick."""
    if isinstance(event, Told):
        return not event.aside
    return isinstance(event, Gained | Lost | Taken | Outlook | Marched)
