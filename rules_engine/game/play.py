"""One step of a table's life: catch up with the wall clock, do what was asked, and play on.

An action is a plain function of a `Play`. It checks permission, changes the table and says what
it `did`. If it raises a `Refusal` the caller drops the whole step, so an action need not tidy up.
"""

from collections.abc import Callable, Generator, Iterator
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from rules_engine.core.events import Told
from rules_engine.core.state import State
from rules_engine.dice import Dice
from rules_engine.errors import Refusal
from rules_engine.game import clock, gathering, turns
from rules_engine.game.mail.outbox import Stoppage, undelivered
from rules_engine.game.mail.posts import Notice, Post, Sorter, open_reminder
from rules_engine.game.sight import scene
from rules_engine.game.sight.audience import is_secret, waits_in_secret
from rules_engine.game.sight.digest import digest, worth_telling
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Advance, Character, Hold, Mode, Reason, Stop, Table
from rules_engine.game.ticking import air
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import Timeline, has_quick_timer
from rules_engine.journey.way import Travelling
from rules_engine.units import MINUTE

T = TypeVar("T")
Action = Callable[["Play"], T]

LATE = 60
"""Wall seconds past its time at which a post says that it is late."""
NOBODY = Actor(0, "", 0, 0)
NO_GM = "This table has no GM. Someone with Manage Server can name one with /table gm."
_LASTING_STOPS = (Reason.DYING, Reason.DEAD)
"""These wait for the GM even where the clock would not have moved anyway."""
JOURNEY_STOPS = (
    Reason.ARRIVED,
    Reason.OUT_OF_DAYS,
    Reason.NO_FOOD,
    Reason.NO_WATER,
    Reason.STALLED,
)
"""Where the clock would not have moved anyway, these last only until they have been told."""
CALLED_OFF = Told("", "the rest of the advance is called off")
BACK_ON_THE_ROAD = Told("", "turns are over, and the journey goes on")


class Reply(Enum):
    """Where the results of an action are shown."""

    PUBLIC = auto()
    PRIVATE = auto()
    """In a reply that only the actor sees. Public results are posted as well."""
    NONE = auto()
    """In posts, as after a press on a reminder."""


class Deed(Struct, frozen=True):
    """An action that can be undone. Its text names no numbers from a sheet."""

    text: str
    secret: int = 0
    undelivered: tuple[Post, ...] = ()
    """The news from before it that had yet to arrive, which undoing it must not lose."""


