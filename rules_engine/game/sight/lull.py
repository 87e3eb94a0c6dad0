"""Seeing past a tick that only starts the rolls, as when safe time in frigid water ends."""

from rules_engine.core import Hazard
from rules_engine.core.events import Told
from rules_engine.core.ticks import DiceNeeded, fire
from rules_engine.game.sight.onlooker import Onlooker, Upcoming
from rules_engine.game.state.table import Bearer
from rules_engine.units import MINUTE


def until_the_roll(onlooker: Onlooker, character: Bearer, coming: Upcoming) -> int:
    """The seconds from such a tick to the first roll, or 0 for any other tick."""
    timer = coming.timer
    is_a_lull = character.id and isinstance(coming.rule, Hazard) and not timer.recurring
    if not is_a_lull or timer.is_deadline or coming.spec.dire or onlooker.table.turns:
        return 0
    c = onlooker.look(character)
    pending = {each.key for each in c.timers}
    try:
        after = fire(c, timer)
    except DiceNeeded:
        return 0
    if not all(isinstance(event, Told) for _, event in c.events):
        return 0
    new = [each for each in after.timers if each.key not in pending]
    starts_rolls = len(new) == 1 and new[0].recurring and new[0].owner == timer.owner
    return MINUTE if starts_rolls and new[0].remaining == MINUTE else 0
