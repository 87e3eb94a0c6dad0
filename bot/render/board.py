"""What the table is waiting for, with the buttons that move it on."""

from collections.abc import Iterable

from bot.render import daily, travel
from bot.render.account import peril
from bot.render.entries import call, goal, title, working
from bot.render.message import Button, Look, Message, Press, Tone, say
from bot.render.text import bold, capital, mentions, plain, small, with_notes
from bot.render.turns import turn_panel, ways
from rules_engine.core import DYING, PERMANENT, By, Condition, Hazard
from rules_engine.core.common import IMMERSED, SHELTER, WARM
from rules_engine.game.play import JOURNEY_STOPS
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.sight.risk import at_worst
from rules_engine.game.state.table import Ask, Character, Hold, Mode, Pace, Reason, Stop, Table
from rules_engine.game.ticking.timeline import max_stretch
from rules_engine.journey.travel import Journey
from rules_engine.names import listing
from rules_engine.units import show_duration

_MAX_TREAT_BUTTONS = 8
_MAX_TITLES = 2
_STOP_TONES = {
    Reason.UNCONSCIOUS: Tone.GRAVE,
    Reason.DYING: Tone.GRAVE,
    Reason.DEAD: Tone.FATAL,
    Reason.STRETCH: Tone.CALM,
    Reason.ARRIVED: Tone.GOOD,
    Reason.OUT_OF_DAYS: Tone.CALM,
}
_WAITS = "The clock waits for the GM."


def reminder(table: Table) -> Message:
    """The name of the rolls that are due, and then each player's target and working."""
    if not table.asks:
        return Message()
    titles = list(dict.fromkeys(ask.terms.title for ask in table.asks))
    heading = capital(listing(map(title, titles))) if len(titles) <= _MAX_TITLES else "Rolls"
    alike: dict[tuple[str, str], list[Ask]] = {}
    onlooker = Onlooker(table, gm=False)
    for ask in sorted(table.asks, key=lambda ask: titles.index(ask.terms.title)):
        alike.setdefault(
            (_target(table, ask, named=len(titles) > 1), _risk(onlooker, ask)), []
        ).append(ask)
    lines = [plain(heading)]
    for (target, risk), asks in alike.items():
        who = dict.fromkeys(_name(table, ask.roller) for ask in asks)
        verb = "roll" if call(asks[0].terms) and not asks[0].terms.pass_or_fail else "need"
        line = f"{listing(who)} {verb}{'s' * (len(who) == 1)}{target}"
        how = _workings(table, asks)
        if is_one_word := how == asks[0].terms.basis:
            line = with_notes(line, how)
        lines += [f"⚠️ {line}. {risk}" if risk else line, *[small(how)] * (not is_one_word)]
    tone = Tone.WARY if any(risk for _, risk in alike) else Tone.CALM
    if table.in_one_post:
        return daily.call(table, lines) + say(tone=tone)
    return Message(lines, pings=table.on_call(), tone=tone) + roll_buttons(table)


def _target(table: Table, ask: Ask, *, named: bool) -> str:
    """What follows `needs`, such as ` **10** for the cold roll`."""
    terms, text = ask.terms, ""
    if terms.pass_or_fail or not call(terms):
        text = f" {bold(goal(terms))}"
    if named:
        text += f" for the {plain(title(terms.title))}"
    return text + (f", for {_name(table, ask.character)}" if ask.roller != ask.character else "")


def _workings(table: Table, asks: list[Ask]) -> str:
    """Once if it is the same for all, and otherwise by name."""
    alike: dict[str, list[str]] = {}
    for ask in asks:
        roller = table.character(ask.roller)
        how = working(ask.terms)
        how = f"rolling at {how}" if call(ask.terms) else how
        alike.setdefault(how, []).append(roller.name if roller else "Someone")
    if len(alike) == 1:
        return plain(next(iter(alike)))
    return plain(" · ".join(f"{', '.join(who)}: {how}" for how, who in alike.items()))


def _risk(onlooker: Onlooker, ask: Ask) -> str:
    if not (fates := at_worst(onlooker, ask)):
        return ""
    return f"A bad roll could {'do lasting harm' if fates == {PERMANENT} else 'be fatal'}."


def still_due(table: Table, player: int) -> Message:
    """What a player owes at this instant, where the reminder may have scrolled out of sight."""
    theirs = (ask for ask in table.asks if ask.player == player)
    return say(*(f"Next: {_lead(ask)}{_needs(table, ask)}" for ask in theirs))


def _lead(ask: Ask) -> str:
    return "" if call(ask.terms) else f"{plain(title(ask.terms.title))}. "


