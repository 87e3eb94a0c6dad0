"""How wall time moves a table's game clock, and when the table next needs waking."""

from rules_engine.game import gathering
from rules_engine.game.mail.posts import Post, open_reminder
from rules_engine.game.state.table import Mode, Table
from rules_engine.game.turns import in_turns

MAX_SPEED = 3600
POST_GAP = 10
"""The least wall seconds between posts that nobody prompted."""

_ROUNDING = 1e-3
_NEVER = float("inf")


def is_flowing(table: Table) -> bool:
    """Whether game time is passing by itself."""
    waiting = table.asks or table.holds or table.stops or table.advance
    return table.clock.mode is Mode.RUNNING and not waiting and not in_turns(table)


def next_due(table: Table) -> int | None:
    """The game time of the table's next tick."""
    due = [c.at + c.state.timers[0].remaining for c in table.present() if c.state.timers]
    return min(due) if due else None


def idle_at(table: Table) -> float:
    idle = table.settings.patience.idle
    return table.clock.active + idle if idle else _NEVER


def _owed(table: Table, wall: float) -> float:
    """The game seconds by which the clock is short of a wall time."""
    clock = table.clock
    return clock.behind + max(min(wall, idle_at(table)) - clock.anchor, 0) * clock.speed


def game_time(table: Table, wall: float) -> int:
    """What a flowing clock would read at a wall time, if no tick stopped it."""
    return table.now + int(_owed(table, wall) + _ROUNDING * table.clock.speed)


def wall_time(table: Table, game: int) -> float:
    clock = table.clock
    return clock.anchor + (game - table.now - clock.behind) / clock.speed


def stand_still(table: Table, wall: float) -> None:
    """Note that the clock has not moved up to a wall time. In play-by-post that time is owed."""
    if table.asks and gathering.keeps_time(table):
        table.clock.behind = _owed(table, wall)
    table.clock.anchor = wall


def nudge_at(table: Table, reminder: Post) -> float:
    wait = table.settings.patience.nudge
    due = wait and reminder.delivered and not (reminder.nudged or reminder.daily)
    return reminder.delivered + wait if wait and due else _NEVER


def absent_at(table: Table, reminder: Post) -> float:
    wait = table.settings.patience.absent
    return reminder.delivered + wait if wait and reminder.delivered and table.asks else _NEVER


def wake_at(table: Table, mail: list[Post]) -> float | None:
    """The wall time at which something next happens unprompted, if it ever does."""
    wake = _NEVER
    if reminder := open_reminder(mail):
        wake = min(nudge_at(table, reminder), absent_at(table, reminder))
    elif is_flowing(table) and (due := next_due(table)) is not None:
        wake = min(wall_time(table, due), idle_at(table))
        daily = max(wake, gathering.next_post_at(table))
        wake = min(max(wake, table.clock.posted + POST_GAP), daily)
    if gathering.is_gathering(table) and gathering.has_gathered(table, mail):
        wake = min(wake, gathering.next_post_at(table))
    return wake if wake != _NEVER else None
