"""Setting a table up: its rules, pace and GMs."""

from msgspec.structs import astuple, replace

from rules_engine import catalogue
from rules_engine.core import Ruleset
from rules_engine.core.calendar import Calendar
from rules_engine.core.fields import Scope
from rules_engine.errors import Refusal
from rules_engine.game.actions.fields import find_field, with_value
from rules_engine.game.mail import outbox
from rules_engine.game.play import Play
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import PATIENCE, Clock, Mode, Pace, Patience, Settings, Table
from rules_engine.game.ticking import air
from rules_engine.names import fold, listing, pick
from rules_engine.units import HOUR, MINUTE, Units, parse_duration

_NEVER = frozenset({"never", "none", "off", "no", "0"})


def new_table(number: int, actor: Actor, rules: str, wall: float) -> Table:
    settings = Settings(pick(rules, catalogue.RULESETS, "ruleset"))
    clock = Clock(Mode.RUNNING, anchor=wall, active=wall, gathered=wall)
    table = Table(number, actor.guild, actor.channel, [actor.user], settings, clock=clock)
    table.calendar = Calendar(8 * HOUR)
    return table


def configure(
    play: Play,
    *,
    pace: str | None = None,
    rolls: str | None = None,
    units: str | None = None,
    waits: dict[str, str | None] | None = None,
    values: dict[str, str | None] | None = None,
) -> None:
    """Change whichever settings are given. `waits` are `gather` and those of `Patience`."""
    play.require_gm("change its settings")
    table = play.table
    settings = table.settings
    if pace is not None:
        _set_pace(play, pick(pace, Pace, "pace"))
    if rolls is not None:
        settings.auto_rolls = _is_auto(rolls)
    if units is not None:
        settings.units = pick(units, Units, "system of units")
    for name, text in (waits or {}).items():
        if text is not None and name == "gather":
            _set_gather(play, _wait(name, text))
        elif text is not None:
            settings.patience = replace(settings.patience, **{name: _wait(name, text)})
    for name, text in (values or {}).items():
        if text is not None:
            field = find_field(table, name, {Scope.SETTING})
            settings.values = with_value(settings.values, field, field.parse(text))
    play.stage.refresh()
    play.did("changed the table's settings")


def _set_pace(play: Play, pace: Pace) -> None:
    """A wait that the GM has chosen stays, and so does a pause."""
    settings, clock = play.table.settings, play.table.clock
    old, settings.pace = settings.pace, pace
    if pace is old:
        return
    waits = zip(*map(astuple, (settings.patience, PATIENCE[old], PATIENCE[pace])), strict=True)
    settings.patience = Patience(*(new if own == usual else own for own, usual, new in waits))
    clock.gathered, clock.behind = play.wall, 0
    if Pace.MANUAL in (old, pace):
        clock.mode = Mode.PAUSED if pace is Pace.MANUAL else Mode.RUNNING


def _set_gather(play: Play, seconds: int | None) -> None:
    settings = play.table.settings
    if settings.pace is not Pace.POST:
        raise Refusal("gather: is for play-by-post. Add pace:post, or leave it out.")
    settings.gather, play.table.clock.gathered = seconds, play.wall


def choose_rolls(play: Play, rolls: str) -> bool:
    """A player's own choice of whether to be asked. Returns whether they are rolled for."""
    auto = _is_auto(rolls)
    (play.table.auto.add if auto else play.table.auto.discard)(play.actor.user)
    play.did("changed how a player's rolls are made")
    return auto


def _is_auto(rolls: str) -> bool:
    return pick(rolls, ("ask", "auto"), "way of rolling") == "auto"


def _wait(name: str, text: str) -> int | None:
    if fold(text) in _NEVER:
        return None
    if (seconds := parse_duration(text)) < MINUTE:
        raise Refusal(f"{name} must be at least 1 minute, or never.")
    return seconds


def borrow(play: Play, family: str, rules: str) -> tuple[str, Ruleset]:
    """Run one family of hazards under another ruleset, or again under the table's own."""
    play.require_gm("borrow rules")
    table = play.table
    family = pick(family.lstrip("/"), catalogue.families(), "family of hazards")
    ruleset = catalogue.RULESETS[pick(rules, catalogue.RULESETS, "ruleset")]
    offering = [
        other.name
        for other in catalogue.RULESETS.values()
        if family in map(catalogue.family, catalogue.commands(other))
    ]
    is_own = ruleset.name == table.settings.rules
    if ruleset.name not in offering and not (is_own and family in table.settings.borrowed):
        raise Refusal(f"{ruleset.name} has no {family} rules. {listing(offering)} have.")
    if is_own:
        table.settings.borrowed.pop(family, None)
    else:
        table.settings.borrowed[family] = ruleset.name
    if any(map(ruleset.is_other_edition_of, table.rulesets())):
        game = ruleset.short_title
        raise Refusal(f"A table plays one edition of {game}, so it cannot borrow {ruleset.name}.")
    play.stage.refresh()
    air.attach(play.stage)
    play.did(f"set {family} to use {ruleset.name}")
    return family, ruleset


def name_gm(play: Play, user: int, *, remove: bool) -> bool:
    """Add or remove a GM. Returns whether it was done by right of Manage Server."""
    table = play.table
    takeover = not play.is_gm
    if not play.actor.manager:
        play.require_gm("name its GMs (or someone with Manage Server)")
    if remove and table.gms == [user]:
        raise Refusal("A table needs a GM. Name another first.")
    if remove != (user in table.gms):
        raise Refusal("They are not a GM here." if remove else "They are already a GM here.")
    table.gms = [gm for gm in table.gms if gm != user] if remove else [*table.gms, user]
    table.no_dms.discard(user)
    if not remove and user != play.actor.user:
        table.no_dms.add(user)
    play.mail[:] = [post for post in play.mail if not post.gm or post.gm in table.gms]
    play.log("changed the table's GMs")
    return takeover


def allow_letters(play: Play, allow: bool) -> None:
    """A GM's own choice of whether to get direct messages."""
    if not play.is_gm:
        raise Refusal("Only this table's GMs are sent its secrets, so there is nothing to choose.")
    (play.table.no_dms.discard if allow else play.table.no_dms.add)(play.actor.user)
    outbox.set_parked(play.mail, play.actor.user, parked=not allow)
