"""House-made hazards: the form, and a definition in words."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bot.render.message import Box, Button, Form, Look, Message, Press, say
from bot.render.text import bold, capital, counted, plain, small, with_notes
from rules_engine.house import form
from rules_engine.house.caveats import Caveat, Gap, caveats, skills_named
from rules_engine.house.definition import Definition, Remedy
from rules_engine.house.dialect import USUAL, Dialect
from rules_engine.house.hazard import HouseHazard
from rules_engine.house.phrases import Harm
from rules_engine.house.reading import from_toml, to_toml
from rules_engine.store.definitions import Kept
from rules_engine.units import show_duration

_GIVERS = {"anyone": "", "self": "by themselves", "other": "by another", "gm": "the GM's call"}
_GAPS = {
    Gap.SKILL: f"is no attribute or skill that the bot knows. {USUAL.unknown_skill}",
    Gap.DC: "is for a 5E table. It cannot be started at this one.",
    Gap.NO_DC: 'is assumed. Give a DC of your own, or write "no save".',
    Gap.CIRCUMSTANCE: "is nothing on a sheet, so it never applies. Try heavy armour, arctic gear "
    "or cold resistance.",
    Gap.TOTAL: "is only added up, in /status. It comes off no score.",
    Gap.LEFT_OUT: "is left out under this table's rules.",
    Gap.DAMAGE_TYPE: f"is only shown. {USUAL.unknown_type}",
    Gap.EFFECT: "is only shown, for the table to apply.",
    Gap.NAME: f"is only a name. Give the stage a penalty, {USUAL.a_penalty} unconscious or dead.",
}


def blank_form(dialect: Dialect) -> Form:
    return Form(
        "A hazard of your own",
        Press("define"),
        (
            Box("name", form.NAME, "spore cloud", 40, required=True),
            Box("roll", form.ROLL, dialect.schedule, 150, required=True),
            Box("harm", form.HARM, dialect.harm, 300),
            Box("stages", form.STAGES, dialect.stages, 2000, lines=True),
            Box("ends", form.ENDS, dialect.ends, 500, lines=True),
        ),
    )


def form_refused(cause: str, typed: Mapping[str, str]) -> Message:
    return say(plain(cause), "Nothing was saved.") + _handed_back(typed)


def _handed_back(typed: Mapping[str, str]) -> Message:
    """Discord has closed the form by now, so hand back what was in it."""
    message = say("To copy into /hazard define again:" if typed else "")
    for box in blank_form(USUAL).boxes:
        if text := typed.get(box.name):
            message += say(bold(box.label), *plain(text).splitlines())
    return message


def draft(definition: Definition, kind: type[HouseHazard], typed: Mapping[str, str]) -> Message:
    """Its file is what the button saves, so a draft is kept nowhere but in this message."""
    heading = say(
        "Not saved yet, as the bot cannot apply all of it. Reword it, or save it as it is."
    )
    save = Message(buttons=[Button("Save it", Press("keep"), Look.MAIN)])
    return (
        heading + described(definition, kind) + _handed_back(typed) + save + _attached(definition)
    )


def defined(definition: Definition, kind: type[HouseHazard], replaced: Kept | None) -> Message:
    whose = "" if replaced else ", for you and your co-GMs"
    heading = say(f"Saved{whose}. Begin it with /hazard start.")
    message = heading + described(definition, kind)
    if replaced:
        message += say(
            small("It replaces the attached one. Any that is running keeps its old rules.")
        )
        message.files = {_file_name(definition, "-old"): replaced.text.encode()}
    return message


def shown(definition: Definition, kind: type[HouseHazard]) -> Message:
    hint = say(small("To change it, edit the file and give it to /hazard define."))
    return described(definition, kind) + hint + _attached(definition)


def forgotten(definition: Definition) -> Message:
    return _attached(definition) + say(
        f"{bold(capital(definition.name))} is removed; any that is running carries on. "
        "/undo does not bring it back: give this file to /hazard define."
    )


def index(usable: Iterable[Kept], kind: type[HouseHazard]) -> Message:
    lines = [f"- {_headline(from_toml(k.text), kind)}{' Shared.' * k.shared}" for k in usable]
    return say(*lines or ["You have no house-made hazards. Make one with /hazard define."])


def sharing(kept: Kept) -> Message:
    if kept.shared:
        who = "anyone who starts a table in this server can now read and use it"
    else:
        who = "only its owner, its table's GMs and those with Manage Server can see it"
    return say(f"{bold(capital(kept.name))}: {who}.")


def described(definition: Definition, kind: type[HouseHazard]) -> Message:
    """What it does at a table that runs it as `kind`."""
    message = say(_headline(definition, kind), plain(definition.description))
    for failures, stage in definition.ladder:
        harm = (
            ""
            if stage.harm is None
            else f"harm is now {_harms(stage.harm, definition, kind) or 'none'}"
        )
        text = with_notes(stage.name, _listed(map(kind.effect_wording, stage.penalties)), harm)
        message += say(f"- At {counted(failures, 'failure')}: {plain(text)}")
    message += say(*(f"- Treatment: {plain(_remedy(each, kind))}" for each in definition.treatment))
    message += say(plain(" ".join(_of_the_save(definition))))
    message += say(" ".join(_terms(definition, kind)))
    message += say(*(_caveat(caveat, kind.dialect) for caveat in caveats(definition, kind)))
    if not kind.usual_dc and (skills := skills_named(definition)):
        message += say(small(f"Read as a GURPS skill: {plain(_listed(skills))}."))
    return message


def _caveat(caveat: Caveat, dialect: Dialect) -> str:
    text = plain(f'"{caveat.part}" {dialect.said(_GAPS[caveat.gap])}')
    return f"⚠️ {text}" if caveat.doubtful else small(text)


def _headline(definition: Definition, kind: type[HouseHazard]) -> str:
    every = f"every {definition.interval}"
    harm = _harms(definition.harm, definition, kind)
    if definition.roll.scores:
        modifier = f" at {definition.modifier:+}" * bool(definition.modifier)
        cost = f"; a failure costs {harm}" * bool(harm)
        text = f"roll {kind.wording(definition.roll)}{modifier} {every}{cost}"
    else:
        text = f"{harm or 'worsens'} {every}, with no roll"
    return f"{bold(capital(definition.name))}: {plain(text)}."


def cost(definition: Definition, kind: type[HouseHazard]) -> str:
    """A sentence for its card, or none if it does no harm of itself."""
    harms = plain(_harms(definition.harm, definition, kind))
    return harms and f"{'A failure costs' if definition.roll.scores else 'Each time:'} {harms}."


def _harms(harms: list[Harm], definition: Definition, kind: type[HouseHazard]) -> str:
    return _listed(kind.harm_wording(h) if kind.takes(definition, h) else h for h in harms)


def _of_the_save(definition: Definition) -> Iterator[str]:
    if definition.half:
        yield "A success takes half the damage."
    if definition.rises:
        yield f"The DC rises by {definition.rises} with each roll, and starts over once out of it."
    for what, circumstances in (
        ("Advantage", definition.advantage),
        ("Disadvantage", definition.disadvantage),
        ("Automatic success", definition.exempt),
    ):
        if circumstances:
            yield f"{what}: {' or '.join(circumstances)}."


def _remedy(remedy: Remedy, kind: type[HouseHazard]) -> str:
    return with_notes(
        remedy.name,
        f"takes {remedy.takes}" * bool(remedy.takes),
        _GIVERS[remedy.by],
        f"roll {kind.wording(remedy.roll)}" if remedy.roll.scores else "",
        f"removes {counted(remedy.removes, 'failure') if remedy.removes else 'every failure'}",
        "ends it for them" * remedy.ends,
    )


def _terms(definition: Definition, kind: type[HouseHazard]) -> Iterator[str]:
    yield "It covers everyone." if definition.covers == "everyone" else "You choose who is in it."
    if definition.duration:
        yield f"It ends after {definition.duration}."
    if definition.successes:
        yield f"Succeeding at {counted(definition.successes, 'roll')} in a row frees a character."
    if definition.shelter:
        yield "Warm shelter keeps it off."
    if definition.escapable:
        yield "Players may walk out of it."
    if kind.usual_dc and not definition.stage and definition.pools.isdisjoint(kind.penalised):
        return
    if wait := definition.mends_every(kind.ruleset.turn):
        yield f"Out of it, one failure wears off every {show_duration(wait)}."
    else:
        yield "Failures never wear off by themselves."
    if not definition.pools.isdisjoint(kind.penalised):
        yield "Points lost from attributes return when no failure is left."


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _attached(definition: Definition) -> Message:
    return Message(files={_file_name(definition): to_toml(definition).encode()})


def _file_name(definition: Definition, suffix: str = "") -> str:
    stem = "-".join(re.findall("[a-z0-9]+", definition.name.lower())) or "hazard"
    return f"{stem}{suffix}.toml"
