"""Moving game time forward, tick by tick.

Ticks run in order of due time, priority and start order. Three things keep the clock from
leaving an instant: an ask (a player's roll), a hold (a grave tick, for the GM to allow) and a
stop (someone has just collapsed). Each blocks only its own character, so everything else that is
due at that instant still happens, and one reminder covers all who must roll.

Asks are never carried over. Each run finds them afresh by starting the due ticks and abandoning
them at the opening roll, so the target that is shown is always the one that will be rolled.
"""

from collections.abc import Iterator
from functools import partial
from heapq import heapify, heappop, heappush

from msgspec import Struct

from rules_engine.core import By, Priority, RollTerms, Subject, Treatment
from rules_engine.core.rule import tick_spec
from rules_engine.core.state import State, Timer
from rules_engine.core.subject import Asked
from rules_engine.core.ticks import fire, owner, run_tick, settle
from rules_engine.dice import Dice
from rules_engine.game.state.table import Ask, Bearer, Hold, Reason, Stop, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.stops import Fate, is_grave, is_sudden_death, may_be_fateful
from rules_engine.secrecy.working import Rerun

MAX_STRETCH = 20_000
MAX_JOURNEY_STRETCH = 100_000
SLICE = 100
"""Ticks between chances for other tables to run."""

Turn = tuple[int, Priority, int, int]
"""Due time, priority, start order and character."""
Which = tuple[int, str, str]
"""Character, owner and tick."""


class _Played(Struct):
    """A tick that has been run, and has not yet been made real."""

    hazard_id: int
    results: list[tuple[Bearer, Subject, State]]
    quiet: bool = False
    asked: tuple[Bearer, RollTerms] | None = None

    def brings(self, fate: Fate) -> bool:
        for member, c, state in self.results:
            if c.stored and may_be_fateful(c) and fate(member, state):
                return True
        return False


class _HeldDice:
    """Draws the faces that a tick was held with, then fresh ones, and remembers them all."""

    __slots__ = ("_fresh", "_held", "faces")

    def __init__(self, held: tuple[int, ...], fresh: Dice) -> None:
        self._held = held
        self._fresh = fresh
        self.faces: list[int] = []

    def draw(self, count: int, faces: range) -> list[int]:
        drawn = self._again(count, faces) if self._held else self._fresh.draw(count, faces)
        self.faces += drawn
        return drawn

    def _again(self, count: int, faces: range) -> list[int]:
        """The held faces, unless the GM has changed things so that other dice are called for."""
        drawn, self._held = list(self._held[:count]), self._held[count:]
        fit = len(drawn) == count and all(face in faces for face in drawn)
        return drawn if fit else self._fresh.draw(count, faces)


