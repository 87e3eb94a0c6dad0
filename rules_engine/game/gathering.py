"""Play-by-post, which speaks once a day.

The clock runs, but nothing that it brings is posted. News waits in the outbox. At the first roll
that is a player's, the table stands still and counts the game time that it falls `behind`. The
daily post is an advance over that time, which each player's one press carries on. Time is counted
while it waits for them too, so a slow press does not put the next day back.
"""

from rules_engine.dice import SeededDice
from rules_engine.game.mail.posts import Post
from rules_engine.game.state.table import Advance, Mode, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.game.turns import in_turns

_REHEARSAL_SLICES = 50


def is_gathering(table: Table) -> bool:
    """Whether the table is between daily posts, with nothing that has to be said sooner."""
    return keeps_time(table) and not table.advance and not table.calls()


def keeps_time(table: Table) -> bool:
    """Whether game time is owed even while rolls are awaited."""
    if not table.settings.gathers_for or table.clock.mode is not Mode.RUNNING:
        return False
    by_hand = table.advance_left() and not table.in_daily_advance
    return not (by_hand or table.halts() or in_turns(table))


def next_post_at(table: Table) -> float:
    return table.clock.gathered + (table.settings.gathers_for or float("inf"))


def has_gathered(table: Table, mail: list[Post]) -> bool:
    return bool(table.asks) or any(post.deferred for post in mail)


def turn_the_day(table: Table, wall: float) -> None:
    """Count from the latest time for a post, and call for whatever rolls have gathered."""
    clock, period = table.clock, table.settings.gathers_for or 1
    clock.gathered += (wall - clock.gathered) // period * period
    if table.asks and is_gathering(table):
        span, clock.behind = round(clock.behind), 0
        table.advance = Advance(
            table.now + span, players=spared(table, table.now + span), daily=True
        )


def stop_gathering(table: Table) -> None:
    """Turns or a halt need people now. No more time passes than Continue then says that it will."""
    clock = table.clock
    if table.advance and table.advance.daily:
        table.advance.until += round(clock.behind)
        if in_turns(table):
            table.advance = None
    clock.behind = clock.quiet_asks = 0


def interrupt(table: Table) -> None:
    """Have what has just struck rolled for now. A daily post that is open comes again after it."""
    clock = table.clock
    if table.in_daily_advance:
        clock.behind += table.advance_left()
        clock.gathered -= table.settings.gathers_for or 0
    if table.in_one_post:
        table.advance = None
    clock.quiet_asks = 0


def spared(table: Table, until: int) -> set[int]:
    """The players who have no roll in a rehearsal of the time to come. Any is made for them."""
    copy = table.scratch()
    called = {ask.player for ask in table.asks}
    copy.advance = Advance(until, players=called)
    timeline, slices = Timeline(Stage(copy, SeededDice(0))), 0
    while any(copy.asks_for_rolls(found.player) for found in copy.here()):
        for _ in timeline.play_until(until, attended=True):
            if (slices := slices + 1) > _REHEARSAL_SLICES:
                return set()
        if not (copy.asks or copy.holds or copy.stops):
            break
        called.update(ask.player for ask in copy.asks)
        copy.stops = []
        for hold in copy.holds:
            hold.released = True
    return table.people() - called
