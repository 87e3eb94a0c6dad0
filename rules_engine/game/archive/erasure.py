"""Taking one person out of a table, and out of everything that the table remembers."""

import re
from collections.abc import Generator, Iterable

from msgspec.structs import replace

from rules_engine.core.events import Event, Marched, Told, Vigour
from rules_engine.game.mail.posts import Post
from rules_engine.game.play import NOBODY, Deed, Play, Reply
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Mode, Seat, Table
from rules_engine.journey.progress import Progress

SOMEONE = "someone"
_NO_GM = (
    "this table's GM has left, so its clock is paused. "
    "Someone with Manage Server can name another with /table gm"
)
_GONE = "a player has erased their data, and their characters have left the table"


class Eraser:
    """A person's characters go with them, except any that have since passed to someone else."""

    def __init__(self, table: Table, user: int, seats: Iterable[Seat]) -> None:
        self.user = user
        others = {c.id: c.name for c in table.characters if c.player != user or c.unclaimed}
        own = {(n, name) for who, n, name in seats if who == user and n and n not in others}
        self._characters = {number for number, _ in own}
        self._names = {name for _, name in own}
        self._heir = next((gm for gm in table.gms if gm != user), 0)
        self._keepers = {found.id: found.player for found in table.characters}
        # The longest name is tried first, so that erasing Ana spares Ana Ruiz.
        names = sorted({*self._names, *others.values()}, key=len, reverse=True)
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def perform(self, play: Play) -> Generator[None, None, None]:
        """Erase them from the table as it stands. One left with no GM waits for a new one."""
        table = play.table
        mode, active = table.clock.mode, table.clock.active
        conclude = play.begin(NOBODY, Reply.NONE)
        table.clock.mode, table.clock.active = mode, active  # this is not a sign of play
        news = [_GONE] * any(found.id in self._characters for found in table.characters)
        if table.gms == [self.user]:
            table.clock.mode, table.advance = Mode.PAUSED, None
            news.append(_NO_GM)
        if news:
            # A post of its own, as it could otherwise be edited into a reminder and go unnoticed.
            play.stage.note(table.party, tuple(Told("", text) for text in news), quiet=True)
            told = replace(play.entries[-1], quiet=False)
            play.mail.append(Post(table.new_id(), table.channel, entries=[told], at=table.now))
        self.table(table)
        yield from conclude()
        play.mail[:] = self.posts(play.mail)

    def table(self, table: Table) -> None:
        """Erase them from a table, or from an earlier state of it."""
        user, gone = self.user, self._characters
        table.characters = [found for found in table.characters if found.id not in gone]
        for found in table.characters:
            if found.player == user:
                keeper = self._keepers.get(found.id, user)
                found.player = self._heir if keeper == user else keeper
        table.gms = [gm for gm in table.gms if gm != user]
        table.asks = [ask for ask in table.asks if ask.player != user]
        table.holds = [hold for hold in table.holds if hold.character not in gone]
        table.stops = [stop for stop in table.stops if stop.character not in gone]
        table.using.pop(user, None)
        for people in (table.auto, table.absent, table.no_dms):
            people.discard(user)
        if table.advance:
            table.advance.players.discard(user)
        party = table.party.state
        kept = (
            replace(found, vigour=self._others(found.vigour))
            if isinstance(found, Progress)
            else found
            for found in party.conditions
        )
        table.party.state = replace(party, conditions=tuple(kept))

    def entries(self, entries: list[Entry]) -> list[Entry]:
        return [
            entry
            if entry.character
            else replace(entry, events=tuple(map(self._event, entry.events)))
            for entry in entries
            if entry.character not in self._characters
        ]

    def deed(self, deed: Deed) -> Deed:
        undelivered = tuple(self.posts(deed.undelivered))
        return replace(deed, text=self._text(deed.text), undelivered=undelivered)

    def posts(self, mail: Iterable[Post]) -> list[Post]:
        """A reply that is already worded may name them anywhere, so it goes."""
        others = (post for post in mail if post.gm != self.user and not post.worded)
        return [replace(post, entries=self.entries(post.entries)) for post in others]

    def _event(self, event: Event) -> Event:
        """Rules know no names, so only the table's own notes and a journey's days can hold one."""
        if isinstance(event, Told) and not event.rule:
            return replace(event, text=self._text(event.text), detail=self._text(event.detail))
        if isinstance(event, Marched):
            return replace(event, vigour=self._others(event.vigour))
        return event

    def _others(self, vigour: Vigour) -> Vigour:
        return tuple(pair for pair in vigour if pair[0] not in self._names)

    def _text(self, text: str) -> str:
        return self._name.sub(lambda found: SOMEONE if found[0] in self._names else found[0], text)
