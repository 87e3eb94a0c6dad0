"""Treatment buttons, and the steps that `/treat` shares with them.

Nothing with a catch is started until the person has seen that very catch and gone ahead.
"""

from collections.abc import Callable
from itertools import islice

from bot.interactions.exchange import DeadButton, Exchange
from bot.render import offers as render
from bot.render.message import MAX_ITEMS
from bot.views.presses import number, press
from rules_engine.core import Treatment
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.game.actions import treatments
from rules_engine.game.play import Play
from rules_engine.game.sight.offers import Offer, Offers
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Table


class _Unconfirmed(Refusal):
    def __init__(self, table: Table, offer: Offer) -> None:
        self.table = table
        self.offer = offer


@press("treat")
async def offer(ex: Exchange, button: str) -> None:
    """Show what this button could mean. One that names a single safe deed simply starts it."""
    table, user = await ex.view(), ex.actor.user
    offers = await consult(_behind, table, user, button)
    if not offers:
        raise Refusal(
            "There is nothing of that kind for you to do now. It may be under way already, or "
            "need another character or the GM. /status shows who needs what."
        )
    if len(offers) > 1:
        menu = await consult(render.menu, table, button, offers, gm=user in table.gms)
        return await ex.say(menu, private=True)
    (only,) = offers
    is_whats_left = any(patient is only.patient for patient, _ in table.deeds())
    if button == Treatment.button or only.rolls_at_once or is_whats_left:
        return await ex.say(await consult(render.confirmation, table, only, 0), private=True)
    return await begin(ex, _chosen(only.patient.id, render.fingerprint(only.label)))


def _behind(table: Table, user: int, button: str) -> list[Offer]:
    """A public button must not start or name a secret treatment, even for a GM."""
    return list(islice(Offers(Onlooker(table, gm=False), user).behind(button), MAX_ITEMS + 1))


@press("give")
async def give(ex: Exchange) -> None:
    patient, _, label = ex.chosen[0].partition(":")
    await begin(ex, _chosen(number(patient), number(label)))


@press("confirm")
async def confirm(
    ex: Exchange, patient: int, label: int, helper: int, amount: int, seen: int, modifier: int | str
) -> None:
    if not str(modifier).removeprefix("-").isdecimal():
        raise DeadButton
    plan = _chosen(patient, label, helper, amount, int(modifier))
    await begin(ex, plan, modifier=int(modifier), seen=seen)


def _chosen(
    patient: int, label: int, helper: int = 0, amount: int = 1, modifier: int = 0
) -> Callable[[Play], Offer]:
    def plan(play: Play) -> Offer:
        found = roster.numbered(play.table, patient)
        names = (n for n in treatments.offered(play, found) if render.fingerprint(n) == label)
        if (name := next(names, None)) is None:
            raise Refusal(f"That is under way already, or {found.name} no longer needs it.")
        giver = roster.numbered(play.table, helper) if helper else None
        return treatments.plan(play, found, name, helper=giver, modifier=modifier, amount=amount)

    return plan


async def begin(
    ex: Exchange,
    plan: Callable[[Play], Offer],
    *,
    modifier: int = 0,
    seen: int | None = None,
    named: bool = True,
) -> None:
    """Start a treatment, or ask first.

    Args:
        seen: The fingerprint of the catches that they have been shown.
        named: Whether they chose it, rather than its being the only one.
    """

    def action(play: Play) -> Offer:
        offer = plan(play)
        unseen = offer.has_a_catch and seen != render.shown(offer)
        if unseen or not named:
            raise _Unconfirmed(play.table, offer)
        return treatments.start(play, offer)

    try:
        outcome = await ex.act(action)
    except _Unconfirmed as asked:
        question = await consult(render.confirmation, asked.table, asked.offer, modifier)
        return await ex.say(question, private=True)
    return await ex.tell(outcome, await consult(render.started, outcome.table, outcome.value))