class Play:
    def __init__(self, table: Table, mail: list[Post], dice: Dice, wall: float) -> None:
        self.table = table
        self.stage = Stage(table, dice)
        self.timeline = Timeline(self.stage)
        self.entries = self.stage.entries
        self.mail = mail
        self.wall = wall
        self.actor = NOBODY
        self.reply = Reply.NONE
        """An action may change this to `PRIVATE` on finding that it deals with a secret."""
        self.told: list[Entry] = []
        """The entries for the reply."""
        self.deed: Deed | None = None
        self.halted = False
        """Whether the action has brought a new reason to wait for the GM."""
        self.confided = False
        """Whether it has brought secret news that the reply does not tell."""
        self.changed = False
        """Whether catching up changed more than the reading of the clock."""
        self.stoppages: list[Stoppage] = []
        """The channels that were found to have refused this table's posts."""
        self.shows_npc_harm = False
        """Whether the reply will show its GM what a scene that ends has cost the NPCs."""
        self._old_stops = list(table.stops)

    # For actions

    @property
    def is_gm(self) -> bool:
        return self.actor.user in self.table.gms

    def require_gm(self, deed: str) -> None:
        if not self.table.gms:
            raise Refusal(NO_GM)
        if not self.is_gm:
            raise Refusal(f"Only this table's GM can {deed}. Ask them, or see /help for your part.")

    def require_control(self, character: Character) -> None:
        if character.player != self.actor.user and not self.is_gm:
            raise Refusal(f"{character.name} is not your character. Their player or the GM can.")

    def did(self, text: str, secret: int = 0) -> None:
        """Log the action, and make it a step for `/undo`."""
        self.deed = Deed(text, secret, undelivered(self.mail))
        self.table.counters.undo_step += 1
        self.log(text, secret)

    def log(self, text: str, secret: int = 0) -> None:
        self.stage.note(self.table.party, (Told("", text, aside=True),), secret=secret, quiet=True)

    def release(self) -> None:
        """Let the clock go on from whatever has stopped it for the GM."""
        table = self.table
        table.stops = []
        for hold in table.holds:
            hold.released = True
        table.prompt_id = table.new_id()

    def call_off_advance(self, secret: int = 0) -> None:
        """Or the next press would carry the clock through a scene, with no turn in which to act."""
        table = self.table
        table.advance, table.prompt_id = None, table.new_id()
        self.stage.note(table.party, (CALLED_OFF,), secret=secret)

    # For the engine

    def catch_up(self) -> Generator[None, None, None]:
        """Do what the passing of wall time calls for."""
        table = self.table
        wake = clock.wake_at(table, self.mail)
        sorter, start, owed = Sorter(table, self.mail), len(self.entries), self._versions()
        self.changed = wake is not None and wake <= self.wall
        flowing = clock.is_flowing(table)
        offered = None if flowing else self._turn_due()
        if not flowing or table.clock.anchor > self.wall + 1:
            clock.stand_still(table, self.wall)
        if reminder := open_reminder(self.mail):
            yield from self._lose_patience(reminder, sorter)
        elif flowing:
            overdue = wake is not None and self.wall - wake > LATE
            sorter.late = overdue and not table.settings.gathers_for
            yield from self._flow()
        self._prompt_turn(offered)
        may_post = not reminder or bool(table.halts())
        is_time = may_post and self.wall >= gathering.next_post_at(table)
        if is_time:
            gathering.turn_the_day(table, self.wall)
        sorter.defers = not is_time and not reminder and gathering.is_gathering(table)
        if len(self.entries) > start or table.asks or table.holds or table.stops or self.changed:
            self._tell(sorter, start, {})
        if not sorter.defers and (is_time or not gathering.is_gathering(table)):
            sorter.release()
        if self.wall >= clock.idle_at(table) and clock.is_flowing(table):
            self._go_idle(sorter)
        if self._versions() != owed:
            table.clock.posted = self.wall
        self.changed |= len(self.entries) > start or self._versions() != owed

    def perform(self, actor: Actor, action: Action[T], reply: Reply) -> Generator[None, None, T]:
        """Run an action, and then whatever it has brought due."""
        conclude = self.begin(actor, reply)
        value = action(self)
        yield from conclude()
        return value

    def begin(self, actor: Actor, reply: Reply) -> Callable[[], Generator[None, None, None]]:
        """Make ready for an action. Returns what to run once it is done."""
        table = self.table
        self.actor, self.reply = actor, reply
        sorter, start = Sorter(table, self.mail), len(self.entries)
        table.absent.discard(actor.user)
        table.clock.active = self.wall
        if table.clock.mode is Mode.IDLE:
            table.clock.mode = Mode.RUNNING
        was_in_turns, began, offered = turns.in_turns(table), table.now, self._turn_due()
        waiting: list[int | Stop | Hold] = [*(ask.id for ask in table.asks), *table.halts()]
        states = {found.id: found.state for found in table.characters}

        def conclude() -> Generator[None, None, None]:
            if any(post.barrier for post in self.mail):
                table.clock.mode = Mode.PAUSED
            if self.deed:
                naming.part_namesakes(table, self.stage.world)
                air.take_back(self.stage)
                self.stage.company.roll_call()
            table.turns = table.turns or turns.is_scene(table)
            yield from self._play_on(attended=True)
            struck = self.deed and self.timeline.inflicted and self.deed.secret
            if struck and table.advance_left() and turns.in_turns(table) and not was_in_turns:
                self.call_off_advance(struck)
            if self.deed:
                table.clock.faulted = False
                self._gather_presses(waiting)
            self._prompt_turn(offered)
            self.halted = any(halt not in waiting for halt in table.halts())
            brief = table.now - began < MINUTE
            self._tell(sorter, start, states if brief else {}, last_turn=was_in_turns and brief)
            entries = self.entries[start:]
            untold = all(entry.quiet or is_secret(table, entry) for entry in entries)
            if not (untold and gathering.is_gathering(table)):
                sorter.release()

        return conclude

    def _gather_presses(self, waiting: list[int | Stop | Hold]) -> None:
        """Make the presses that an action has called for a part of its undo step."""
        table = self.table
        awaited = (*(ask.id for ask in table.asks), *table.halts())
        if any(each not in waiting for each in awaited):
            table.advance = table.advance or Advance(table.now, moves=False)
            table.advance.undo_step = table.counters.undo_step

    def _flow(self) -> Iterator[None]:
        table = self.table
        started = table.now
        yield from self.timeline.play_until(clock.game_time(table, self.wall), attended=False)
        table.clock.anchor += (table.now - started - table.clock.behind) / table.clock.speed
        table.clock.behind = 0
        self._mind_turns()
        if table.asks and gathering.keeps_time(table):
            table.clock.quiet_asks = max(ask.id for ask in table.asks)
        if not clock.is_flowing(table):
            clock.stand_still(table, self.wall)

    def _go_idle(self, sorter: Sorter) -> None:
        table = self.table
        table.clock.anchor, sorter.defers = self.wall, False
        sorter.release()
        if clock.next_due(table) is None:
            table.clock.mode = Mode.IDLE
        else:
            table.clock.mode, table.prompt_id = Mode.PAUSED, table.new_id()
            sorter.announce(Notice.IDLE)

    def _lose_patience(self, reminder: Post, sorter: Sorter) -> Iterator[None]:
        table = self.table
        if clock.absent_at(table, reminder) <= self.wall:
            table.absent.update(
                table.on_call() if reminder.daily else (a.player for a in table.asks)
            )
            yield from self._play_on(attended=False)
        elif clock.nudge_at(table, reminder) <= self.wall:
            reminder.nudged = True
            sorter.announce(Notice.NUDGE, reminder.channel)

    def _play_on(self, *, attended: bool) -> Iterator[None]:
        table = self.table
        advance = table.advance
        until = advance.until if advance and not table.stops else table.now
        yield from self.timeline.play_until(until, attended=attended and not table.in_daily_advance)
        if table.advance_left() and self._has_a_life_at_stake():
            table.advance = None
        self._mind_turns()
        paused = table.clock.mode is not Mode.RUNNING
        if table.stops and not table.advance_left() and (paused or turns.in_turns(table)):
            table.stops = list(filter(self._lasts, table.stops))
        if not (table.advance_left() or table.asks or table.halts()):
            table.advance = None

    def _has_a_life_at_stake(self) -> bool:
        """Whether someone has begun to die by turns, and the advance would not ask for each."""
        table = self.table
        return any(
            (character := table.character(stop.character)) and has_quick_timer(character)
            for stop in table.stops
            if stop.reason is Reason.DYING and stop not in self._old_stops
            if table.in_one_post or table.is_secret(stop.hazard_id)
        )

    def _lasts(self, stop: Stop) -> bool:
        is_untold = stop.reason in JOURNEY_STOPS and stop not in self._old_stops
        return is_untold or stop.reason in _LASTING_STOPS

    def _mind_turns(self) -> None:
        """Keep play in turns for as long as a scene lasts, and say when the clock takes over."""
        table = self.table
        if not (turns.in_turns(table) or table.halts()):
            return
        was, table.turns = table.turns, turns.is_scene(table)
        if turns.in_turns(table) or table.halts():
            gathering.stop_gathering(table)
        elif was and not table.advance_left() and table.backdrop(Travelling):
            self.stage.note(table.party, (BACK_ON_THE_ROAD,))
        elif was and table.clock.mode is Mode.RUNNING and not table.advance_left():
            self.stage.note(table.party, (Told("", "turns are over, and the clock runs again"),))

    def _turn_due(self) -> tuple[int, bool] | None:
        """If all that the table waits for is Next turn: the time, and whether that is a secret."""
        table = self.table
        if table.asks or table.advance_left() or table.holds or not turns.in_turns(table):
            return None
        return table.now, waits_in_secret(table)

    def _prompt_turn(self, offered: tuple[int, bool] | None) -> None:
        """Call for a new turn panel, unless the one on offer still stands."""
        if self._turn_due() not in (None, offered):
            self.table.prompt_id = self.table.new_id()

    def _name_hazards(self, start: int) -> None:
        table, world = self.table, self.stage.world
        if any(placed.ordinal > 1 for placed in table.hazards):
            news = self.entries[start:]
            self.entries[start:] = [naming.with_full_name(table, entry, world) for entry in news]

    def _tell(
        self, sorter: Sorter, start: int, earlier: dict[int, State], *, last_turn: bool = False
    ) -> None:
        """Send out a stretch's entries, with the net harm of a scene that has ended in it.

        Args:
            earlier: The characters as it began, in case a scene has begun with it.
        """
        table = self.table
        self._name_hazards(start)
        harm = []
        if table.turns:
            scene.take_stock(table, earlier)
        elif not table.calls():
            harm = scene.close(table)
        self.entries += [entry for entry in harm if not entry.npc]
        self._sort(sorter, self.entries[start:], last_turn=last_turn)
        if npcs := [entry for entry in harm if entry.npc]:
            sorter.confide(npcs, npcs=True, except_to=self.actor.user * self.shows_npc_harm)
            self.told = self.told + npcs * self.shows_npc_harm

    def _sort(self, sorter: Sorter, entries: list[Entry], *, last_turn: bool = False) -> None:
        """Share a stretch's entries out among the reply, the channel and the GMs."""
        table = self.table
        in_turns = turns.in_turns(table)
        private = self.reply is Reply.PRIVATE
        npcs = not (in_turns or last_turn)
        secret = sorter.confide(entries, npcs=npcs, except_to=self.actor.user if private else 0)
        self.confided = secret and not private
        if self.reply is not Reply.NONE:
            self.told = digest(worth_telling(entries))
        if private:
            self.told = [entry for entry in self.told if is_secret(table, entry) or entry.npc]
        halted = bool(table.known_halts())
        open_turns = in_turns and Onlooker(table, gm=False).in_turns()
        board = self.reply is not Reply.PUBLIC and (halted or (open_turns and not private))
        unposted = [] if self.reply is Reply.PUBLIC else entries
        here = self.actor.channel if self.actor.guild and not self.actor.bot_lacks else 0
        sorter.publish(unposted, board=board, channel=here)
        self.stage.tidy()

    def _versions(self) -> list[tuple[int, int]]:
        return [(post.id, post.version) for post in self.mail]
