"""The End scene button, and the reply of anything else that may close a scene."""

from dataclasses import replace
from typing import TypeVar

from bot.interactions.exchange import Exchange
from bot.render import board
from bot.render import scene as render
from bot.render.message import Message
from bot.views.presses import press
from rules_engine.engine import Outcome
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import scenes
from rules_engine.game.sight import scene
from rules_engine.game.state.table import Placed

T = TypeVar("T")


@press("endscene")
async def end_scene(ex: Exchange, prompt_id: int) -> None:
    outcome = await ex.act(lambda play: scenes.end(play, prompt_id))
    await _tell_the_end(ex, outcome, outcome.value)


@press("cutshort")
async def cut_short(ex: Exchange, prompt_id: int) -> None:
    await _tell_the_end(ex, await ex.act(lambda play: scenes.cut_short(play, prompt_id)), [])


async def _tell_the_end(ex: Exchange, outcome: Outcome[T], ended: list[Placed]) -> None:
    table = outcome.table
    heading = await consult(render.ended, table, ended)
    known = [entry for entry in await consult(scene.so_far, table) if not entry.npc]
    outcome = replace(outcome, entries=[*outcome.entries, *known])
    await tell(ex, outcome, heading + await consult(board.way_on, table))


async def tell(ex: Exchange, outcome: Outcome[T], heading: Message) -> None:
    """The party's net harm is in the reply, and the NPCs' is for the GM alone."""
    await ex.tell(outcome, heading)
    if outcome.private:
        return
    if npcs := render.net_harm([entry for entry in outcome.entries if entry.npc], "NPCs' harm"):
        await ex.say(npcs, private=True)