def roll_buttons(table: Table) -> Message:
    if table.in_one_post:
        return daily.call(table, [])
    newest = (max(ask.id for ask in table.asks),)
    buttons = [
        Button("Roll", Press("roll", table.id, newest), Look.MAIN),
        Button("Roll the rest", Press("rest", table.id, newest)),
    ]
    lines = []
    if left := table.advance_left():
        lines.append(small(f"{show_duration(left)} of the advance is still to come."))
        buttons += [
            Button("Roll all mine", Press("mine", table.id, newest)),
            Button("Roll everything", Press("everything", table.id, newest)),
        ]
    return Message(lines, buttons, pings=list(dict.fromkeys(ask.player for ask in table.asks)))


def _needs(table: Table, ask: Ask) -> str:
    patient = f", for {_name(table, ask.character)}" if ask.roller != ask.character else ""
    terms = ask.terms
    name, how = _name(table, ask.roller), plain(working(terms))
    if called := call(terms):
        text = f"{name}: {plain(called)}, {how}{patient}."
    else:
        text = f"{name} needs {goal(terms)} ({how}){patient}."
    risk = _risk(Onlooker(table, gm=False), ask)
    return f"{text} ⚠️ {risk}" if risk else text


def _name(table: Table, number: int) -> str:
    character = table.character(number)
    return bold(character.name) if character else "Someone"


def controls(table: Table, *, gm: bool, body_map: bool = True, news: bool = True) -> Message:
    """Why the clock has stopped, and then Continue or the turn panel.

    Args:
        news: Whether a halt has yet to be announced. That is done once, and calls the GM.
    """
    onlooker, halts = Onlooker(table, gm=gm), table.halts() if gm else table.known_halts()
    waiting = table.asks or table.holds or table.advance_left() or halts != table.halts()
    message = Message()
    on_the_road = [h for h in halts if isinstance(h, Stop) and h.reason in JOURNEY_STOPS]
    only_news = halts == table.halts() and is_only_news(table)
    if halts and news:
        why = _reasons(onlooker, halts)
        if only_news:
            message = say(f"🧭 {' '.join(why)} {mentions(table.gms)}".rstrip())
        elif halts == on_the_road and not table.backdrop(Journey):
            message = say(f"🧭 {' '.join(why)} {_WAITS} {mentions(table.gms)}".rstrip())
        else:
            message = say(*why, f"⏸️ {_WAITS} {mentions(table.gms)}".rstrip())
        message.tone = max(map(_tone, halts))
        message.pings = list(table.gms)
    help_in_secret = _help_in_secret(onlooker) if gm else Message()
    if not waiting and onlooker.in_turns():
        told = {halt.character for halt in halts} if news else set()
        message += turn_panel(table, onlooker, body_map=body_map, told=told)
        if (ways_in := ways(table, inwards=True)) and body_map:
            message += treat_buttons(table, table.characters, gm=gm)  # Help comes first.
        return message + help_in_secret + Message(buttons=ways_in)
    if halts and only_news:
        return message + travel.way_on(table, despite_stops=True)
    if halts:
        go_on = Button("Continue", Press("continue", table.id, (table.prompt_id,)), Look.MAIN)
        message += say(_what_continue_does(table) if news else small(_WAITS))
        message.buttons += [go_on, *_shelter_for(onlooker, halts)]
        message += help_in_secret
        if halts == on_the_road == table.halts():
            message += travel.way_on(table, despite_stops=True)
        message += Message(buttons=travel.change_button(table))
    return message


def is_only_news(table: Table) -> bool:
    """Whether all that has stopped is a journey, on a clock that was not running anyway."""
    waiting = table.asks or table.holds or table.advance_left()
    on_the_road = all(stop.reason in JOURNEY_STOPS for stop in table.stops)
    return on_the_road and not waiting and table.clock.mode is not Mode.RUNNING


def _help_in_secret(onlooker: Onlooker) -> Message:
    """No button starts a secret treatment, and nobody gives one unasked."""
    table = onlooker.table
    causes = [halt.hazard_id for halt in table.halts() if halt.character]
    for character in table.here() if onlooker.secrets else ():
        c = onlooker.look(character)
        causes += [found.hazard_id for found in c.all(Condition) if c.alive and found.bears(DYING)]
    if not (secret := next(filter(table.is_secret, causes), 0)):
        return Message()
    advice = "Nobody knows, so nobody helps. **Reveal** tells the table; /treat works in secret."
    return Message([advice], [Button("Reveal", Press("reveal", table.id, (secret,)))])


def _tone(halt: Stop | Hold) -> Tone:
    return Tone.GRAVE if isinstance(halt, Hold) else _STOP_TONES.get(halt.reason, Tone.WARY)


