"""Every ruleset, hazard, condition and way of rolling, found by importing the rule modules.

Nothing is listed by hand, so a new ruleset is a folder under `rulesets`, and needs no entry here.
Importing this module checks that the names which the database relies on are unique.
"""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar, Union

from rules_engine import rulesets
from rules_engine.core import Backdrop, Condition, Hazard, RollStyle, Rule, Ruleset, state
from rules_engine.house.hazard import HouseHazard
from rules_engine.journey.supplies import Provisions
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from rules_engine.secrecy import veils

R = TypeVar("R", bound=Rule)
T = TypeVar("T")

_MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(rulesets.__path__, f"{rulesets.__name__}.")
]


def _instances(kind: type[T]) -> Iterator[T]:
    return (each for module in _MODULES for each in vars(module).values() if isinstance(each, kind))


def _kinds(base: type[R]) -> Iterator[type[R]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)


def _unique(what: str, named: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for name, item in named:
        if found.setdefault(name, item) != item:
            raise TypeError(f"two {what} are called {name}")
    return found


_unique("rules", ((kind.tag, kind) for kind in _kinds(Rule)))
_RANKED = sorted(_instances(Ruleset), key=lambda ruleset: (ruleset.rank, ruleset.name))

DECLARED: tuple[Ruleset, ...] = tuple(_unique("rulesets", ((r.name, r) for r in _RANKED)).values())
RULESETS: Mapping[str, Ruleset] = {r.name: r for r in DECLARED if r.playable}
"""Those that a table can play."""
STYLES: Mapping[str, RollStyle] = _unique("styles", ((s.key, s) for s in _instances(RollStyle)))
STANDING = {rule.key: rule for ruleset in DECLARED for rule in ruleset.standing}
CONDITIONS: tuple[type[Condition], ...] = tuple(_kinds(Condition))
HAZARDS: Mapping[tuple[str, Ruleset], type[Hazard]] = _unique(
    "hazards",
    (
        ((kind.command, kind.ruleset), kind)
        for kind in _kinds(Hazard)
        if vars(kind).keys() & {"command", "ruleset"}
        and hasattr(kind, "command")
        and not issubclass(kind, HouseHazard | Backdrop)
    ),
)
_HOUSE = {kind.ruleset: kind for kind in _kinds(HouseHazard)}

# msgspec decodes a subclass only through a union, which cannot be written until all are known.
HAZARD_UNION: Any = Union[(*HAZARDS.values(), *_HOUSE.values(), Weather, Provisions, Journey)]
vars(state)["AnyCondition"] = vars(veils)["AnyCondition"] = Union[CONDITIONS]  # noqa: UP007


@cache
def blend(own: str, *borrowed: str) -> Ruleset:
    """All the rules of a table as one ruleset. Where they differ, its own come first."""
    first, *others = (RULESETS[name] for name in dict.fromkeys((own, *borrowed)))
    return Ruleset(own, first.title, (first, *others)) if others else first


def family(command: str) -> str:
    return command.partition(" ")[0]


def families() -> list[str]:
    return sorted({family(command) for command, _ in HAZARDS})


def commands(ruleset: Ruleset) -> list[str]:
    return sorted({command for command, owner in HAZARDS if owner in ruleset.lineage})


def hazards_for(command: str, among: Iterable[Ruleset] = DECLARED) -> list[type[Hazard]]:
    """The hazards that answer to one command, in the order of their rulesets."""
    return [HAZARDS[command, ruleset] for ruleset in among if (command, ruleset) in HAZARDS]


def house_hazard(ruleset: Ruleset) -> type[HouseHazard]:
    """How a ruleset runs house-made hazards."""
    own = (_HOUSE[each] for each in ruleset.lineage if each in _HOUSE)
    return next(own, None) or next(kind for kind in _HOUSE.values() if kind.serves_any)
