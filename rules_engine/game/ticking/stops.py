"""The turns for the worse that stop the clock, when they befall a player's character."""

from collections.abc import Callable

from rules_engine.core import DEAD, DYING, PERMANENT, UNCONSCIOUS, Condition, Subject
from rules_engine.core.state import State
from rules_engine.game.state.table import Bearer, Reason

Fate = Callable[[Bearer, State], bool]


def may_be_fateful(c: Subject) -> bool:
    """Whether a run has put anything that the tests below could object to. Few have."""
    for found in c.stored:
        if (
            found.bears(UNCONSCIOUS)
            or found.bears(DYING)
            or found.bears(DEAD)
            or found.bears(PERMANENT)
        ):
            return True
    return False


def collapse(character: Bearer, after: State) -> tuple[Reason, Condition] | None:
    """The worst that a new state brings, with its cause. Each new way of dying counts."""
    before, changed = character.state.conditions, _changed(character, after)
    for mark in (DEAD, DYING, UNCONSCIOUS) if changed else ():
        already = {found.key for found in before if found.bears(mark)}
        if already and mark == UNCONSCIOUS:
            break
        for found in changed:
            if found.bears(mark) and found.key not in already:
                return Reason(mark), found
    return None


def is_grave(character: Bearer, after: State) -> bool:
    """Whether a new state kills them or harms them for good."""
    return any(found.bears(DEAD) or found.bears(PERMANENT) for found in _changed(character, after))


def is_sudden_death(character: Bearer, after: State) -> bool:
    """Whether a new state kills someone who was not known to be dying."""
    dies = any(found.bears(DEAD) for found in _changed(character, after))
    return dies and not any(found.bears(DYING) for found in character.state.conditions)


def _changed(character: Bearer, after: State) -> list[Condition]:
    before = character.state.conditions
    if not character.player or after.conditions == before:
        return []
    unchanged = set(map(id, before))
    return [found for found in after.conditions if id(found) not in unchanged]