def _shelter_for(onlooker: Onlooker, halts: list[Stop | Hold]) -> list[Button]:
    """Camp, which is the safe cure for whoever is going down in the weather."""
    table = onlooker.table
    for character in filter(None, (table.character(halt.character) for halt in halts)):
        c = onlooker.look(character)
        in_weather = any(hazard.ambient and hazard.campable for hazard in c.within(Hazard))
        if in_weather and c.alive and c[SHELTER] != WARM and not c.marked(IMMERSED):
            return [Button("Camp", Press("camp", table.id))]
    return []


def _what_continue_does(table: Table) -> str:
    if not (seconds := table.advance_left()):
        return ""
    if table.advance and table.advance.journey:
        return small("Continue goes on with the journey; /travel end stops it here.")
    left = show_duration(seconds)
    return small(f"Continue goes on with the {left} that is left; /time pause calls that off.")


def way_on(table: Table) -> Message:
    """Where the clock moves only by hand, the card's button saves scrolling back to the card."""
    if onward := travel.way_on(table).buttons:
        return Message(buttons=onward)
    onlooker = Onlooker(table, gm=False)
    by_hand = table.settings.pace is Pace.MANUAL and table.clock.mode is Mode.PAUSED
    if not by_hand or table.asks or table.halts() or onlooker.in_turns():
        return Message()
    coming = (u for found in table.present() for u in onlooker.upcoming(onlooker.look(found)))
    return Message(buttons=[skip_button(table)] if any(not u.spec.quiet for u in coming) else [])


def skip_button(table: Table) -> Button:
    return Button("Skip to roll", Press("skip", table.id))


def _reasons(onlooker: Onlooker, halts: list[Stop | Hold]) -> list[str]:
    """A line for each reason, which those who fare alike share."""
    alike: dict[str, list[Stop | Hold]] = {}
    for halt in halts:
        if reason := _why(onlooker, halt, ["Someone"]):
            alike.setdefault(reason, []).append(halt)
    lines = []
    for group in alike.values():
        who = dict.fromkeys(halt.character for halt in group)
        lines.append(_why(onlooker, group[0], [_name(onlooker.table, each) for each in who]))
    return lines


def _why(onlooker: Onlooker, halt: Stop | Hold, names: list[str]) -> str:
    """Empty for someone who has come round since."""
    table = onlooker.table
    name, character = listing(names), table.character(halt.character)
    verb = "is" if len(names) == 1 else "are"
    if isinstance(halt, Hold):
        if halt.deadline:
            return f"{name} {verb} out of time, and {verb} about to die."
        coming = onlooker.upcoming(onlooker.look(character)) if character else ()
        held = (u for u in coming if u.timer.key == (halt.owner, halt.tick))
        what = with_notes("What comes next", *{plain(title(u.title)) for u in held})
        return f"{what} could kill {name} or do lasting harm."
    if halt.reason in JOURNEY_STOPS:
        return travel.why_stopped(table, halt.reason)
    if halt.reason is Reason.STRETCH and table.advance and table.advance.journey:
        return "That is as much of the journey as is played at one go."
    if halt.reason is Reason.STRETCH:
        left = show_duration(table.advance_left()) if table.advance else "more"
        return f"That was {max_stretch(table):,} timers, the most at one go, with {left} to come."
    state = peril(Account(onlooker, character)) if character else ""
    return state and f"{name} {verb} {plain(state.removeprefix('is '))}"


def treat_buttons(
    table: Table,
    patients: Iterable[Character],
    *,
    gm: bool,
    hazard_id: int = 0,
    rulings: bool = True,
) -> Message:
    """A button for each kind of help that these characters could be given, or for one hazard.

    Args:
        rulings: Whether a GM might be among its readers, to press those that only a GM can.
    """
    onlooker = Onlooker(table, gm=False)  # A button never starts a secret treatment.
    offering = Onlooker(table, gm=rulings)
    stopped = {stop.character for stop in table.stops}
    labels = dict.fromkeys(
        treatment.button
        for patient in sorted(patients, key=lambda found: found.id not in stopped)
        if not patient.away
        for treatment in offering.treatments(onlooker.look(patient))
        if hazard_id in (0, treatment.hazard_id)
        if treatment.button and (treatment.by is not By.GM or treatment.button != "Treat" or gm)
    )
    buttons = [Button(label, Press("treat", table.id, (label,))) for label in labels]
    return Message(buttons=buttons[:_MAX_TREAT_BUTTONS])


def needs_resuming(table: Table) -> bool:
    """Whether a clock that should run by itself is paused."""
    return table.clock.mode is Mode.PAUSED and table.settings.pace is not Pace.MANUAL


def resume_button(table: Table) -> Button:
    return Button("Resume", Press("run", table.id), Look.MAIN)
