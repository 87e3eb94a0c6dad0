"""The messages that a table owes its channel and its GMs.

A post holds facts, and is worded when it is delivered. News for a post that has not gone yet is
added to it, so a backlog is one message. The reminder stays here after delivery for as long as
rolls are due: each change raises its version, and the message is edited to match. So does a
GM's note of the NPCs' numbers, for the rest of its game day. Play-by-post's daily post is a
reminder that stays open until its day has been played, and so becomes that day's digest.
"""

from enum import StrEnum

from rules_engine.game.sight.audience import is_secret, waits_in_secret
from rules_engine.game.sight.digest import digest, worth_telling
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Ask, Stored, Table


class Notice(StrEnum):
    NUDGE = "nudge"
    IDLE = "idle"
    FAULT = "fault"
    HOMELESS = "homeless"


class Barrier(StrEnum):
    HIDDEN = "hidden"
    MUTED = "muted"
    GONE = "gone"
    LOCKED = "locked"
    REJECTED = "rejected"
    """Discord objects to the post itself, as AutoMod may."""


class Post(Stored):
    id: int
    """With the table's id, the nonce that makes sending it again harmless."""
    channel: int = 0
    gm: int = 0
    """The one GM that it is for, by direct message, in place of a channel."""
    entries: list[Entry] = []
    notice: Notice | None = None
    late: bool = False
    at: int = 0
    prompt_id: int = 0
    """It carries the clock's buttons while this is the table's cue."""
    reminder: bool = False
    """It carries the rolls that are due."""
    ledger: bool = False
    """It has only NPCs' numbers, and more may be edited in."""
    version: int = 1
    sent: int = 0
    """The last version delivered."""
    message: int = 0
    delivered: float = 0
    nudged: bool = False
    recalls: int = 0
    """How often it has come to call on somebody anew, while waiting for its first delivery."""
    tries: int = 0
    retry_at: float = 0
    parked: bool = False
    """It was refused or is unwanted. A letter waits for `/status`, and others for any command."""
    barrier: Barrier | None = None
    """Why its channel refused it."""
    worded: str = ""
    """A reply whose interaction was lost, already worded for its audience."""
    reader: int = 0
    """The one person that such a reply is for, if it was private."""
    deferred: bool = False
    """It waits for the time of the daily post."""
    daily: bool = False
    """It asks for a whole day's rolls."""
    reprise: bool = False
    """Whatever has stopped the clock was announced by an earlier message."""
    first_id: int = 0
    """The id that it began with, if it has had to start again as a new message."""
    attached: str = ""
    """The mark of its message's pictures, if those are known to be all that is attached."""
    body_map: str = ""
    """If set, this is no message, but `last_map`'s note of one."""

    @property
    def is_owed(self) -> bool:
        return self.sent < self.version and not self.parked and not self.deferred

    @property
    def identity(self) -> int:
        return self.first_id or self.id

    @property
    def person(self) -> int:
        """Whom it goes to by direct message, if anyone."""
        return self.gm or self.reader


def open_reminder(mail: list[Post]) -> Post | None:
    return next((post for post in mail if post.reminder), None)


