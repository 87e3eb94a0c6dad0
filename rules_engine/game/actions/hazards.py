"""Starting, changing and ending hazards, and moving characters in and out of them."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules_engine.core import Hazard
from rules_engine.core.events import Told
from rules_engine.errors import Refusal
from rules_engine.game import gathering
from rules_engine.game.actions import weather
from rules_engine.game.actions.characters import seat_newcomer
from rules_engine.game.actions.commands import mechanic, options_for, parse_options, require_effect
from rules_engine.game.actions.control import controlled
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming, roster
from rules_engine.game.state.table import MAX_HAZARDS, Character, Phase, Placed
from rules_engine.journey.weather import Weather
from rules_engine.names import listing, only, pick


def start(
    play: Play,
    command: str,
    typed: Mapping[str, object],
    who: str | None = None,
    *,
    secret: bool = False,
) -> Placed:
    """Start the hazard that a slash command names, or have the running weather do its job."""
    play.require_gm("start a hazard")
    if command in weather.COMMANDS and who is None and not secret and play.table.backdrop(Weather):
        return weather.stand_in(play, command, typed)
    kind = mechanic(play.table, command)
    values = parse_options(play.table, kind, typed)
    for option in options_for(kind).values():
        if option.required and option.key not in values:
            raise Refusal(f"At this table /{command} needs {option.name}: too. {option.help}.")
    duration = values.pop("duration", None)
    hazard = kind.build(values)
    require_effect(play, hazard, {**values, "duration": duration})
    return launch(play, hazard, who, secret=secret, duration=duration)


def launch(
    play: Play, hazard: Hazard, who: str | None, *, secret: bool, duration: int | None = None
) -> Placed:
    """Put a hazard on the table. Naming the weather again changes it; it does not stack."""
    table = play.table
    hazard.vet(play.stage.world)
    play.actor.require_posts("start the hazard")
    everyone = hazard.ambient and who is None
    if secret:
        play.reply = Reply.PRIVATE
    for placed in table.live() if everyone else ():
        if placed.secret != secret or not hazard.displaces(placed.hazard):
            continue
        if hazard.is_opposite_of(placed.hazard):
            play.stage.close(placed)
        elif placed.everyone:
            _revise(play, placed, replace(hazard, hazard_id=placed.number), duration)
            return placed
    table.hazards = [placed for placed in table.hazards if placed.phase is not Phase.PICKING]
    if len(table.live()) >= MAX_HAZARDS:
        raise Refusal(f"A table runs at most {MAX_HAZARDS} hazards. End one with /hazard end.")
    hazard = replace(hazard, hazard_id=table.new_id())
    placed = Placed(hazard, play.actor.channel, Phase.PICKING, secret, everyone, duration)
    table.hazards.append(placed)
    if everyone or (hazard.lasting and who is None and not table.characters):
        _put_in(play, placed, table.characters)
    elif who is not None or not table.characters:
        _put_in(play, placed, roster.several(table, who or "all"))
    else:
        play.reply = Reply.PRIVATE
    return placed


def choose_victims(play: Play, number: int, choices: list[str]) -> Placed:
    """Finish starting a hazard from its picker, whose choices are groups or character ids."""
    play.require_gm("start a hazard")
    table = play.table
    placed = table.placed(number)
    if placed is None or placed.phase is not Phase.PICKING:
        raise Refusal("That menu has been used or replaced. Give the command again.")
    chosen: dict[int, Character] = {}
    for choice in choices:
        found = (
            [table.character(int(choice))] if choice.isdecimal() else roster.several(table, choice)
        )
        chosen.update({character.id: character for character in found if character})
    _put_in(play, placed, list(chosen.values()))
    return placed


def _put_in(play: Play, placed: Placed, characters: list[Character]) -> None:
    naming.give_name(play.table, placed, play.stage.world)
    _did(play, "started", placed)
    _enter(play, placed, characters)


def _enter(play: Play, placed: Placed, characters: list[Character]) -> None:
    table, hazard = play.table, placed.hazard
    play.stage.enter(placed, characters)
    play.timeline.inflicted = True
    if hazard.ambient and not hazard.by_turns:
        return
    owing = {ask.character for ask in table.asks}
    for character in (found for found in characters if found.id in owing):
        play.stage.apply(character, lambda c: c.put_first(hazard.begin), placed.number)
    if placed.secret or not characters:
        return
    is_by_hand = table.advance_left() and not table.in_daily_advance
    if any(character.player for character in characters):
        gathering.interrupt(table)
    if is_by_hand:
        play.call_off_advance()


def _did(play: Play, verb: str, placed: Placed) -> None:
    if placed.secret:
        play.reply = Reply.PRIVATE
    name = naming.called(placed, play.stage.world)
    play.did(f"{verb} {name}", placed.number * placed.secret)


def change(play: Play, which: str | int | None, typed: Mapping[str, object]) -> Placed:
    """Change some of a live hazard's options, without restarting its timers."""
    play.require_gm("change a hazard")
    placed = roster.hazard(play.table, which, gm=True)
    kind = type(placed.hazard)
    named = {
        pick(name, options_for(kind), "setting"): text
        for name, text in typed.items()
        if text is not None
    }
    if not named:
        raise Refusal(f"Say what to change: {listing(options_for(kind), 'or')}.")
    values = parse_options(play.table, kind, named)
    duration = values.pop("duration", None)
    amended = placed.hazard.amended(values)
    amended.vet(play.stage.world)
    require_effect(play, amended, {**values, "duration": duration})
    _revise(play, placed, amended, duration)
    return placed


