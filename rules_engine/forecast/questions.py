"""What a GM asks of a forecast: a what-if, or whether a new hazard is likely to drop someone."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_engine.core import Backdrop, Condition, Subject
from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.dice import SeededDice
from rules_engine.errors import Refusal
from rules_engine.game.actions import fields, hazards, supplies, travel, weather
from rules_engine.game.actions.commands import options_for
from rules_engine.game.play import Play
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Character, Placed, Table
from rules_engine.game.ticking import air
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.turns import turn_length
from rules_engine.journey.supplies import NEEDS
from rules_engine.journey.travel import Journey
from rules_engine.journey.way import MAX_DAYS
from rules_engine.journey.weather import Weather
from rules_engine.names import fold, listing
from rules_engine.units import DAY, HOUR, parse_duration

_ROLLS_AHEAD = 16
_WHOLE_WAY = (MAX_DAYS + 2) * DAY
_AIR = ("temperature", "wind")
_PLAN = ("pace", "hours", "caution")

Typed = Mapping[str, str | None]


class Question(NamedTuple):
    characters: list[Character]
    horizon: int | None
    """None for the whole of the journey."""
    what_ifs: dict[str, str]
    farthest: int = 0
    """How far to look if the horizon, which nobody chose, holds no risk."""


def suppose(
    table: Table,
    actor: Actor,
    duration: str | None,
    who: str | None,
    personal: Typed,
    shared: Typed,
) -> Question:
    """Change a copy of a table, as the GM's own commands would.

    Args:
        personal: Fields, for those who are named.
        shared: The air, the supplies and the journey's plan.
    """
    play = Play(table, [], SeededDice(0), 0)
    play.actor = actor
    play.require_gm("see a forecast")
    horizon = None if duration is None else parse_duration(duration, turn_length(table))
    if horizon == 0:
        raise Refusal("Give a time longer than nothing, such as 8h.")
    onlooker = Onlooker(table, gm=True)
    named = [found for found in roster.several(table, who or "all") if onlooker.look(found).alive]
    if not named:
        raise Refusal("Everyone named is dead, so there is nothing to forecast.")
    journey, what_ifs = table.backdrop(Journey), dict[str, str]()
    for name, text in _given(personal).items():
        field = fields.personal_field(table, name)
        if journey and field.key == SHELTER.key:
            travel.change(play, {"camp": str(field.parse(text))})
            what_ifs["camp"] = text
        elif journey and field.key == ACTIVITY.key and not horizon:
            raise Refusal("The journey decides how active they are. Try hours: instead.")
        else:
            for character in named:
                fields.assign(play, character, field, field.parse(text))
            what_ifs[name] = f"{text} for {roster.names(named)}" if who and journey else text
    _suppose_shared(play, _given(shared), horizon or _WHOLE_WAY)
    if what_ifs := what_ifs | _given(shared):
        air.take_back(play.stage)
        play.stage.company.roll_call()
    if horizon or journey:
        return Question(named, horizon, what_ifs)
    return Question(named, _usual_span(table, named), what_ifs, DAY)


def _given(typed: Typed) -> dict[str, str]:
    return {name: text for name, text in typed.items() if text and text.strip()}


def _suppose_shared(play: Play, given: Mapping[str, str], span: int) -> None:
    """The air comes first, since a day's water goes by it."""
    table = play.table
    word, plan = ({name: given[name] for name in part if name in given} for part in (_AIR, _PLAN))
    if word and table.backdrop(Weather):
        weather.set_as_typed(play, word)
        weather.overrule(play, span)
    else:
        for name, text in word.items():
            hazards.change(play, _hazard_with(table, name).number, {name: text})
    if plan and not table.backdrop(Journey):
        options = listing(f"{name}:" for name in plan)
        raise Refusal(f"There is no journey under way, so {options} would change nothing.")
    if plan:
        travel.change(play, plan)
    if stocks := {need: given[need] for need in NEEDS if need in given}:
        supplies.set_stocks(play, stocks)


def _hazard_with(table: Table, option: str) -> Placed:
    """The live hazard that has an option. Weather comes before water."""
    having = [r for r in table.live() if fold(option) in options_for(type(r.hazard))]
    if not having:
        raise Refusal(f"No running hazard has a {option} to change.")
    return max(having, key=lambda placed: placed.hazard.ambient)


def at_risk(table: Table, placed: Placed) -> tuple[list[Character], int]:
    """The player characters whom a new hazard could drop, and how far ahead to look."""
    onlooker = Onlooker(table, gm=True)
    exposed = [found for found in table.touched_by(placed) if found.player and not found.away]
    standing = [found for found in exposed if onlooker.look(found).able]
    return standing, _span(placed, standing)


def _usual_span(table: Table, characters: list[Character]) -> int:
    """Far enough ahead for the slowest of what is running."""
    spans = (DAY if p.of_the_weather else _span(p, characters) for p in table.running())
    return max(spans, default=DAY)


def _span(placed: Placed, characters: list[Character]) -> int:
    if not placed.hazard.lasting or isinstance(placed.hazard, Backdrop):
        return DAY
    if placed.duration:
        return placed.duration
    key, states = placed.hazard.key, [character.state for character in characters]
    timers = [timer for state in states for timer in state.timers if timer.span]
    if rhythms := [timer.span for timer in timers if timer.owner == key and timer.recurring]:
        return _ROLLS_AHEAD * min(rhythms)
    # Its harm has yet to start, or comes by way of an affliction.
    caused = {c.key for state in states for c in state.conditions if c.hazard_id == placed.number}
    waits = [timer.span for timer in timers if timer.owner in {key, *caused}]
    return min(max(_ROLLS_AHEAD * max(waits, default=DAY), HOUR), DAY)


def without(table: Table, placed: Placed) -> Table:
    """A copy of a table in which nobody is in a hazard, or carries anything that it caused."""
    stage = Stage(table.scratch(), SeededDice(0))

    def spare(c: Subject) -> None:
        c.leave(placed.hazard)
        for found in c.all(Condition):
            if found.hazard_id == placed.number:
                c.drop(found)

    for character in stage.table.touched_by(placed):
        stage.apply(character, spare)
    return stage.table