class Sorter:
    """Puts the news from one stretch of play into posts. Make it before the stretch begins."""

    def __init__(self, table: Table, mail: list[Post]) -> None:
        self.table = table
        self.mail = mail
        self.late = False
        self.defers = False
        """Whether new posts wait for the daily one."""
        self._shown = _reminder_shows(table)
        self._called = set(table.on_call()) if table.calls() else set()
        self._halts = table.known_halts()
        self._prompt_id = table.prompt_id

    def publish(self, entries: list[Entry], *, board: bool, channel: int = 0) -> None:
        """Post what players may see, with the rolls now due.

        Args:
            board: Whether the clock needs a press that no reply is offering.
            channel: Where to post when no hazard decides it.
        """
        table = self.table
        if not table.turns:
            self.mail[:] = [post for post in self.mail if not post.body_map]
        known = [entry for entry in entries if not is_secret(table, entry)]
        news = [] if all(entry.quiet for entry in known) else worth_telling(known)
        board = board and table.prompt_id != self._prompt_id
        # An edit pings nobody, so the GM is called in a message of its own.
        alarm = board and any(halt not in self._halts for halt in table.known_halts())
        calls = table.calls()
        if reminder := open_reminder(self.mail):
            if reminder.daily:
                self._add_to_the_day(reminder, news)
                news, covers = [], reminder.reminder
            else:
                news, covers = self._add_results(reminder, news, board=board)
            if covers and not alarm:
                if table.prompt_id != self._prompt_id:
                    reminder.prompt_id, reminder.reprise = table.prompt_id, True
                return
            calls = [] if reminder.reminder else calls
        if news or board or calls:
            hazard_ids = [ask.hazard_id for ask in calls] + [entry.hazard_id for entry in news]
            open_one = reminder if reminder and reminder.reminder else None
            post = self._unsent(channel=self._channel(hazard_ids, channel))
            post.recalls += post.version > 1 and bool(calls or board) and not post.deferred
            post.reminder, post.at, post.prompt_id = (
                bool(calls) or post is open_one,
                table.now,
                table.prompt_id,
            )
            post.reprise = not alarm and (post.reprise or post.version == 1)
            post.daily = post.reminder and table.in_one_post
            self._add(post, news)

    def _add_results(
        self, reminder: Post, news: list[Entry], *, board: bool
    ) -> tuple[list[Entry], bool]:
        """Edit in its own instant's news. Returns the rest, and whether it says all there is."""
        table = self.table
        results = [entry for entry in news if entry.at == reminder.at]
        players = {ask.player for ask in table.calls()}
        # Rolls for anyone new need a new message too.
        covers = reminder.at == table.now and players <= self._called
        reminder.reminder = bool(players) and covers
        changed = _reminder_shows(table) != self._shown or table.known_halts() != self._halts
        if results or board or changed or not reminder.reminder:
            self._add(reminder, results)
        return [entry for entry in news if entry.at != reminder.at], covers

    def _add_to_the_day(self, daily: Post, news: list[Entry]) -> None:
        table = self.table
        daily.reminder, daily.at = table.in_one_post, table.now
        if not (daily.reminder or table.halts()):
            daily.prompt_id = table.prompt_id
        if news or _reminder_shows(table) != self._shown or not daily.reminder:
            self._add(daily, news)

    def release(self) -> None:
        """Let go whatever was waiting for the daily post."""
        for post in self.mail:
            if post.deferred:
                post.deferred, post.at = False, self.table.now
                post.version += 1

    def confide(self, entries: list[Entry], *, npcs: bool, except_to: int = 0) -> bool:
        """Send GMs what players may not see: secrets and, if `npcs`, the NPCs' numbers.

        Returns whether there was any secret among it.
        """
        table = self.table
        told = [entry for entry in entries if not entry.quiet]
        eventful = {e.character for e in told if npcs and e.npc and not e.is_uneventful}
        news = [entry for entry in told if is_secret(table, entry) or entry.character in eventful]
        waiting = table.prompt_id != self._prompt_id and waits_in_secret(table)
        routine = not waiting and not any(is_secret(table, entry) for entry in news)
        if news or waiting:
            for gm in table.gms:
                if gm != except_to:
                    post = self._letter(gm, routine=routine)
                    post.at, post.prompt_id = table.now, table.prompt_id
                    self._add(post, news)
        return not routine

    def announce(self, notice: Notice, channel: int = 0) -> None:
        table = self.table
        hazard_ids = [] if channel else [placed.number for placed in table.live()]
        post = self._unsent(channel=self._channel(hazard_ids, channel))
        post.notice, post.at, post.prompt_id = notice, table.now, table.prompt_id
        self._add(post, [])

    def _add(self, post: Post, entries: list[Entry]) -> None:
        post.entries = digest(post.entries + entries)
        post.late |= self.late
        post.deferred = self.defers and (post.deferred or post.version == 1)
        post.version += 1

    def _letter(self, gm: int, *, routine: bool) -> Post:
        """An edit notifies nobody, so only routine news goes into the day's ledger."""
        day = self.table.calendar.day
        if ledger := next((post for post in self.mail if post.ledger and post.gm == gm), None):
            if routine and day(ledger.at) == day(self.table.now):
                return ledger
            ledger.ledger = False
            if ledger.sent == ledger.version:
                self.mail.remove(ledger)
        post = self._unsent(gm=gm)
        post.ledger = routine and post.version == 1
        return post

    def _unsent(self, *, channel: int = 0, gm: int = 0) -> Post:
        for post in self.mail:
            closed = post.sent or post.worded or post.notice in (Notice.FAULT, Notice.HOMELESS)
            if not closed and (post.channel, post.gm) == (channel, gm):
                return post
        self.mail.append(Post(self.table.new_id(), channel, gm, parked=gm in self.table.no_dms))
        return self.mail[-1]

    def _channel(self, hazard_ids: list[int], fallback: int) -> int:
        """Reminders go where their hazard was started."""
        hazards = (self.table.placed(hazard_id) for hazard_id in hazard_ids)
        found = next((placed.channel for placed in hazards if placed and not placed.secret), 0)
        return found or fallback or self.table.channel


def _reminder_shows(table: Table) -> tuple[list[Ask], list[int], int]:
    """The rolls that are due, who is to make them, and how far an advance has to go after."""
    return list(table.asks), table.on_call() if table.in_one_post else [], table.advance_left()