class Timeline:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.table = stage.table
        self.eager: frozenset[int] = frozenset()
        """Players whose rolls at this instant are made without asking."""
        self.inflicted = False
        """Whether the action has knowingly put someone in harm's way."""

    def play_until(self, until: int, *, attended: bool) -> Iterator[None]:
        """Run every tick due by `until`, or as far as the clock may go. Yields now and then.

        Args:
            attended: Whether a person set this off. If not, grave ticks are held, and the clock
                goes no further once play has moved to turns, unless to finish an advance.
        """
        table = self.table
        known = {(ask.character, ask.owner, ask.tick): ask.id for ask in table.asks}
        table.asks = []
        helping = self._break_off()
        cast = {character.id: character for character in table.present()}
        queue = [turn for character in cast.values() if (turn := _next_turn(character))]
        heapify(queue)
        limit = (until, Priority.DEADLINE)
        blocked: set[int] = set()
        by_itself = not attended and (not table.advance or table.advance.daily)
        held = self._what_to_hold(attended)
        fired, most = 0, max_stretch(table)
        while queue and queue[0][:2] <= limit:
            turn = heappop(queue)
            character = cast[turn[3]]
            if character.id in blocked or turn != _next_turn(character):
                continue
            if turn[0] > table.now:
                table.now, self.eager = turn[0], frozenset()
            self.stage.touched.clear()
            if not self._take_turn(character, known, held):
                blocked.add(character.id)
                limit = min(limit, (table.now, max(turn[1], Priority.NORMAL)))
            if helping and any(other.id in helping for other in self.stage.touched):
                helping = self._break_off()
            for other in self.stage.touched:
                if not other.away and (following := _next_turn(other)):
                    heappush(queue, following)
            if table.stops or (by_itself and any(map(has_quick_timer, self.stage.touched))):
                limit = min(limit, (table.now, Priority.DEADLINE))
            fired += 1
            if fired % SLICE == 0:
                if fired >= most and limit[0] > table.now:
                    self.stage.stop(Stop(Reason.STRETCH))
                    limit = (table.now, Priority.DEADLINE)
                if fired >= most + MAX_STRETCH:
                    raise RuntimeError("ticks keep setting each other off at one instant")
                yield
        table.now = limit[0]
        if table.holds:
            table.holds = [hold for hold in table.holds if self._due_tick(hold)]

    def answer(self, ask: Ask, entered: int | None = None) -> None:
        """Make an asked roll, or take its total from real dice, and finish its tick."""
        self.table.asks.remove(ask)
        if found := self._due_tick(ask):
            self._commit(self._play(*found, self.stage.dice, entered=entered))

    def run(self, character: Bearer, timer: Timer) -> None:
        """Run a tick that is due, asking nobody and holding nothing."""
        self._commit(self._play(character, timer, self.stage.dice))

    def rehearse(self, character: Bearer, timer: Timer) -> None:
        """Run a tick as if it were due, helper and all, and throw away what comes of it."""
        self._play(character, timer, self.stage.dice)

    def _what_to_hold(self, attended: bool) -> Fate | None:
        """A press answers for its own roll, and not for whatever else was due behind it."""
        if not attended:
            return is_grave
        advance = self.table.advance
        return None if self.inflicted or (advance and advance.moves) else is_sudden_death

    def _break_off(self) -> set[int]:
        """End the treatments that cannot go on. Returns everyone who has a part in the rest."""
        involved = set()
        for patient, treatment in self.table.deeds():
            c = self.stage.subject(patient, self.stage.new_context(self.stage.dice))
            if helper := self._helper(patient, treatment, c):
                involved |= {patient.id, helper.id}
            else:
                self.stage.apply(patient, treatment.abandon, treatment.hazard_id)
        return involved

    def _helper(self, patient: Bearer, treatment: Treatment, c: Subject) -> Bearer | None:
        """Who is giving a treatment, if they still can. They become `c.helper`."""
        helper = self.table.character(treatment.helper) if treatment.helper else patient
        if helper is None or helper.away != patient.away:
            return None
        if helper is not patient:
            c.helper = self.stage.subject(helper, c.context)
        return None if treatment.obstacle(c) else helper

    def _take_turn(self, character: Bearer, known: dict[Which, int], held: Fate | None) -> bool:
        """Run a character's next tick. Returns False if it has to wait for someone."""
        table = self.table
        character.state, character.at = character.state_at(table.now), table.now
        timer = character.state.timers[0]
        which = (character.id, timer.owner, timer.tick)
        for hold in table.holds:
            if (hold.character, hold.owner, hold.tick) == which:
                if hold.released:
                    table.holds.remove(hold)
                    self._commit(
                        self._play(character, timer, _HeldDice(hold.faces, self.stage.dice))
                    )
                return hold.released
        deadline = timer.is_deadline and bool(character.player)
        dice = _HeldDice((), self.stage.dice)
        played = self._play(character, timer, dice, asking=True)
        if played.asked:
            roller, terms = played.asked
            number = known.get(which) or table.new_id()
            table.asks.append(
                Ask(number, *which, roller.id, roller.player, played.hazard_id, terms)
            )
            return False
        if deadline or (held and played.brings(held)):
            table.holds.append(Hold(*which, played.hazard_id, tuple(dice.faces), deadline))
            table.prompt_id = table.new_id()
            return False
        self._commit(played)
        return True

    def _play(
        self,
        character: Bearer,
        timer: Timer,
        dice: Dice,
        *,
        asking: bool = False,
        entered: int | None = None,
    ) -> _Played:
        """Run a tick on copies of its character and their helper."""
        context = self.stage.new_context(dice)
        context.entered = entered
        c = self.stage.subject(character, context)
        rule = owner(c, timer)
        spec = tick_spec(type(rule), timer.tick)
        cast = [(character, c)]
        if isinstance(rule, Treatment) and rule.by is not By.GM:
            if (helper := self._helper(character, rule, c)) is None:
                c.under(rule, rule.abandon)
                return _Played(rule.hazard_id, [(character, c, settle(c))])
            if helper is not character:
                cast.insert(0, (helper, c.helper))
        if asking and spec.asks and rule.hazard_id not in self.stage.world.secrets:
            for member, subject in cast:
                player = member.player
                subject.asked = self.table.asks_for_rolls(player) and player not in self.eager
        rerun = (
            Rerun(c, rule.hazard_id, partial(_again, timer)) if self.stage.world.secrets else None
        )
        try:
            after = fire(c, timer)
        except Asked as asked:
            roller = character if asked.roller is c else cast[0][0]
            terms = rerun.opening(asked.terms) if rerun else asked.terms
            return _Played(rule.hazard_id, [], asked=(roller, terms))
        if rerun:
            rerun.reword(c)
        results = [(character, c, after)]
        if len(cast) > 1:
            results.insert(0, (cast[0][0], c.helper, settle(c.helper)))
        return _Played(context.hazard_id, results, spec.quiet)

    def _commit(self, played: _Played) -> None:
        patient = played.results[-1][0]
        for member, subject, state in played.results:
            helped = patient.id if member is not patient else 0
            self.stage.keep(member, subject, state, quiet=played.quiet, patient=helped)

    def _due_tick(self, waiting: Ask | Hold) -> tuple[Bearer, Timer] | None:
        """The tick that an ask or a hold names, if nothing has called it off."""
        character = self.table.character(waiting.character)
        if character and not character.away:
            for timer in character.state_at(self.table.now).timers:
                if (timer.owner, timer.tick, timer.remaining) == (waiting.owner, waiting.tick, 0):
                    return character, timer
        return None


def max_stretch(table: Table) -> int:
    """The most ticks that are run at one go."""
    return MAX_JOURNEY_STRETCH if table.advance and table.advance.journey else MAX_STRETCH


def _again(timer: Timer, belief: Subject) -> None:
    if timer in belief.timers:
        run_tick(belief, timer)


def has_quick_timer(character: Bearer) -> bool:
    """Whether a timer shorter than a minute is live, which puts the table into turns."""
    for timer in character.state.timers:
        if timer.is_quick:
            return True
    return False


def _next_turn(character: Bearer) -> Turn | None:
    if not character.state.timers:
        return None
    timer = character.state.timers[0]
    return character.at + timer.remaining, timer.priority, timer.order, character.id
