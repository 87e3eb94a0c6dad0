"""How one character's pools have moved, as in `HP 10 → 7 (burn)`."""

from msgspec.structs import replace

from bot.render.text import with_notes
from rules_engine.core import Pool, Subject
from rules_engine.core.events import Changed, Tally
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.digest import HELD_UP
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing
from rules_engine.units import show_number

_MAX_CAUSES = 2


class Moves:
    """
    Args:
        account: How they stand, if this is the last that is told of them.
        as_of: The game time that the reader is brought up to.
    """

    def __init__(self, table: Table, entry: Entry, account: Account | None, as_of: int) -> None:
        self._account = account
        self._now = account if account and account.character.at <= as_of else None
        pools = table.ruleset.pools.values()
        self._pools = {pool.label(account.c) if account else pool.name: pool for pool in pools}
        self._in_digest = any(isinstance(event, Tally) and event.rolls for event in entry.events)
        self._is_held_up = HELD_UP in entry.events
        every = self._one_for_each_pool(entry, as_of)
        self._news = [m for m in every if m.before != m.after and not self._is_routine(m)]
        bad = (move for move in every if self._is_held_up and self._worst(move) is not None)
        self._held_up_by = next(bad, None)

    def __bool__(self) -> bool:
        return bool(self._news)

    @property
    def do_harm(self) -> bool:
        return any(map(self._is_harm, self._news))

    @property
    def leave_them_fine(self) -> bool:
        now = self._now
        return bool(
            now
            and self._in_digest
            and now.numbers
            and not now.afflictions
            and not any(_is_worth_a_word(pool, now.c, pool.current(now.c)) for pool in now.pools)
        )

    @property
    def change_penalties(self) -> bool:
        """Whether a pool has reached, or left, where it brings some."""
        for move in self._news:
            if pool := self._pools.get(move.pool):
                crossed = self._is_low(pool, move.before) != self._is_low(pool, move.after)
                if crossed or (pool.rising and self._now and pool.maximum(self._now.c)):
                    return True
        return False

    def text(self) -> str:
        """All but the one that `why_held_up` tells."""
        return ", ".join(self._move(move) for move in self._news if move is not self._held_up_by)

    def why_held_up(self) -> str:
        move = self._held_up_by
        if not (move and move.course) or (worst := self._worst(move)) is None:
            return HELD_UP.text
        rises = self._rises(move)
        causes = (move.course.raised_by if rises else move.course.lowered_by)[:_MAX_CAUSES]
        text = f"{move.pool} {'' if rises else 'down to '}{show_number(worst)}"
        text = f"{with_notes(text, listing(causes))}, so the party camped"
        if move.after == worst:
            return text
        if self.leave_them_fine:
            return f"{text}. Fine again after rest"
        return f"{text}. {'Down' if rises else 'Up'} to {show_number(move.after)} after rest"

    def _one_for_each_pool(self, entry: Entry, as_of: int) -> list[Changed]:
        """A digest's ends where they stand, as does any if time has passed."""
        moves: dict[str, Changed] = {}
        for event in entry.events:
            if isinstance(event, Changed):
                first = moves.get(event.pool, event)
                moves[event.pool] = replace(
                    event, before=first.before, course=event.course or first.course
                )
        if moves and (now := self._now) and not now.onlooker.gm:
            for pool in now.pools:
                move = moves.get(label := pool.label(now.c))
                if move and (entry.at < as_of or not move.cause):
                    moves[label] = replace(move, after=pool.current(now.c))
        return list(moves.values())

    def _is_routine(self, move: Changed) -> bool:
        """Whether it is only a little that came back, in a digest with more to tell."""
        pool, now = self._pools.get(move.pool), self._now
        if not (pool and now and self._in_digest) or pool.rising:
            return False
        return (
            move.after == pool.maximum(now.c)
            and 0 < move.after - move.before <= 2
            and not _is_worth_a_word(pool, now.c, move.before)
        )

    def _rises(self, move: Changed) -> bool:
        """Whether harm raises it. So it does a house-made hazard's own count of losses."""
        pool = self._pools.get(move.pool)
        return pool.rising if pool else True

    def _is_harm(self, move: Changed) -> bool:
        return (move.after > move.before) == self._rises(move)

    def _is_low(self, pool: Pool, value: float) -> bool:
        return self._account is not None and pool.is_low(self._account.c, value)

    def _worst(self, move: Changed) -> float | None:
        """How bad it got during a digest, if that was bad."""
        if not (move.course and (pool := self._pools.get(move.pool))) or move.unseen:
            return None
        worst = move.course.high if pool.rising else move.course.low
        return worst if self._is_low(pool, worst) else None

    def _move(self, move: Changed) -> str:
        text = f"{move.pool} {show_number(move.before)} → {show_number(move.after)}"
        if not move.course:
            return text
        causes = move.course.raised_by if self._rises(move) else move.course.lowered_by
        blamed = causes[:_MAX_CAUSES] + ("more",) * (len(causes) > _MAX_CAUSES)
        pool = self._pools.get(move.pool)
        is_a_loss = pool and self._account and pool.maximum(self._account.c) and self._is_harm(move)
        notes = [listing(blamed)] if causes and is_a_loss else []
        worst, ends = self._worst(move), (move.before, move.after)
        if (
            worst is not None
            and not min(ends) <= worst <= max(ends)
            and not self._is_held_up
            and self._is_harm(replace(move, after=worst))
        ):
            notes.append(f"{show_number(worst)} at worst")
        return with_notes(text, *notes)


def _is_worth_a_word(pool: Pool, c: Subject, value: float) -> bool:
    """Under two thirds, or a tenth of the way up one that harm raises."""
    if not (full := pool.maximum(c)):
        return False
    return value >= full * 0.1 if pool.rising else value < full * (2 / 3)
