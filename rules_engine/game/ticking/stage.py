"""Where rules meet the table: lending out characters as `Subject`s and taking the results back."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from rules_engine.core import Backdrop, Condition, Dead, Hazard, Priority, Shared, Subject
from rules_engine.core.context import Blow, Context, End, Halt, Order, Revise, Strike, Tend
from rules_engine.core.events import Event, Told
from rules_engine.core.state import State
from rules_engine.core.ticks import settle
from rules_engine.dice import Dice
from rules_engine.game.state.journal import Entry, is_news
from rules_engine.game.state.table import Bearer, Character, Phase, Placed, Reason, Stop, Table
from rules_engine.game.ticking import air, tending
from rules_engine.game.ticking.company import Company
from rules_engine.game.ticking.stops import collapse, may_be_fateful
from rules_engine.secrecy.belief import conceal
from rules_engine.secrecy.subject import by_secret, subject_for
from rules_engine.secrecy.working import Rerun

T = TypeVar("T")

_SECRETS_KEPT = 20
"""How many spent secret hazards stay available to reveal."""


class Stage:
    kind: type[Subject] = Subject
    """What it lends characters out as, if there is no secret."""

    def __init__(self, table: Table, dice: Dice) -> None:
        self.table = table
        self.dice = dice
        self.world = table.world()
        self.company = Company(self)
        self.entries: list[Entry] = []
        self.touched: list[Bearer] = []
        """Whose timers have changed, for the timeline to pick up."""
        self._kept: dict[int, tuple[State, Subject]] = {}
        """Each character as last kept, to save working out again what has not changed."""

    def let_go(self) -> None:
        """Break its cycles, which would leave the whole table for the collector to pause over."""
        self._kept.clear()
        del self.company

    def subject(self, character: Bearer, context: Context) -> Subject:
        state, sheet, world = character.state_at(self.table.now), character.sheet, self.world
        was, like = self._kept.get(character.id, (state, None))
        if like and not (
            was.conditions is state.conditions
            and was.circumstances is state.circumstances
            and was.exposed is state.exposed
            and like.sheet is sheet
            and like.world.settings is world.settings
            and like.ruleset is world.ruleset
        ):
            like = None
        kind = subject_for(world) if world.secrets else self.kind
        return kind(sheet, state, world, context, not character.id, None, character.is_npc, like)

    def new_context(self, dice: Dice, hazard_id: int = 0) -> Context:
        now, order = self.table.now, self.table.counters.serial + 1
        return Context(dice, now, order, hazard_id=hazard_id, company=self.company)

    def apply(self, character: Bearer, change: Callable[[Subject], T], hazard_id: int = 0) -> T:
        """Do something to a character now, with all its consequences.

        If it makes a roll, `change` may be run a second time, on what their player believes.
        """
        c = self.subject(character, self.new_context(self.dice, hazard_id))
        rerun = Rerun(c, hazard_id, change) if self.world.secrets else None
        result = change(c)
        if rerun:
            rerun.reword(c)
        self.keep(character, c, settle(c), ruled=True)
        return result

    def keep(
        self,
        character: Bearer,
        c: Subject,
        state: State,
        *,
        quiet: bool = False,
        ruled: bool = False,
        patient: int = 0,
    ) -> None:
        """Make a finished run real.

        Args:
            ruled: It is a person's doing, not a tick's, so a faint is no reason to stop the clock.
            patient: Whom the character was helping.
        """
        if self.world.secrets and c.revision:
            state = conceal(self.subject(character, c.context), c, state)
        if c.revision and may_be_fateful(c):
            self._stop_for_collapse(character, state, c.context.hazard_id, ruled=ruled)
        was_shared = not character.id and _shared(character.state)
        character.state, character.at = state, self.table.now
        self._kept[character.id] = state, c
        if c.context.order > self.table.counters.serial:
            self.table.counters.serial = c.context.order
        self.touched.append(character)
        for secret, events in by_secret(c):
            hush = not any(map(is_news, events)) if quiet else all(map(_is_aside, events))
            self.note(character, events, c.context.hazard_id, secret, quiet=hush, patient=patient)
        if party := c.context.party:
            c.context.party = None
            if party.events or party.frozen() != self.table.party.state_at(self.table.now):
                self.keep(self.table.party, party, settle(party), quiet=quiet)
        if not character.id and _shared(state) != was_shared:
            for other in self.table.here():
                self.apply(other, lambda _: None)
        if character.id and (c.revision or ruled):
            self.company.hear(character, c)
        for order in c.orders:
            self._obey(order, character)

    def _stop_for_collapse(
        self, character: Bearer, state: State, hazard_id: int, *, ruled: bool
    ) -> None:
        if worse := collapse(character, state):
            reason, cause = worse
            if reason is not Reason.UNCONSCIOUS or (not ruled and self._first_faint(character)):
                blamed = cause.hazard_id if cause.hazard_id in self.world.secrets else hazard_id
                self.stop(Stop(reason, character.id, blamed))

    def _first_faint(self, character: Bearer) -> bool:
        fainted = self.table.advance.fainted if self.table.advance else set()
        first = character.id not in fainted
        fainted.add(character.id)
        return first

    def note(
        self,
        character: Bearer,
        events: tuple[Event, ...],
        hazard_id: int = 0,
        secret: int = 0,
        *,
        quiet: bool = False,
        patient: int = 0,
    ) -> None:
        name, npc = character.name, bool(character.id) and not character.player
        if not character.id and hazard_id in self.world.hazards:
            hazard = self.world.hazards[hazard_id]
            name = "" if isinstance(hazard, Backdrop) else hazard.name(self.world)
        self.entries.append(
            Entry(
                self.table.now, character.id, name, npc, events, hazard_id, secret, quiet, patient
            )
        )

    def stop(self, stop: Stop) -> None:
        """Keep the clock from leaving this instant. A character has one stop: their worst."""
        table = self.table
        own = [other for other in table.stops if other.character == stop.character]
        if not stop.character:
            own = [other for other in own if other.reason is stop.reason]
        if not own or stop.reason is not Reason.UNCONSCIOUS:
            stop.id = table.prompt_id = table.new_id()
            table.stops = [*(other for other in table.stops if other not in own), stop]

    def refresh(self) -> None:
        """Let everyone feel a change to the table's settings or hazards."""
        self.world = self.table.world()
        for character in self.table.bearers():
            self.apply(character, lambda _: None)

    # Hazards

    def enter(self, placed: Placed, characters: list[Character]) -> None:
        hazard = placed.hazard
        if placed.number not in self.table.party.state.exposed:
            placed.phase = Phase.LIVE
            self.world = self.table.world()
            self.apply(self.table.party, lambda party: _open(party, placed), placed.number)
        for character in characters:
            self.apply(character, lambda c: _step_into(c, hazard), placed.number)

    def leave(self, placed: Placed, characters: list[Character]) -> None:
        for character in characters:
            self.apply(character, lambda c: c.leave(placed.hazard), placed.number)

    def raise_backdrop(self, backdrop: Backdrop, channel: int) -> Placed:
        """Start one, for everyone and for later arrivals."""
        placed = Placed(replace(backdrop, hazard_id=self.table.new_id()), channel, everyone=True)
        self.table.hazards.append(placed)
        self.enter(placed, self.table.characters)
        return placed

    def record_of(self, backdrop: Backdrop) -> Placed:
        return next(each for each in self.table.hazards if each.number == backdrop.hazard_id)

    def revise(self, placed: Placed, hazard: Hazard) -> None:
        """Change a hazard. Its pending ticks stand (CORE-02)."""
        old, placed.hazard = placed.hazard, hazard
        self.world = self.table.world()
        feeling: list[Bearer] = [self.table.party, *self.table.inside(placed)]
        for character in feeling:
            self.apply(character, lambda c: hazard.changed(c, old), placed.number)

    def end(self, *ending: Placed) -> None:
        """Each character leaves the known ones together. A secret one keeps its own account."""
        leavers: list[Bearer] = [*self.table.characters, self.table.party]
        known = [placed for placed in ending if not placed.secret]
        for group in filter(None, [known, *([placed] for placed in ending if placed.secret)]):
            hazards = {placed.number: placed.hazard for placed in group}
            for character in leavers:
                if left := [hazards[n] for n in character.state.exposed if n in hazards]:
                    self.apply(character, partial(_leave_all, hazards=left), left[0].hazard_id)
        for placed in ending:
            placed.phase = Phase.ENDED

    def close(self, placed: Placed) -> None:
        """End a hazard that nobody has named to be ended, and say so."""
        number = placed.number
        if placed.is_listed:
            self.note(self.table.party, (Told("", "over"),), number, number * placed.secret)
        self.end(placed)

    def _obey(self, order: Order, bearer: Bearer) -> None:
        match order:
            case Blow():
                air.blow(self, order.air, felt=order.felt)
            case Halt():
                self._halt(Reason(order.reason))
            case Tend():
                tending.tend(self, bearer)
            case _:
                self._obey_for_hazard(order)

    def _halt(self, reason: Reason) -> None:
        self.stop(Stop(reason))
        advance = self.table.advance
        if advance and advance.journey and reason in (Reason.ARRIVED, Reason.OUT_OF_DAYS):
            advance.until = self.table.now

    def _obey_for_hazard(self, order: Strike | Revise | End) -> None:
        number = order.hazard.hazard_id if isinstance(order, Revise) else order.hazard
        placed = self.table.placed(number)
        if placed is None or placed.phase is not Phase.LIVE:
            return
        match order:
            case Revise(felt=False):
                placed.hazard = order.hazard
                self.world = self.table.world()
            case Revise():
                self.revise(placed, order.hazard)
            case Strike():
                tick = getattr(placed.hazard, order.tick)
                for character in self.table.inside(placed):
                    if not character.away:
                        self.apply(character, lambda c: c.after(0, tick), number)
            case End(if_empty=True) if any(map(_is_alive, self.table.inside(placed))):
                pass
            case End() if self._has_ticks_due(placed):
                self.apply(self.table.party, lambda party: party.after(0, placed.hazard.expire))
            case End():
                self.close(placed)

    def _has_ticks_due(self, placed: Placed) -> bool:
        return any(
            timer.owner == placed.hazard.key
            and character.at + timer.remaining <= self.table.now
            and timer.priority < Priority.EXPIRY
            for character in self.table.present()
            for timer in character.state.timers
        )

    def tidy(self) -> None:
        """End the passing hazards that are spent, and forget those that have left no trace."""
        table = self.table
        for placed in table.live():
            if not placed.hazard.lasting and not table.inside(placed):
                self.end(placed)
        if ended := [placed for placed in table.hazards if placed.phase is Phase.ENDED]:
            kept = {c.hazard_id for bearer in table.bearers() for c in bearer.state.conditions}
            kept.update([placed.number for placed in ended if placed.secret][-_SECRETS_KEPT:])
            kept.update(placed.number for placed in ended if placed.of_the_weather)
            table.hazards = [
                placed
                for placed in table.hazards
                if placed.phase is not Phase.ENDED or placed.number in kept
            ]


def _shared(state: State) -> list[Condition]:
    return [found for found in state.conditions if isinstance(found, Shared)]


def _is_alive(character: Bearer) -> bool:
    return not any(isinstance(found, Dead) for found in character.state.conditions)


def _is_aside(event: Event) -> bool:
    return isinstance(event, Told) and event.aside


def _leave_all(c: Subject, hazards: list[Hazard]) -> None:
    for hazard in hazards:
        c.leave(hazard)


def _open(party: Subject, placed: Placed) -> None:
    party.enter(placed.hazard)
    placed.hazard.party_begin(party)
    if placed.duration:
        party.after(placed.duration, placed.hazard.expire)


def _step_into(c: Subject, hazard: Hazard) -> None:
    for other in c.within(Hazard):
        if (
            other.hazard_id != hazard.hazard_id
            and c.alike(other, hazard)
            and hazard.displaces(other)
        ):
            c.leave(other)
    c.enter(hazard)
