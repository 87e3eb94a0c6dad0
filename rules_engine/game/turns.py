"""Whether play goes by turns.

Turns begin with a timer shorter than a minute, or on the GM's word. They last until the GM ends
them or nothing of the scene is left, so that the clock never starts by itself in a lull.
"""

from rules_engine.core import DYING, Hazard
from rules_engine.core.ticks import NoDice, owner
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Bearer, Character, Placed, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import has_quick_timer
from rules_engine.units import MINUTE

BRISK = 5 * MINUTE
"""The longest wait that is part of a scene, as for a swimmer's next roll."""


def in_turns(table: Table) -> bool:
    if table.turns:
        return True
    for character in table.characters:
        if has_quick_timer(character) and not character.away:
            return True
    return has_quick_timer(table.party)


def turn_length(table: Table) -> int:
    """A turn of the quickest ruleset with a quick timer live; otherwise of the table's own."""
    stage = Stage(table, NoDice())
    lengths = []
    for character in filter(has_quick_timer, table.present()):
        c = stage.subject(character, stage.new_context(stage.dice))
        hazard_ids = (owner(c, timer).hazard_id for timer in c.timers if timer.is_quick)
        hazards = (stage.world.hazards.get(hazard_id) for hazard_id in hazard_ids)
        lengths += [hazard.ruleset.turn for hazard in hazards if hazard and hazard.command]
    return min(lengths, default=table.ruleset.turn)


def is_scene(table: Table) -> bool:
    """Whether turns should begin or go on. Secrets do not count, as that would give them away."""
    if not in_turns(table):
        return False
    onlooker = Onlooker(table, gm=False)
    if not table.turns:
        return onlooker.in_turns()
    return any(_is_in_the_thick(onlooker, character) for character in table.present())


def _is_in_the_thick(onlooker: Onlooker, character: Bearer) -> bool:
    c = onlooker.look(character)
    if character.id and c.alive and any(hazard.by_turns for hazard in c.within(Hazard)):
        return True
    for timer in c.timers:
        if timer.is_quick:
            return True
        rule = owner(c, timer)
        at_work = rule.hazard_id in c.exposed or rule.bears(DYING)
        if at_work and timer.span <= BRISK:
            return True
    return False


def hazards_of_the_scene(table: Table) -> list[Placed]:
    """The known hazards that end with a scene: not the weather, nor anything as slow."""
    onlooker = Onlooker(table, gm=False)
    brisk: set[int] = set()
    slow: set[int] = set()
    for c in map(onlooker.look, table.present()):
        for timer in c.timers:
            rule = owner(c, timer)
            if timer.span <= BRISK and rule.hazard_id in c.exposed:
                brisk.add(rule.hazard_id)
            elif not c.is_party and isinstance(rule, Hazard):
                slow.add(rule.hazard_id)
    return [
        placed
        for placed in table.known()
        if placed.hazard.lasting
        if placed.hazard.by_turns
        or placed.number in brisk
        or not (placed.hazard.ambient or placed.number in slow)
    ]


def in_peril(table: Table) -> list[Character]:
    """Those who are known to be dying, or to have something happening to them turn by turn."""
    onlooker = Onlooker(table, gm=False)
    looks = ((found, onlooker.look(found)) for found in table.here())
    return [found for found, c in looks if c.alive and (c.marked(DYING) or c.has_quick_timer)]
