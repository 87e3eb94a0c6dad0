"""Choices, with their targets and their risks, before any die is rolled."""

from zlib import crc32

from bot.render import hazards
from bot.render.entries import call, goal, working
from bot.render.message import MAX_ITEMS, Button, Item, Look, Menu, Message, Press, Tone, say
from bot.render.text import about, bold, capital, plain, small, when
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.offers import Offer
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.sight.risk import FIRST_MOMENTS
from rules_engine.game.state.table import Placed, Table
from rules_engine.game.turns import turn_length
from rules_engine.units import show_duration

GO_AHEAD = "Go ahead"


def fingerprint(text: str) -> int:
    """What stands for some words in a press, which has no room for them."""
    return crc32(text.encode())


def menu(table: Table, button: str, offers: list[Offer], *, gm: bool) -> Message:
    items = [
        Item(
            f"{offer.patient.name}: {offer.label}",
            f"{offer.patient.id}:{fingerprint(offer.label)}",
            _in_brief(offer),
        )
        for offer in offers[:MAX_ITEMS]
    ]
    more = "More than fit here: /treat offers them all. " * (len(offers) > MAX_ITEMS)
    more += "To choose who does it, use /treat with helper:." * gm
    choice = Message(menus=[Menu(button, Press("give", table.id), items)])
    return say("What do you do?", more and small(more)) + choice


def _in_brief(offer: Offer) -> str:
    """What matters most comes first, as a menu cuts it short."""
    roll = ", no roll"
    if terms := offer.terms:
        roll = f", {call(terms)}" if call(terms) else f" needs {goal(terms)}"
    facts = (
        "⚠️ too late" * (offer.time_left is not None),
        f"{offer.helper.name}{roll}" if offer.helper else "Your ruling",
        f"⚠️ {_risk(offer)}" if offer.harm else "no risk",
        show_duration(offer.takes) if offer.takes else "",
    )
    return " · ".join(filter(None, facts))


def _risk(offer: Offer) -> str:
    what = offer.treatment.risk
    return f"means {what}" if offer.harm > 1 - 1e-9 else f"{percent(offer.harm)} chance of {what}"


def percent(chance: float) -> str:
    """It never rounds to none or to all."""
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.995 else f"{chance:.0%}"


def catches(offer: Offer) -> list[str]:
    """What a person has to have seen before it is started."""
    lines = [f"⚠️ {plain(capital(_risk(offer)))}."] if offer.harm else []
    if offer.time_left is not None:
        left = show_duration(offer.time_left)
        lines.append(f"⚠️ It cannot finish in time: {bold(offer.patient.name)} has {left} left.")
    for patient, _, label in offer.gives_up:
        lines.append(f"⚠️ It breaks off their work on {bold(patient.name)}: {plain(label)}.")
    return lines


def shown(offer: Offer) -> int:
    """What a press carries, to say that these very catches were seen."""
    return fingerprint("".join(catches(offer)))


def confirmation(table: Table, offer: Offer, modifier: int) -> Message:
    facts = [f"It takes {show_duration(offer.takes)}."] * bool(offer.takes)
    if not offer.harm and offer.helper:
        facts.append("It can do no harm.")
    helper = offer.helper.id if offer.helper else 0
    which = (offer.patient.id, fingerprint(offer.label), helper, offer.treatment.amount)
    press = Press("confirm", table.id, (*which, shown(offer), modifier))
    button = Button(GO_AHEAD, press, Look.DANGER if offer.has_a_catch else Look.MAIN)
    safer = small(offer.alternative) if offer.harm and offer.alternative else ""
    lines = [_deed(offer), *catches(offer), _target(offer), " ".join(facts), safer]
    tone = Tone.WARY if offer.has_a_catch else Tone.CALM
    return say(*lines, tone=tone) + Message(buttons=[button])


def started(table: Table, offer: Offer) -> Message:
    """A roll that is still to come has its target shown, unless that is an NPC's."""
    patient = table.character(offer.patient.id) or offer.patient
    account = Account(Onlooker(table, gm=True), patient)
    own = (u.timer.remaining for u in account.coming if u.rule.key == offer.treatment.key)
    if not (wait := next(own, 0)):
        return say(_deed(offer))
    takes = "It takes this turn." if wait <= turn_length(table) else f"Done {when(table, wait)}."
    to_come = not offer.rolls_at_once and offer.helper and offer.helper.player
    facts = [_deed(offer), _target(offer) if to_come else "", takes]
    if offer.time_left is not None:
        facts.append(f"That is too late: they have {about(offer.time_left)}.")
    return say(" ".join(filter(None, facts)))


def _deed(offer: Offer) -> str:
    who = bold(offer.patient.name)
    if offer.helper and offer.helper.id != offer.patient.id:
        who = f"{bold(offer.helper.name)} helps {who}"
    return f"{who}: {plain(offer.label)}."


def _target(offer: Offer) -> str:
    if offer.terms and (called := call(offer.terms)):
        return plain(f"{called}, {working(offer.terms)}.")
    return (
        f"Needs {bold(goal(offer.terms))} ({plain(working(offer.terms))})." if offer.terms else ""
    )


def stepping_in(table: Table, placed: Placed, harm: float) -> Message:
    within = f"within {show_duration(FIRST_MOMENTS)}"
    odds = f"⚠️ {capital(percent(harm))} chance of harm {within}." if harm else ""
    trapped = "" if placed.hazard.escapable else "⚠️ There is no just walking out again."
    button = Button(GO_AHEAD, Press("join", table.id, (placed.number, 1)), Look.DANGER)
    question = f"{hazards.heading(table, placed)} Step into it?"
    return say(question, odds, trapped, tone=Tone.WARY) + Message(buttons=[button])
