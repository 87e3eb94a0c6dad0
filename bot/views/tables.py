"""Starting a table from a menu, claiming a character, a GM's direct messages, and deletion."""

from bot.interactions.exchange import Exchange
from bot.render.message import say
from bot.render.table import letters_chosen, welcome
from bot.render.text import names
from bot.views.presses import number, press
from rules_engine.engine import tables
from rules_engine.errors import Refusal
from rules_engine.game.actions import characters
from rules_engine.game.actions.tables import allow_letters
from rules_engine.game.play import Play, Reply
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character


@press("start")
async def start(ex: Exchange) -> None:
    outcome = await ex.engine.start_table(ex.actor, ex.chosen[0], lambda _: None)
    await ex.say(welcome(outcome.table))


@press("claim")
async def claim(ex: Exchange) -> None:
    def action(play: Play) -> list[Character]:
        chosen = [roster.numbered(play.table, number(value)) for value in ex.chosen]
        if taken := [found.name for found in chosen if not found.unclaimed]:
            raise Refusal(f"{taken[0]} has been claimed. The GM can mend that: /character claim.")
        return characters.claim(play, chosen)

    outcome = await ex.act(action)
    await ex.tell(outcome, say(f"<@{ex.actor.user}> now plays {names(outcome.value)}."))


@press("dms")
async def choose_letters(ex: Exchange, allow: int) -> None:
    outcome = await ex.act(lambda play: allow_letters(play, bool(allow)), reply=Reply.NONE)
    await ex.say(letters_chosen(outcome.table, ex.actor.user), private=True)


@press("delete")
async def delete(ex: Exchange) -> None:
    await ex.defer_privately()
    table = await tables.delete(ex.engine, ex.actor, ex.table_id or 0)
    await ex.replace(say("Deleted."))
    await ex.say(say(f"<@{ex.actor.user}> deleted the table in <#{table.channel}>."))
