"""A journey, day by day: march, camp, and stop for the GM when something needs them."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple, Self

from msgspec.structs import replace

from rules_engine.core import Every, Hazard, Priority, Subject, tick
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER
from rules_engine.core.context import Halt
from rules_engine.core.events import Marched, Vigour
from rules_engine.journey import traveller
from rules_engine.journey.care import Nursing
from rules_engine.journey.progress import FEET_IN_A_MILE, MILE, Progress
from rules_engine.journey.supplies import Provisions, WornOut, stow
from rules_engine.journey.way import MAX_DAYS, OnTheWay, Phase, Travelling
from rules_engine.journey.weather import Weather
from rules_engine.units import HOUR

MAX_STALL = 3
TENT = "tent"
_FORAGING_DAY = 8 * HOUR


class Stride(NamedTuple):
    """A character's report."""

    speed: int
    """In feet an hour, and 0 out of a march."""
    able: bool
    worn_out: bool
    trapped: bool
    """Or in something that goes by turns. The party then waits to see how that ends."""


class Astray(OnTheWay, frozen=True):
    """They are trapped, and will fall in with the party once they are free."""


class Journey(Travelling, frozen=True):
    listens = True

    # Each character

    def begin(self, c: Subject) -> None:
        self._fall_in(c)
        traveller.take_the_road(c)

    def changed(self, c: Subject, old: Self) -> None:
        if c.is_party:
            self.notice(c)
        elif (self.phase, self.camp, self.tonight, self.speed) != (
            (old.phase, old.camp, old.tonight, old.speed)
        ):
            self._fall_in(c)

    def _fall_in(self, c: Subject) -> None:
        if _is_trapped(c):
            return
        if self.is_camped:
            c.set(ACTIVITY, RESTING)
            c.set(SHELTER, self.tonight or self.camp or TENT)
        else:
            c.set(ACTIVITY, "active" if self.on_foot else ACTIVITY.default)
            c.set(SHELTER, SHELTER.default)

    def review(self, c: Subject) -> None:
        astray = c.find(Astray)
        if _is_trapped(c):
            if not astray:
                c.put(Astray())
        elif astray:
            c.drop(astray)
            self._fall_in(c)
        worn_out = c.find(WornOut)
        if self.caution == "careful" and (not c.able or traveller.is_worn_out(c)):
            if not worn_out:
                c.put(WornOut())
        elif worn_out:
            c.drop(worn_out)
        if self.is_camped and c[SHELTER] == TENT and not (self.tonight or self.camp):
            fit = (hazard.fit_shelter for hazard in c.within(Hazard))
            c.set(SHELTER, max((TENT, *filter(None, fit)), key=SHELTER.options.index))

    def report(self, c: Subject) -> Stride:
        mph = 0.0
        if self.phase == "march":
            riding = self.speed is not None and self.speed / max(self.hours, 1)
            mph = riding or traveller.walking_speed(c, self)
        feet = ceil(round(mph * FEET_IN_A_MILE, 6))
        held_up = _is_trapped(c) or c.has_quick_timer
        return Stride(feet, c.able, bool(c.all(WornOut)), held_up)

    @tick("Foraging")
    def gather(self, c: Subject) -> None:
        if c.able and not c.all(WornOut) and not _is_trapped(c):
            stow(c, traveller.forage(c, self))

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.is_camped and Nursing.is_wanted(c):
            yield Every(0, self.seek_care)

    @tick(quiet=True)
    def seek_care(self, c: Subject) -> None:
        Nursing.seek(c)

    # The party

    def party_begin(self, party: Subject) -> None:
        start = Progress(since=party.now, began=party.now, hazard_id=self.hazard_id)
        party.put(start.planned(self, party.world.calendar))
        self.notice(party)

    def notice(self, party: Subject) -> None:
        party.at(party.now, self.lead)

    @tick(priority=Priority.EXPIRY, quiet=True)
    def lead(self, party: Subject) -> None:
        """Count the miles so far, and settle what the party does next. It is safe to repeat."""
        now, strides = party.now, party.reports(self)
        progress = progress_of(party).at(now)
        if not strides and (now >= progress.ends or _all_are_dead(party)):
            party.put(replace(progress, speed=0))
            party.orders.append(Halt("out of days"))
            return party.end_hazard()
        if self.distance is not None and progress.gone >= self._goal:
            return self._arrive(party, replace(progress, gone=self._goal))
        if now >= self._done_at(progress) and not progress.is_done:
            progress = replace(progress, is_done=True, vigour=progress.vigour or _vigour(party))
            if self.forage:
                party.everyone(self.gather)
                return self._come_back(party, progress)
        if now >= progress.ends:
            if any(provisions.hasten(party) for provisions in party.within(Provisions)):
                return self._come_back(party, progress)
            if progress.day >= (self.days or MAX_DAYS):
                return self._arrive(party, progress)
            progress = self._next_day(party, progress)
        return self._direct(party, progress, strides)

    def _come_back(self, party: Subject, progress: Progress) -> None:
        """Go on once what has just been set off is over."""
        party.put(progress)
        self.notice(party)

    def _direct(self, party: Subject, progress: Progress, strides: list[Stride]) -> None:
        now = party.now
        marching = progress.starts <= now < progress.stops and progress.camped is None
        if marching and not any(s.trapped for s in strides) and self._must_camp(strides):
            progress = replace(progress, camped=now - progress.starts, vigour=_vigour(party))
        phase = self._phase(progress, strides, now)
        speed = self.speed_of(strides) if phase == self.phase == "march" else 0
        progress = party.put(replace(progress, speed=speed))
        if phase != self.phase:
            keeps_camp = self.is_camped and phase in ("camp", "layover")
            party.revise(replace(self, phase=phase, tonight=self.tonight if keeps_camp else None))
        party.at(self._next_turn(progress, now), self.lead)

    @property
    def _goal(self) -> int:
        return round((self.distance or 0) * MILE)

    def _done_at(self, progress: Progress) -> int:
        """A day with no march has as long for foraging as any other."""
        return progress.stops if self.hours else min(progress.starts + _FORAGING_DAY, progress.ends)

    def _must_camp(self, strides: list[Stride]) -> bool:
        return any(s.worn_out for s in strides) or not any(s.able for s in strides)

    def _phase(self, progress: Progress, strides: list[Stride], now: int) -> Phase:
        if progress.camped == 0 or not self.hours:
            return "layover"
        if progress.camped is not None or not progress.starts <= now < progress.stops:
            return "camp"
        return "halt" if any(s.trapped for s in strides) else "march"

    def speed_of(self, strides: list[Stride]) -> int:
        """The slowest member's. Those on foot carry the helpless, at half of that."""
        slowest = min(s.speed for s in strides if s.able)
        return slowest if self.speed or all(s.able for s in strides) else slowest // 2

    def _next_turn(self, progress: Progress, now: int) -> int:
        times = [progress.starts, progress.stops, self._done_at(progress), progress.ends]
        if progress.speed and self.distance is not None:
            times.append(now - (progress.gone - self._goal) // progress.speed)
        return min(time for time in times if time > now)

    def _next_day(self, party: Subject, progress: Progress) -> Progress:
        self._sum_up(party, progress)
        meant_to_move = self.hours or self.days is None
        is_stuck = meant_to_move and progress.gone == progress.gone_before
        stalled = progress.stalled + 1 if is_stuck else 0
        if stalled == MAX_STALL:
            party.orders.append(Halt("stalled"))
        following = Progress(
            hazard_id=self.hazard_id,
            day=progress.day + 1,
            gone=progress.gone,
            gone_before=progress.gone,
            since=party.now,
            began=party.now,
            stalled=stalled % MAX_STALL,
        )
        return following.planned(self, party.world.calendar)

    def _arrive(self, party: Subject, progress: Progress) -> None:
        """They make camp first, so that nobody is left standing in the weather."""
        arrived = self.distance is None or progress.gone >= self._goal
        progress = party.put(replace(progress, speed=0, arrived=arrived))
        if not self.is_camped:
            party.put(replace(progress, vigour=progress.vigour or _vigour(party)))
            return party.revise(replace(self, phase="camp"))
        self._sum_up(party, progress)
        party.orders.append(Halt("arrived" if arrived else "out of days"))
        return party.end_hazard()

    def _sum_up(self, party: Subject, progress: Progress) -> None:
        calendar = party.world.calendar
        outlooks = (each.outlook(calendar, progress.began) for each in party.within(Weather))
        left = next((each.days_left(party) for each in party.within(Provisions)), {})
        party.record(
            Marched(
                progress.day,
                (progress.gone - progress.gone_before) / MILE,
                None if self.distance is None else (self._goal - progress.gone) / MILE,
                next(outlooks, None),
                None if progress.camped is None else progress.starts + progress.camped,
                left.get("food"),
                left.get("water"),
                progress.vigour,
                progress.gone / MILE,
            )
        )


def progress_of(party: Subject) -> Progress:
    return party.find(Progress) or Progress()


def _vigour(party: Subject) -> Vigour:
    return party.context.company.vigour() if party.context.company else ()


def _all_are_dead(party: Subject) -> bool:
    return party.context.company is not None and party.context.company.has_perished()


def _is_trapped(c: Subject) -> bool:
    """A party cannot wait for what it does not know of."""
    hazards, secrets = c.world.hazards, c.world.secrets
    return any([hazards[number].confines and number not in secrets for number in c.exposed])
