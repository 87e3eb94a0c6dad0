"""The buttons of a hazard's card. The slash commands that do the same things call them too."""

from bot.interactions.exchange import Exchange
from bot.render import hazards as render
from bot.render import offers
from bot.render.message import say
from bot.render.scene import over
from bot.render.table import offer_of_letters
from bot.render.text import names, plain
from bot.views import scenes, warning
from bot.views.presses import press
from rules_engine.engine import Outcome
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import characters, hazards
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight import risk
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming, roster
from rules_engine.game.state.table import Character, Phase, Placed, Table


async def show_start(ex: Exchange, outcome: Outcome[Placed]) -> None:
    """Reply to the start of a hazard with its card, or ask who is in it."""
    table, placed = outcome.table, outcome.value
    if placed.phase is Phase.PICKING:
        await ex.say(render.picker(table, placed), private=True)
    else:
        offer = offer_of_letters(table, ex.actor.user) if placed.secret else say()
        await ex.tell(outcome, await consult(render.card, table, placed) + offer)
        warning.warn(ex, table, placed)


@press("pick")
async def pick(ex: Exchange, number: int) -> None:
    await show_start(ex, await ex.act(lambda p: hazards.choose_victims(p, number, ex.chosen)))


@press("join")
async def join(ex: Exchange, number: int, confirmed: int = 0) -> None:
    """Whatever does not cover everyone anyway is stepped into only once its risk has been seen."""
    table = await ex.view()
    placed = roster.hazard(table, number, gm=False)
    character = roster.current(table, ex.actor.user) or Character(-1, "", ex.actor.user)
    if not confirmed and number not in character.state.exposed:
        harm = await consult(_risk_of_entering, table, character, placed)
        if harm or not placed.hazard.ambient:
            return await ex.say(offers.stepping_in(table, placed, harm), private=True)
    if characters.asked_at_join(table) and not roster.played_by(table, ex.actor.user):
        return await ex.ask(render.join_form(table, placed))
    return await _show_joined(ex, await ex.act(lambda play: hazards.join(play, number)))


@press("joinas")
async def join_as(ex: Exchange, number: int) -> None:
    """The character is made first, so that the hazard never meets them without their scores."""

    def action(play: Play) -> tuple[Placed, list[Character]]:
        placed = roster.hazard(play.table, number, gm=False)
        if not roster.played_by(play.table, play.actor.user):
            scores = {name: text for name, text in ex.filled.items() if text.strip()}
            character = characters.seat_newcomer(play, scores)
            play.did(f"added {character.name}")
            if number in character.state.exposed:
                return placed, [character]
        return hazards.join(play, number)

    await _show_joined(ex, await ex.act(action))


async def _show_joined(ex: Exchange, outcome: Outcome[tuple[Placed, list[Character]]]) -> None:
    placed, joined = outcome.value
    await ex.tell(outcome, await consult(render.card, outcome.table, placed, only=joined))


def _risk_of_entering(table: Table, character: Character, placed: Placed) -> float:
    return risk.of_entering(Onlooker(table, gm=False), character, placed.hazard)


@press("leave")
async def leave(ex: Exchange, which: int | str | None, who: str | None = None) -> None:
    outcome = await ex.act(lambda play: hazards.move(play, which, who, inside=False))
    placed, moved = outcome.value
    name = naming.called(placed, outcome.table.world())
    await ex.tell(outcome, say(f"{names(moved)}: out of the {plain(name)}."))


@press("end")
async def end(ex: Exchange, which: int | str | None) -> None:
    outcome = await ex.act(lambda play: hazards.end(play, which))
    known = [placed for placed in outcome.value if outcome.private or not placed.secret]
    ended = over(outcome.table, known) or "Every hazard"
    await scenes.tell(ex, outcome, say(f"{ended}: over. Any afflictions stay."))


@press("reveal")
async def reveal(ex: Exchange, number: int) -> None:
    """The button is in private, so the channel learns of it from a post."""
    outcome = await ex.act(lambda play: hazards.reveal(play, number), reply=Reply.NONE)
    channel = f"<#{outcome.table.channel}>"
    await ex.say(say(f"Revealed. The table can see it, and help, in {channel}."), private=True)
