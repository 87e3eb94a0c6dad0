"""The GM's last word on a character: any pool, score or affliction, with no rolls."""

from dataclasses import dataclass

from rules_engine.core import UNCONSCIOUS, Condition, Dead, Field, Pool, Subject, Switch, die
from rules_engine.core.condition import OutCold
from rules_engine.core.fields import Whole, require_between
from rules_engine.core.system import Scope
from rules_engine.core.ticks import owner
from rules_engine.errors import Refusal
from rules_engine.game.actions import fields
from rules_engine.game.clock import turn_length
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character, Table
from rules_engine.names import fold, pick
from rules_engine.units import parse_duration, parse_whole, show_duration

MAX_STEP = 100_000
ALIVE = Switch("alive", "No to declare them dead; yes to bring them back")
CONSCIOUS = Switch("conscious", "No to knock them out until you say otherwise")
_ENDINGS = frozenset({"end", "ended", "over", "remove", "removed", "cure", "cured", "no", "0"})

Target = Pool | Field[int] | Switch | Condition


@dataclass(frozen=True)
class Request:
    value: str | None
    change: int | None

    def number(self, name: str, current: float) -> int:
        """What is asked for, as a whole new value."""
        if (self.value is None) == (self.change is None):
            raise Refusal(f"Give {name} either a new value: or a change:, such as -3.")
        wanted = parse_whole(self.value) if self.value else round(current) + (self.change or 0)
        require_between(name, wanted, -MAX_STEP, MAX_STEP)
        return wanted

    def step(self, c: Subject, pool: Pool) -> int:
        return self.number(pool.name, pool.current(c)) - round(pool.current(c))


def targets(table: Table, character: Character) -> dict[str, Target]:
    """All that can be adjusted on a character, by name. A pool hides the score of its maximum."""
    onlooker = Onlooker(table, gm=True)
    c = onlooker.look(character)
    found: dict[str, Target] = {pool.name: pool for pool in onlooker.pools(c)}
    for affliction in onlooker.afflictions(c):
        if not isinstance(affliction, Dead):
            found.setdefault(affliction.label(c), affliction)
    found |= {ALIVE.name: ALIVE, CONSCIOUS.name: CONSCIOUS}
    for field in fields.declared(table, {Scope.SCORE}):
        found.setdefault(f"maximum {field.name}" if field.name in found else field.name, field)
    return found


def adjust(
    play: Play, who: str, name: str, value: str | None = None, change: int | None = None
) -> list[Character]:
    play.require_gm("adjust a character")
    characters = roster.several(play.table, who)
    request, jobs = Request(value, change), []
    for character in characters:
        offered = targets(play.table, character)
        target = offered[_name(name, offered)]
        jobs.append((character, target, _secret(play.table, character, target, request)))
    secret = max((source for _, _, source in jobs), default=0)
    if secret or not all(character.player for character in characters):
        play.reply = Reply.PRIVATE
    play.did(f"adjusted {roster.names(characters)}", secret)
    for character, target, source in jobs:
        _adjust(play, character, target, request, source)
    return characters


def _name(text: str, offered: dict[str, Target]) -> str:
    """An affliction also answers to its short name, as `frostbite` does for any grade of it."""
    short = [
        n for n, t in offered.items() if isinstance(t, Condition) and t.affliction == fold(text)
    ]
    return short[0] if len(short) == 1 else pick(text, offered, "score or affliction")


def _secret(table: Table, character: Character, target: Target, request: Request) -> int:
    """The secret hazard that an adjustment touches, or 0."""
    c = Onlooker(table, gm=True).look(character)
    secrets = [found.source for found in c.conditions.values() if found.source in c.world.secrets]
    if isinstance(target, Pool) and secrets:
        # Harm that the GM deals is plain to see. Relief may be undoing a secret.
        return secrets[0] if (request.step(c, target) < 0) == target.rising else 0
    return target.source if isinstance(target, Condition) and target.source in secrets else 0


def _adjust(
    play: Play, character: Character, target: Target, request: Request, source: int
) -> None:
    match target:
        case Pool():
            play.apply(character, lambda c: target.adjust(c, request.step(c, target)), source)
        case Condition():
            turn = turn_length(play.table)
            play.apply(character, lambda c: _affliction(c, target, request, turn), source)
        case Switch():
            wanted = target.parse(request.value or "")
            change = _life if target is ALIVE else _waking
            play.apply(character, lambda c: change(c, wanted))
        case _:
            _score(play, character, target, request)


def _score(play: Play, character: Character, field: Field[int], request: Request) -> None:
    c = Onlooker(play.table, gm=True).look(character)
    if request.change is not None and isinstance(field, Whole) and c[field] < field.low:
        raise Refusal(f"{field.name} follows another score until it is set. Give it a value:.")
    before, wanted = c[field], field.parse(str(request.number(field.name, c[field])))
    fields.assign(play, character, field, wanted)
    was = f"{before} → " if before >= 0 else ""
    play.apply(character, lambda c: c.tell("", f"{field.name} changed", f"{was}{wanted}"))


def _affliction(c: Subject, affliction: Condition, request: Request, turn: int) -> None:
    """End it, or with a time, make its next timer come due after that long."""
    label = affliction.label(c)
    if request.change is not None:
        raise Refusal(f"{label} has no number to change. Leave value: out to end it.")
    if request.value is None or fold(request.value) in _ENDINGS:
        c.drop(affliction)
        return None if affliction.announced else c.tell("", f"cleared: {label}")
    delay = parse_duration(request.value, turn)
    timer = next((timer for timer in c.timers if owner(c, timer).key == affliction.key), None)
    if timer is None:
        raise Refusal(f"{label} has no timer running. Leave value: out to end it.")
    c.postpone(timer, delay)
    return c.tell("", f"{label} rescheduled", f"next in {show_duration(delay)}")


def _life(c: Subject, alive: bool) -> None:
    if alive:
        c.drop(c.find(Dead))
    else:
        die(c, "the GM's word")


def _waking(c: Subject, conscious: bool) -> None:
    if not c.alive:
        raise Refusal("They are dead. Set alive to yes first.")
    if not conscious:
        c.put(OutCold())
    for condition in c.all(Condition) if conscious else ():
        if condition.bears(UNCONSCIOUS):
            c.drop(condition)
