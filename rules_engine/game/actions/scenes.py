"""Ending a scene: its hazards and its turns at one stroke."""

from rules_engine.game import turns
from rules_engine.game.actions.time import require_fresh
from rules_engine.game.play import Play
from rules_engine.game.state.table import Placed


def end(play: Play, prompt_id: int) -> list[Placed]:
    """No time passes and nobody is cured, so turns go on for whoever still burns or is dying."""
    play.require_gm("end the scene")
    require_fresh(play, prompt_id)
    table = play.table
    ending = turns.hazards_of_the_scene(table)
    play.did("ended the scene")
    play.stage.end(*ending)
    play.release()
    play.shows_npc_harm = True
    table.turns = table.turns and bool(turns.in_peril(table))
    return ending
