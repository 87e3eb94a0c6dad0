"""What is true of every table that the commands can build, asked of one that they did not."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import astuple, replace

from rules_engine import catalogue
from rules_engine.core import Rule, Treatment
from rules_engine.core.fields import Scope, Skill, Value, require_between
from rules_engine.core.options import DURATION, MODIFIER, options_of
from rules_engine.core.rule import tick_spec
from rules_engine.core.state import Sheet, State, Timer
from rules_engine.dice import SeededDice
from rules_engine.errors import Refusal
from rules_engine.game import clock
from rules_engine.game.actions import tables
from rules_engine.game.actions.characters import new_name, require_room
from rules_engine.game.actions.crossing import GONE
from rules_engine.game.actions.fields import MAX_SKILLS
from rules_engine.game.actions.treatments import MAX_AMOUNT
from rules_engine.game.archive import backdrops
from rules_engine.game.play import Play
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import MAX_HAZARDS, Character, Phase, Placed, Table
from rules_engine.names import clean
from rules_engine.units import MINUTE, YEAR

MAX_CARRIED = 1000
"""The most conditions, timers or noted traits of one character, or hazard records of a table."""


def check(table: Table) -> None:
    with at("Settings"):
        _settings(table)
    require_room(table, 0)
    _require(len(table.live()) <= MAX_HAZARDS, f"A table runs at most {MAX_HAZARDS} hazards")
    _require(len(table.hazards) <= MAX_CARRIED, f"It has more than {MAX_CARRIED:,} past hazards")
    numbers = [*(found.id for found in table.characters), *(r.number for r in table.hazards)]
    _require(all(number > 0 for number in numbers), "Characters and hazards are numbered from 1")
    _distinct("number", numbers)
    for holds, cause in backdrops.claims(table):
        _require(holds, cause)
    for placed in table.hazards:
        with at(f"Hazard {placed.number}"):
            _hazard(table, placed)
    with at("The party"):
        _state(table, table.party.state)
    seated = replace(table, characters=[])
    for character in table.characters:
        with at(f"Character {character.id}"):
            _character(table, seated, character)
        seated.characters.append(character)
    for hold in table.holds:
        held = table.character(hold.character) if hold.character else table.party
        due = [(t.owner, t.tick) for t in held.state.timers if not t.remaining] if held else []
        _require((hold.owner, hold.tick) in due, "A held tick is not one that is due")
        _require(not hold.hazard_id or table.placed(hold.hazard_id), "A held tick has no hazard")


def _settings(table: Table) -> None:
    settings = table.settings
    _require(settings.rules in catalogue.RULESETS, f'there is no ruleset "{settings.rules}"')
    gm = Actor(table.gms[0], "", table.guild, table.channel)
    play = Play(tables.new_table(table.id, gm, settings.rules, 0), [], SeededDice(0), 0)
    play.actor = gm
    for family, rules in settings.borrowed.items():
        tables.borrow(play, family, rules)
    _require(play.table.settings.borrowed == settings.borrowed, "what is borrowed is misspelt")
    waits = (*astuple(settings.patience), settings.gather)
    _require(all(w is None or w >= MINUTE for w in waits), "each wait is at least 1 minute")
    _values(settings.values, {Scope.SETTING})
    _require(table.now >= 0, "the clock cannot be before its start")
    require_between("speed", table.clock.speed, 1 / YEAR, clock.MAX_SPEED)


def _hazard(table: Table, placed: Placed) -> None:
    hazard = placed.hazard
    _require(placed.phase is not Phase.PICKING, "it never started")
    is_open = placed.number in table.party.state.exposed
    _require(is_open == (placed.phase is Phase.LIVE), "the party is in every live hazard, only")
    MODIFIER.parse(str(hazard.modifier))
    if placed.duration is not None:
        DURATION.parse(f"{placed.duration}s")
    for option in options_of(type(hazard)).values():
        if (value := getattr(hazard, option.key)) and isinstance(value, str):
            option.parse(value)


def _character(table: Table, seated: Table, character: Character) -> None:
    _require(new_name(seated, character.name) == character.name, "the name has stray spaces")
    _sheet(character.sheet)
    _state(table, character.state)


def _sheet(sheet: Sheet) -> None:
    _values(sheet.values, {Scope.SCORE, Scope.TRAIT})
    _require(len(sheet.skills) <= MAX_SKILLS, f"a character has at most {MAX_SKILLS} skills")
    _require(len(sheet.notes) <= MAX_CARRIED, f"there are over {MAX_CARRIED:,} noted traits")
    for name, level in sheet.skills.items():
        Skill(clean(name, "skill's name")).parse(str(level))
    for note in sheet.notes:
        clean(note, "noted trait")


def _values(values: Mapping[str, Value], scopes: Collection[Scope]) -> None:
    for key, value in values.items():
        field = next((r.fields[key] for r in catalogue.DECLARED if key in r.fields), None)
        if field is None or field.scope not in scopes:
            raise Refusal(f'"{key}" is not a field that belongs there')
        read = field.parse(str(value))
        same = read == value and isinstance(read, bool) == isinstance(value, bool)
        _require(same, f"{field.name} cannot be {value!r}")


def _state(table: Table, state: State) -> None:
    carried = max(len(state.conditions), len(state.timers) + len(state.suspended))
    _require(carried <= MAX_CARRIED, f"there are over {MAX_CARRIED:,} conditions or timers")
    _distinct("circumstance", (name for name, _ in state.circumstances))
    _values(dict(state.circumstances), {Scope.CIRCUMSTANCE})
    _distinct("hazard", state.exposed)
    _distinct("condition", (found.key for found in state.conditions))
    _distinct("timer", (f"{t.owner} {t.tick}" for t in state.timers if t.recurring))
    live = {placed.number: placed.hazard for placed in table.running()}
    for number in state.exposed:
        _require(number in live, f"hazard {number} is not a live one")
    for found in state.conditions:
        known = not found.hazard_id or table.placed(found.hazard_id)
        _require(known, f"{found.key} comes from hazard {found.hazard_id}, which is not there")
        require_between(f"The modifier of {found.key}", found.modifier, -1000, 1000)
        if isinstance(found, Treatment):
            helped = found.helper in (0, GONE) or table.character(found.helper)
            _require(helped, f"the helper of {found.key} is not there")
            require_between(f"The amount of {found.key}", found.amount, 1, MAX_AMOUNT)
    rules = (
        *state.conditions,
        *(live[number] for number in state.exposed),
    )
    owners: dict[str, Rule] = catalogue.STANDING | {rule.key: rule for rule in rules}
    for timer in state.timers:
        _timer(timer, owners.get(timer.owner))
    for timer in state.suspended:
        gone = timer.owner[:1] == "#" and timer.owner[1:].isdecimal()
        sound = (gone or timer.owner in owners) and 0 <= timer.remaining <= timer.span
        _require(sound, f'the suspended timer "{timer.tick}" has impossible figures')
    order = [(timer.remaining, timer.priority, timer.order) for timer in state.timers]
    _require(order == sorted(order), "timers must be listed soonest first")


def _timer(timer: Timer, rule: Rule | None) -> None:
    if rule is None:
        raise Refusal(f'a timer belongs to "{timer.owner}", which is not there')
    try:
        spec = tick_spec(type(rule), timer.tick)
    except LookupError:
        raise Refusal(f'"{timer.tick}" is not a tick of {timer.owner}') from None
    sound = timer.priority is spec.priority and 0 <= timer.remaining <= timer.span
    _require(sound, f'the timer "{timer.tick}" of {timer.owner} has impossible figures')


def _distinct(what: str, items: Iterable[object]) -> None:
    for item, count in Counter(items).items():
        _require(count == 1, f"The {what} {item} appears twice")


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise Refusal(cause)


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
