"""A character's account in words, which every message shares. All of it is plain text."""

from collections.abc import Iterable

from bot.render.text import about, capital, effects, with_notes
from bot.render.working import title
from rules_engine.core import Subject
from rules_engine.core.common import ACTIVITY, SHELTER, WARM
from rules_engine.core.events import Gravity
from rules_engine.game.sight.account import Account, Affliction
from rules_engine.game.sight.onlooker import Upcoming
from rules_engine.units import DAY

_ACTIVITIES = {"normal": "up and about", "heavy": "working hard"}
_STATES = {Gravity.UNCONSCIOUS: "unconscious", Gravity.DYING: "dying", Gravity.DEAD: "dead"}


def described(found: Affliction) -> str:
    """Such as `cardiac arrest (4 min left, needs resuscitation)`."""
    left = "" if found.time_left is None else f"{about(found.time_left)} left"
    return with_notes(found.label, found.detail, left, found.needs and f"needs {found.needs}")


def sheltered(shelter: str) -> str:
    return {SHELTER.default: "in the open", WARM: "in warm shelter"}.get(shelter, f"in a {shelter}")


def doing(c: Subject) -> str:
    """Such as `resting in a tent`."""
    down = "helpless" if c.conscious else "lying"
    activity = _ACTIVITIES.get(c[ACTIVITY], c[ACTIVITY]) if c.able else down
    return f"{activity} {sheltered(c[SHELTER])}"


def penalties(account: Account) -> str:
    listed = "; ".join(effects(account.penalties))
    return listed and f"Penalties: {listed}"


def needs(afflictions: Iterable[Affliction], *, named: bool) -> list[str]:
    """Each to follow `needs`."""
    wanting: dict[str, list[str]] = {}
    for found in afflictions:
        if found.needs:
            wanting.setdefault(found.needs, []).append(_in_short(found))
    return [
        with_notes(what, *(name for name in dict.fromkeys(names) if named and name not in what))
        for what, names in wanting.items()
    ]


def _in_short(found: Affliction) -> str:
    return found.name if found.name and found.name in found.label else found.label


def threats(coming: Iterable[Upcoming]) -> list[str]:
    waits = ((u.title, u.timer.remaining) for u in coming)
    return [f"{title(what)} in {about(wait)}" for what, wait in waits if wait]


def outlook(account: Account, afflictions: Iterable[Affliction], *, named: bool) -> list[str]:
    """Sentences on what some of their afflictions need, and on what threatens them.

    For someone who is dying, what is days off can wait.
    """
    dying = account.worst and account.worst.gravity >= Gravity.DYING
    near = (u for u in account.threats if not dying or u.timer.remaining < DAY)
    wants = (f"Needs {what}" for what in needs(afflictions, named=named))
    return [*wants, *map(capital, threats(near))]


def peril(account: Account) -> str:
    """To follow the name of someone who is down: what of, how long they have and what they need."""
    if (worst := account.worst) is None:
        return ""
    state, what = _STATES[worst.gravity], described(worst)
    lead = f"is {what}" if state in worst.label else f"is {state}: {what}"
    # What someone who is dying needs is said alone, so that it cannot be missed.
    others = [found for found in account.afflictions if found.needs != worst.needs]
    if worst.gravity >= Gravity.DYING:
        others = [found for found in others if found.gravity >= Gravity.DYING]
    more = outlook(account, others, named=True) if others or worst.time_left is None else []
    return " ".join(f"{sentence}." for sentence in (lead, *more))
