"""Carrying characters from one table to another.

Hazards and characters are numbered by their table, so whatever crosses is renumbered, down to the
keys of conditions and the owners of timers. Each hazard that a traveller is in meets one of
three fates:

- The other table has it too, as after a split, or has weather of its kind. They carry on in that
  one, and their timers stand.
- It is weather that they can walk out of, or this table's own weather or journey. They leave it.
- It is anything else, such as a poison. It goes with them, so that a move cures nothing.

A hazard that has only left its mark crosses as an ended record, which keeps the mark secret.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from rules_engine.core import Condition, Hazard, Subject, Treatment
from rules_engine.core.state import State
from rules_engine.errors import Refusal
from rules_engine.game.actions.characters import free_name, require_room
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import MAX_HAZARDS, Character, Origin, Phase, Placed, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.journey.supplies import Stock

GONE = -1
"""The helper of a treatment who is not at the table. Its next step abandons it."""


class Crossing:
    def __init__(self, here: Stage, there: Stage) -> None:
        self.here = here
        self.there = there
        self.left: list[Placed] = []
        """The hazards that travellers have walked out of."""
        self._hazards = {0: 0}
        self._characters = {0: 0}
        self._keys: dict[str, str] = {}
        # Start orders come from the same counter, so those that cross stay in the past.
        there.table.counters.serial = max(there.table.counters.serial, here.table.counters.serial)

    def carry(self, travellers: list[Character]) -> list[Character]:
        """Move characters across. Returns them as they are at the other table."""
        here, there = self.here.table, self.there.table
        require_room(there, len(travellers))
        shared = []
        for placed in here.running():
            inside = [found for found in travellers if placed.number in found.state.exposed]
            if not inside or placed.number in self._hazards:
                continue
            if twin := self._live_twin(placed):
                self._hazards[placed.number] = twin.number
                shared.append((twin, replace(placed.hazard, hazard_id=twin.number), inside))
            elif not placed.is_listed or (placed.hazard.ambient and placed.hazard.escapable):
                self.here.leave(placed, inside)
                self.left.append(placed)
            else:
                self.bring(placed)
        for found in travellers:
            number = self._old_number(found.origin, there.character) or there.new_id()
            self._characters[found.id] = number
        self._carry_choices(travellers)
        arrivals = {found.id: self._admit(found) for found in travellers}
        self._carry_halts(set(arrivals))
        self.there.refresh()
        for twin, old, inside in shared:
            for found in inside if twin.hazard != old else ():
                self.there.apply(arrivals[found.id], _feel(twin.hazard, old), twin.number)
        return list(arrivals.values())

    def bring(self, placed: Placed) -> Placed:
        """Make a live hazard live at the other table too, with the party's timers for it."""
        here, there = self.here.table, self.there.table
        if placed.is_listed and len(there.live()) >= MAX_HAZARDS:
            raise Refusal(f"A table runs at most {MAX_HAZARDS} hazards. End one there first.")
        copy = self.record(placed)
        copy.phase, copy.hazard = Phase.LIVE, replace(placed.hazard, hazard_id=copy.number)
        copy.of_the_weather = placed.of_the_weather
        party = there.party.state_at(there.now)
        added = self._renumbered(share_of(here.party.state_at(here.now), {placed.number}))
        # Stocks are divided, never copied.
        copied = (found for found in added.conditions if not isinstance(found, Stock))
        conditions = {found.key: found for found in (*copied, *party.conditions)}
        there.party.at = there.now
        there.party.state = replace(
            party,
            conditions=tuple(conditions.values()),
            timers=party.timers + added.timers,
            exposed=party.exposed + added.exposed,
        )
        return copy

    def record(self, placed: Placed) -> Placed:
        """The other table's record of a hazard. If it has none, an ended one is made."""
        there = self.there.table
        found = there.placed(self._hazards.get(placed.number, 0)) or self._relative(placed)
        if found is None:
            old = self._old_number(placed.origin, lambda n: there.placed(n) or n in there.revealed)
            found = Placed(
                replace(placed.hazard, hazard_id=old or there.new_id()),
                there.channel,
                Phase.ENDED,
                placed.secret,
                duration=placed.duration,
                origin=_origin(self.here.table, placed),
            )
            there.hazards.append(found)
        self._hazards[placed.number] = found.number
        return found

    # The past

    def retold(self, entry: Entry) -> Entry:
        """A journal entry in the other table's numbers, and as secret there as it is here."""
        secret = self._number(self._hazards, entry.secret)
        if entry.secret in self.here.table.revealed:
            self.there.table.revealed.add(secret)
        hazard_id = self._number(self._hazards, entry.hazard_id)
        character, patient = self.character(entry.character), self.character(entry.patient)
        return replace(
            entry, character=character, hazard_id=hazard_id, secret=secret, patient=patient
        )

    def character(self, number: int) -> int:
        """A character's number at the other table. One who is long gone gets an unused one."""
        return self._number(self._characters, number)

    def _number(self, known: dict[int, int], number: int) -> int:
        if number not in known:
            known[number] = self.there.table.new_id()
        return known[number]

    # Finding counterparts

    def _candidates(self, placed: Placed) -> list[Placed]:
        taken = set(self._hazards.values())
        hazards = self.there.table.hazards
        return [r for r in hazards if r.secret == placed.secret and r.number not in taken]

    def _relative(self, placed: Placed) -> Placed | None:
        origin, there = _origin(self.here.table, placed), self.there.table
        alike = (r for r in self._candidates(placed) if type(r.hazard) is type(placed.hazard))
        return next((found for found in alike if _origin(there, found) == origin), None)

    def _live_twin(self, placed: Placed) -> Placed | None:
        weather = (
            found
            for found in self._candidates(placed)
            if found.everyone and type(found.hazard) is type(placed.hazard)
            if found.hazard.displaces(placed.hazard)
        )
        twins = (self._relative(placed), *weather)
        return next((found for found in twins if found and found.phase is Phase.LIVE), None)

    def _old_number(self, origin: Origin | None, is_taken: Callable[[int], object]) -> int:
        """What comes home takes its old number, which the log there knows it by."""
        home = origin is not None and origin[0] == self.there.table.id and not is_taken(origin[1])
        return origin[1] if origin and home else 0

    # Renumbering

    def _admit(self, character: Character) -> Character:
        here, there = self.here.table, self.there.table
        here.characters.remove(character)
        arrival = replace(
            character,
            id=self._characters[character.id],
            name=free_name(there, character.name),
            state=self._renumbered(character.state_at(here.now)),
            at=there.now,
            origin=character.origin or (here.id, character.id),
            helped=None,
        )
        there.characters.append(arrival)
        return arrival

    def _carry_choices(self, travellers: list[Character]) -> None:
        """How their players roll, if they are new there, and whom each person acts as."""
        here, there = self.here.table, self.there.table
        seated = {0, *(found.player for found in there.characters)}
        for player in {found.player for found in travellers} - seated:
            for ours, theirs in ((here.auto, there.auto), (here.absent, there.absent)):
                (theirs.add if player in ours else theirs.discard)(player)
        leaving = {found.id for found in travellers}
        for user in [user for user, chosen in here.using.items() if chosen in leaving]:
            there.using.setdefault(user, self._characters[here.using.pop(user)])

    def _carry_halts(self, travellers: set[int]) -> None:
        """A grave tick stays held, with the same dice, and a stop goes with its character."""
        here, there = self.here.table, self.there.table
        for hold in here.holds:
            if hold.character in travellers and hold.owner in self._keys:
                character, hazard_id = (
                    self._characters[hold.character],
                    self._hazard_id(hold.hazard_id),
                )
                owner = self._keys[hold.owner]
                there.holds.append(
                    replace(hold, character=character, owner=owner, hazard_id=hazard_id)
                )
                there.prompt_id = there.new_id()
        for stop in here.stops:
            if stop.character in travellers:
                character, hazard_id = (
                    self._characters[stop.character],
                    self._hazard_id(stop.hazard_id),
                )
                self.there.stop(replace(stop, character=character, hazard_id=hazard_id))
        here.stops = [stop for stop in here.stops if stop.character not in travellers]

    def _hazard_id(self, number: int) -> int:
        placed = self.here.table.placed(number)
        return self.record(placed).number if placed else 0

    def _renumbered(self, state: State) -> State:
        moved = [
            replace(found, hazard_id=self._hazard_id(found.hazard_id)) for found in state.conditions
        ]
        # A condition may name another by key or by slot, and either may hold a hazard's number.
        names = {
            before: after
            for old, new in zip(state.conditions, moved, strict=True)
            for before, after in ((old.key, new.key), (old.slot, new.slot))
            if before != after and not before.isdecimal()
        }
        conditions = tuple(self._redirected(found, names) for found in moved)
        owners = {timer.owner: timer.owner for timer in state.timers}
        owners |= {old.key: new.key for old, new in zip(state.conditions, conditions, strict=True)}
        for number in state.exposed:
            hazard = self.here.world.hazards[number]
            owners[hazard.key] = replace(hazard, hazard_id=self._hazard_id(number)).key
        self._keys |= owners
        return State(
            conditions,
            tuple(replace(timer, owner=owners[timer.owner]) for timer in state.timers),
            tuple(map(self._hazard_id, state.exposed)),
            state.circumstances,
            tuple(
                replace(timer, owner=owners.get(timer.owner, timer.owner))
                for timer in state.suspended
                if timer.owner in owners or timer.owner[0] != "#"
            ),
        )

    def _redirected(self, condition: Condition, names: dict[str, str]) -> Condition:
        texts = ((field, value) for field, value in asdict(condition).items() if type(value) is str)
        changes: dict[str, Any] = {field: names[value] for field, value in texts if value in names}
        ahead = self.there.table.now - self.here.table.now
        changes |= {date: max(getattr(condition, date) + ahead, 0) for date in condition.dates}
        if isinstance(condition, Treatment):
            changes["helper"] = self._characters.get(condition.helper, GONE)
        return replace(condition, **changes)


def share_of(party: State, hazards: set[int]) -> State:
    """The part of the party's state that belongs to these hazards."""
    conditions = tuple(found for found in party.conditions if found.hazard_id in hazards)
    owners = {*(found.key for found in conditions), *(f"#{number}" for number in hazards)}
    timers = tuple(timer for timer in party.timers if timer.owner in owners)
    return State(conditions, timers, tuple(number for number in party.exposed if number in hazards))


def _origin(table: Table, placed: Placed) -> Origin:
    return placed.origin or (table.id, placed.number)


def _feel(hazard: Hazard, old: Hazard) -> Callable[[Subject], None]:
    return lambda c: hazard.changed(c, old)
