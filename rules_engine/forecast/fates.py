"""What a forecast watches for. A fate is a sum of these, and none is ever taken back."""

from rules_engine.core import DEAD, DYING, PERMANENT, UNCONSCIOUS, Condition
from rules_engine.core.state import State

DOWN = 1
"""Has been unconscious, or is dead."""
MAIMED = 2
KILLED = 4
SINKING = 8
"""Has been dying."""
FATES = (DOWN, MAIMED, SINKING, KILLED)


def lasting_harm(state: State) -> list[Condition]:
    return [found for found in state.conditions if found.bears(PERMANENT)]


def fate_of(state: State, old_harm: list[Condition]) -> int:
    fate = 0
    for condition in state.conditions:
        if not condition.marks and type(condition).bears is Condition.bears:
            continue
        if condition.bears(UNCONSCIOUS):
            fate |= DOWN | KILLED if condition.bears(DEAD) else DOWN
        if condition.bears(DYING):
            fate |= SINKING
        if condition.bears(PERMANENT) and condition not in old_harm:
            fate |= MAIMED
    return fate
