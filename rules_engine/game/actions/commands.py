"""What a hazard's command means at a table: which rule it starts, and with what options."""

from collections.abc import Mapping
from typing import Any

from rules_engine import catalogue
from rules_engine.core import Hazard
from rules_engine.core.options import DURATION, INTERVAL, MODIFIER, Option, options_of
from rules_engine.errors import Refusal
from rules_engine.game.play import Play
from rules_engine.game.state.table import Table
from rules_engine.names import listing, pick


def mechanic(table: Table, command: str) -> type[Hazard]:
    """The hazard that a command means at this table."""
    ruleset = table.ruleset_for(command)
    for system in ruleset.systems:
        if kind := catalogue.HAZARDS.get((command, system)):
            return kind
    family = catalogue.family(command)
    own = catalogue.commands(ruleset)
    near = [other for other in own if catalogue.family(other) == family] or own
    lenders = (r.name for r in catalogue.RULESETS.values() if command in catalogue.commands(r))
    raise Refusal(
        f"The {ruleset.name} rules have no /{command}. Use {listing((f'/{c}' for c in near), 'or')}"
        f", or borrow it with /table borrow family:{family} rules:{listing(lenders, 'or')}."
    )


def options_for(kind: type[Hazard]) -> dict[str, Option]:
    """A hazard's own options, and then those that all share."""
    timing = (INTERVAL, DURATION) if kind.recurs else (DURATION,)
    shared = (MODIFIER, *timing) if kind.lasting else (MODIFIER,)
    own = options_of(kind)
    return {**own, **{option.name: option for option in shared if option.name not in own}}


def parse_options(table: Table, kind: type[Hazard], typed: Mapping[str, object]) -> dict[str, Any]:
    known = options_for(kind)
    given = {name: str(text) for name, text in typed.items() if text is not None}
    if extra := [f"{name}:" for name in given if name not in known]:
        raise Refusal(
            f"Under the {table.ruleset_for(kind.command).name} rules /{kind.command} has no "
            f"{listing(extra, 'or')} option. Use {listing(known, 'or')}."
        )
    units, turn = table.settings.units, kind.system.turn
    return {known[name].field: known[name].parse(text, units, turn) for name, text in given.items()}


def damage_labels(kind: type[Hazard], typed: Mapping[str, object]) -> dict[str, str]:
    """The damage types and armour divisors in options that have been accepted, by option."""
    known = options_for(kind)
    given = {pick(name, known, "setting"): text for name, text in typed.items() if text}
    return {name: label for name, text in given.items() if (label := known[name].label(str(text)))}


def require_effect(play: Play, hazard: Hazard, given: Mapping[str, Any]) -> None:
    """An option that would silently do nothing is refused."""
    known = options_for(type(hazard))
    for name, reason in hazard.idle_options(play.world):
        if given.get(known[name].field):
            raise Refusal(f"{name}: would do nothing here ({reason}), so leave it out.")
