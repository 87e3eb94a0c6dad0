"""Changing a sheet: the menus of circumstances, and what `/character set` shares with buttons."""

from typing import Any

from bot.interactions.exchange import Exchange
from bot.render import hazards as render
from bot.render.entries import story
from bot.render.help import families_at
from bot.render.message import Item, Menu, Message, Press, Tone, say
from bot.render.sheet import menus, which_is_meant
from bot.render.text import bold, names, plain, small
from bot.views.presses import press
from rules_engine.core import Choice, Field
from rules_engine.core.events import Changed, Gained
from rules_engine.core.fields import Value
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.game.actions import adjust as adjustments
from rules_engine.game.actions import fields
from rules_engine.game.actions.control import controlled
from rules_engine.game.play import Action, Play, Reply
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character, Table

_NO_ROLLS = (
    "/adjust makes no roll to stay conscious or alive. The GM's /injure deals a wound with them."
)


async def set_field(ex: Exchange, field: str, value: str, who: str | None) -> None:
    old: set[str] = set()

    def change(play: Play) -> tuple[list[Character], Field[Any], Value]:
        named = controlled(play, who, even_away=True)
        if fields.is_ambiguous(play.table, named, field, value):
            raise _Ambiguous(which_is_meant(play.table, named, field, value))
        old.update(render.standings(play.table, named))
        return fields.set_field(play, field, value, who)

    try:
        outcome = await ex.act(change)
    except _Ambiguous as asked:
        return await ex.say(asked.question, private=True)
    table, (changed, found, new) = outcome.table, outcome.value
    standings = await consult(render.standings, table, changed)
    news = (line for line in standings if line not in old)
    heading = (
        f"{names(changed)}: {plain(fields.called(table, found))} is now {plain(found.show(new))}."
    )
    return await ex.tell(outcome, say(heading, *news))


async def adjust(
    ex: Exchange, who: str | None, field: str, value: str | None, change: int | None
) -> None:
    outcome = await ex.act(lambda play: adjustments.adjust(play, who, field, value, change))
    by = "The GM" if ex.actor.user in outcome.table.gms else f"<@{ex.actor.user}>"
    changed = any(story(outcome.table, entry.events) for entry in outcome.entries)
    lead = f"✏️ {by} adjusts " if changed else f"{names(outcome.value)}: adjusted."
    await ex.tell(outcome, say(lead))
    events = [event for entry in outcome.entries for event in entry.events]
    felled = any(isinstance(event, Gained) and event.gravity for event in events)
    spent = any(
        isinstance(e, Changed) and e.pool == "HP" and e.after <= min(e.before, 0) for e in events
    )
    if spent and not felled and "injure" in families_at(outcome.table):
        await ex.say(say(small(_NO_ROLLS)), private=True)


@press("meant")
async def meant(ex: Exchange, number: int, pool: str, maximum: int, value: int | str) -> None:
    name = roster.numbered(await ex.view(), number).name
    if maximum:
        await set_field(ex, f"maximum {pool}", str(value), name)
    else:
        await adjust(ex, name, pool, str(value), None)


class _Ambiguous(Refusal):
    def __init__(self, question: Message) -> None:
        self.question = question


@press("gear")
async def gear(ex: Exchange, number: int) -> None:
    """A player gets their own menus. A GM with no character dresses the whole party."""
    table = await ex.view()
    placed = roster.hazard(table, number, gm=False)
    character = roster.current(table, ex.actor.user)
    field = placed.hazard.circumstances[0]
    field = table.ruleset.fields.get(field.key, field)
    if character is None and ex.actor.user in table.gms and isinstance(field, Choice):
        items = [Item(f"{field.name.capitalize()}: {option}", option) for option in field.options]
        menu = Menu(field.name.capitalize(), Press("party", table.id, (field.name,)), items)
        message = Message([f"Choose the whole party's {field.name}."], menus=[menu])
    else:
        message = await consult(_panel, table, roster.own(table, ex.actor.user, None)[0])
    await ex.say(message, private=True)


@press("party")
async def set_for_party(ex: Exchange, field: str) -> None:
    outcome = await ex.act(lambda play: fields.set_field(play, field, ex.chosen[0], "party"))
    await ex.tell(outcome, say(f"The party's {plain(field)}: {plain(ex.chosen[0])}."))


@press("set")
async def choose(ex: Exchange, number: int, field: str) -> None:
    def action(play: Play) -> None:
        fields.set_field(play, field, ex.chosen[0], roster.numbered(play.table, number).name)

    await _change(ex, number, action)


@press("flip")
async def flip(ex: Exchange, number: int) -> None:
    def action(play: Play) -> None:
        character, field = roster.numbered(play.table, number), ex.chosen[0]
        is_on = Onlooker(play.table, gm=False).look(character)[
            fields.personal_field(play.table, field)
        ]
        fields.set_field(play, field, "no" if is_on else "yes", character.name)

    await _change(ex, number, action)


async def _change(ex: Exchange, number: int, action: Action[None]) -> None:
    table = (await ex.act(action, reply=Reply.NONE)).table
    await ex.replace(await consult(_panel, table, roster.numbered(table, number)))


def _panel(table: Table, character: Character) -> Message:
    message = say(f"{bold(character.name)}'s circumstances.", tone=Tone.CALM)
    around = [placed for placed in table.known() if placed.number in character.state.exposed]
    for card in render.cards(table, around, [character]):
        message.lines += card.lines
    message.menus = menus(table, character, Onlooker(table, gm=False).look(character))
    return message
