"""Ending a scene: its hazards and its turns at one stroke."""

from rules_engine.core import DYING, Condition, Subject, Treatment
from rules_engine.game import turns
from rules_engine.game.actions.time import require_fresh
from rules_engine.game.play import Play
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Placed, Table


def end(play: Play, prompt_id: int) -> list[Placed]:
    """No time passes and nobody is cured, so turns go on for whoever still burns or is dying.

    Any of a scene's panels will do, as the latest post may be a call for rolls.
    """
    play.require_gm("end the scene")
    table = play.table
    require_fresh(play, None if Onlooker(table, gm=False).in_turns() else prompt_id)
    ending = turns.hazards_of_the_scene(table)
    play.did("ended the scene")
    play.stage.end(*ending)
    _hand_back(play)
    return ending


def cut_short(play: Play, prompt_id: int) -> None:
    """End whatever still goes by turns, such as burning, on the GM's word. Dying is not ended."""
    play.require_gm("end the scene")
    require_fresh(play, prompt_id)
    play.did("cut the scene short")
    for character in turns.in_peril(play.table):
        play.stage.apply(character, _calm)
    _hand_back(play)


def can_cut_short(table: Table) -> bool:
    onlooker = Onlooker(table, gm=False)
    return any(_quick(onlooker.look(found)) for found in turns.in_peril(table))


def _quick(c: Subject) -> list[Condition]:
    keys = {timer.owner for timer in c.timers if timer.is_quick}
    ticking = (found for found in c.own(Condition) if found.key in keys)
    return [found for found in ticking if not (found.bears(DYING) or isinstance(found, Treatment))]


def _calm(c: Subject) -> None:
    for found in _quick(c):
        c.drop(found)


def _hand_back(play: Play) -> None:
    play.release()
    play.shows_npc_harm = True
    play.table.turns = play.table.turns and bool(turns.in_peril(play.table))
