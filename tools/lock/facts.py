"""The lines of a lock, and which changes to them leave saved data readable."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

REQUIRED = "required"
"""What stands for the default of a field that has none."""


class Fact(NamedTuple):
    """Such as `Frostbite.tended`, `type`, `bool`. Each alternative of a type is a fact."""

    place: str
    aspect: str
    value: str

    def __str__(self) -> str:
        return "\t".join(self)


def read(path: Path) -> set[Fact]:
    return {Fact(*line.split("\t")) for line in path.read_text(encoding="utf-8").splitlines()}


def write(path: Path, facts: Iterable[Fact]) -> None:
    path.write_text("".join(f"{fact}\n" for fact in sorted(facts)), "utf-8", newline="\n")


def breaches(locked: Collection[Fact], today: Collection[Fact]) -> list[str]:
    """Every difference that is not an addition."""
    values = defaultdict(list)
    for fact in sorted(today):
        values[fact.place, fact.aspect].append(fact.value)
    found = []
    for fact in sorted(locked):
        now = values[fact.place, fact.aspect]
        if not any(_keeps(fact, value) for value in now):
            fate = f"is now {now[0]}" if len(now) == 1 else "has gone"
            found.append(f"{fact.place}: {fact.aspect} {fact.value} {fate}")
    places = {fact.place for fact in locked}
    for place, aspect, value in sorted(today):
        is_new = place not in places and place.rpartition(".")[0] in places
        if is_new and (aspect, value) == ("default", REQUIRED):
            found.append(f"{place}: a new field needs a default, as saved data lacks it")
    return found


def _keeps(fact: Fact, value: str) -> bool:
    """Whether what was saved under a fact means the same under this value of it."""
    if value == fact.value or (fact.aspect, fact.value) == ("default", REQUIRED):
        return True
    if fact.aspect != "type":
        return False
    (kind, limits), (old_kind, old_limits) = parse_type(value), parse_type(fact.value)
    return kind == old_kind and all(
        name in old_limits and _is_no_tighter(name, limit, old_limits[name])
        for name, limit in limits.items()
    )


def parse_type(text: str) -> tuple[str, dict[str, str]]:
    """The kind and the limits in a type such as `int ge=0 le=100`."""
    kind, *limits = text.split(" ")
    return kind, dict(limit.partition("=")[::2] for limit in limits)


def _is_no_tighter(name: str, limit: str, old: str) -> bool:
    if name in ("ge", "gt", "min_length"):
        return float(limit) <= float(old)
    if name in ("le", "lt", "max_length"):
        return float(limit) >= float(old)
    return limit == old
