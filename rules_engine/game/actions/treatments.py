"""Starting a treatment."""

from msgspec.structs import replace

from rules_engine.core import Treatment
from rules_engine.core.fields import require_between
from rules_engine.core.options import MODIFIER
from rules_engine.errors import Refusal
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight.offers import Offer, Offers
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character
from rules_engine.game.ticking.helpers import begin, give_up
from rules_engine.names import listing, only, pick

MAX_AMOUNT = 1000
HANDFUL = 3
"""The most buckets or the like that a player may use without the GM."""


def offered(play: Play, patient: Character) -> dict[str, Treatment]:
    """What could be started for a patient, by label."""
    onlooker = Onlooker(play.table, gm=play.is_gm)
    c = onlooker.look(patient)
    if patient.away:
        raise Refusal(f"{patient.name} is away. Bring them back with /character set field:away.")
    if found := {treatment.label(c): treatment for treatment in onlooker.treatments(c)}:
        return found
    under_way = [found.label(c) for found in c.all(Treatment)]
    more = f" beyond what is under way: {listing(under_way)}" if under_way else " just now"
    raise Refusal(f"There is nothing to do for {patient.name}{more}.")


def plan(
    play: Play,
    patient: Character,
    name: str | None,
    *,
    helper: Character | None = None,
    modifier: int = 0,
    amount: int = 1,
) -> Offer:
    """What the named treatment would be, or the only one that applies. Nothing changes."""
    table, choices = play.table, offered(play, patient)
    treatment = choices[pick(name, choices, "treatment") if name else only(choices, "treatment")]
    require_between("amount", amount, 1, MAX_AMOUNT)
    if modifier:
        play.require_gm("give a treatment a modifier")
    if amount > HANDFUL:
        play.require_gm(f"allow an amount over {HANDFUL}")
    modifier = treatment.modifier + MODIFIER.parse(str(modifier))
    treatment = replace(treatment, modifier=modifier, amount=amount)
    # What is said of an open treatment may be said in public.
    onlooker = Onlooker(table, gm=table.is_secret(treatment.hazard_id))
    return Offers(onlooker, play.actor.user).make(patient, treatment, helper)


def start(play: Play, offer: Offer) -> Offer:
    table, patient, treatment = play.table, offer.patient, offer.treatment
    secret = treatment.hazard_id if table.is_secret(treatment.hazard_id) else 0
    if secret:
        play.reply = Reply.PRIVATE
    play.did(f"treated {patient.name}: {offer.label}", secret)
    for other, deed, _ in offer.gives_up:
        give_up(play.stage, other, deed)
    begin(play.stage, patient, offer.helper, treatment)
    if not any(ask.player == play.actor.user for ask in table.asks):
        play.timeline.eager = frozenset({play.actor.user})
    return offer