def _revise(play: Play, placed: Placed, hazard: Hazard, duration: int | None) -> None:
    _did(play, "changed", placed)
    play.stage.revise(placed, hazard)
    if duration:
        placed.duration = duration
        play.stage.apply(play.table.party, lambda party: party.after(duration, hazard.expire))


def end(play: Play, which: str | int | None) -> list[Placed]:
    play.require_gm("end a hazard")
    table = play.table
    everything = which == "all" and table.live()
    ending = table.live() if everything else [roster.hazard(table, which, gm=True)]
    if everything:
        secret = ending[0].number * all(placed.secret for placed in ending)
        if secret:
            play.reply = Reply.PRIVATE
        play.did("ended every hazard", secret)
    else:
        _did(play, "ended", ending[0])
    play.stage.end(*ending)
    play.shows_npc_harm = True
    return ending


def move(
    play: Play, which: str | int | None, who: str | None, *, inside: bool
) -> tuple[Placed, list[Character]]:
    """Take characters into or out of a hazard. Players may move their own."""
    table = play.table
    placed = roster.hazard(table, which, gm=play.is_gm)
    named = controlled(play, who)
    moving = [c for c in named if (placed.number in c.state.exposed) != inside]
    names = roster.names(moving or named)
    if not moving:
        state = "already in" if inside else "not in"
        name = naming.called(placed, play.stage.world)
        raise Refusal(f"{names}: {state} the {name}.")
    if not inside and not play.is_gm and not placed.hazard.escapable:
        raise Refusal("Getting out of that takes a roll, a rescue or the GM's word.")
    for character in () if inside or play.is_gm else moving:
        if not Onlooker(table, gm=False).look(character).able:
            raise Refusal(f"{character.name} is in no state to get out. A friend can press Rescue.")
        owed = (character.id, placed.number) in {(a.character, a.hazard_id) for a in table.asks}
        if owed and not placed.hazard.lasting:
            raise Refusal(f"That has struck {character.name} already. Make the roll.")
    _did(play, f"moved {names} {'into' if inside else 'out of'}", placed)
    if inside:
        _enter(play, placed, moving)
    else:
        play.stage.leave(placed, moving)
    return placed, moving


def join(play: Play, number: int) -> tuple[Placed, list[Character]]:
    """The Join button: step in, making a character first if need be."""
    table = play.table
    placed = roster.hazard(table, number, gm=False)
    if roster.played_by(table, play.actor.user):
        return move(play, number, None, inside=True)
    character = seat_newcomer(play)
    _enter(play, placed, [character])
    play.did(f"added {character.name}")
    return placed, [character]


def reveal(play: Play, which: str | int | None) -> Placed:
    play.require_gm("reveal a hazard")
    table = play.table
    known = roster.hazard_names(table, gm=True, spent_secrets=True)
    secrets = {name: placed for name, placed in known.items() if placed.secret}
    if isinstance(which, int):
        secrets, which = {name: p for name, p in secrets.items() if p.number == which}, None
    if not secrets:
        raise Refusal("There is no secret hazard to reveal.")
    placed = secrets[pick(which, secrets, "secret hazard") if which else only(secrets, "hazard")]
    placed.secret = False
    naming.give_name(table, placed, play.stage.world)
    table.revealed.add(placed.number)
    if any(halt.hazard_id == placed.number for halt in table.halts()):
        table.prompt_id = table.new_id()
    play.stage.refresh()
    _did(play, "revealed", placed)
    if play.reply is not Reply.PUBLIC:
        play.stage.note(
            table.party, (Told("", "revealed, and /log has all that it did"),), placed.number
        )
    return placed
