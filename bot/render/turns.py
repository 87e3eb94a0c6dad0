"""The panel that moves play on by turns."""

from bot.render import body
from bot.render.account import described
from bot.render.message import Button, Look, Message, Press, Tone
from bot.render.text import bold, capital, plain, small
from rules_engine.core import Condition, Hazard, Subject, Treatment
from rules_engine.core.events import Gravity
from rules_engine.core.rule import Rule
from rules_engine.core.ticks import owner
from rules_engine.game import clock
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming, roster
from rules_engine.game.state.table import Character, Placed, Table
from rules_engine.game.turns import turn_length
from rules_engine.names import listing
from rules_engine.units import show_duration

_MAX_MOVE_BUTTONS = 4


def turn_panel(table: Table, onlooker: Onlooker, *, body_map: bool, told: set[int]) -> Message:
    """Who is dying, who is in what, who carries what and who is doing what, in that order.

    Args:
        told: The characters whose peril the message has given already.
    """
    caught: dict[tuple[bool, bool, str], list[Character]] = {}
    dying = []
    for character in table.here():
        account = Account(onlooker, character)
        c, worst = account.c, account.worst
        if worst and worst.gravity is Gravity.DYING and character.id not in told:
            dying.append(f"⚠️ {bold(character.name)}: {plain(described(worst))}.")
        rules = [owner(c, timer) for timer in c.timers if timer.is_quick]
        rules += [*account.under_way, *(h for h in c.within(Hazard) if h.by_turns and c.alive)]
        for row in {
            (isinstance(r, Treatment), isinstance(r, Condition), _label(table, c, r)) for r in rules
        }:
            if row[-1]:
                caught.setdefault(row, []).append(character)
    turn = turn_length(table)
    rows = [
        f"{plain(capital(row[-1]))}: {_roll_call(table, caught[row])}" for row in sorted(caught)
    ]
    named = {character.id for row in caught.values() for character in row}
    mapped = [found for found in table.characters if body_map and found.id in named]
    lines = [*dying, small(" · ".join([*rows, f"Play goes by turns of {show_duration(turn)}."]))]
    prompt = (table.prompt_id,)
    buttons = [Button("Next turn", Press("turn", table.id, prompt), Look.MAIN)]
    if (clock.next_due(table) or 0) > table.now + turn:
        buttons.append(Button("Skip ahead", Press("skip", table.id, prompt)))
    if not onlooker.gm or Onlooker(table, gm=False).in_turns():  # A secret's turns are no scene.
        buttons.append(Button("End scene", Press("endscene", table.id, prompt), Look.DANGER))
    buttons += ways(table, inwards=False)
    if not onlooker.has_quick_timers() and not dying and not told:
        buttons.append(Button("End turns", Press("calm", table.id, prompt)))
    panel = Message(lines, buttons, tone=Tone.GRAVE if dying else Tone.CALM)
    return panel + body.body_map(onlooker, mapped, brief=True)


def _label(table: Table, c: Subject, rule: Rule) -> str:
    return naming.label(table, rule, c) if isinstance(rule, Hazard) else rule.label(c)


def ways(table: Table, *, inwards: bool) -> list[Button]:
    """A hazard's card soon scrolls away in a fight, so the panel lets players move."""
    party = [found for found in table.here() if found.player]
    word, verb = ("Enter", "join") if inwards else ("Leave", "leave")
    known = {r.number: r.hazard for r in table.known()}

    def may_move(character: Character, placed: Placed) -> bool:
        exposed = character.state.exposed
        if not inwards or placed.number in exposed:
            return not inwards and placed.number in exposed
        return not any(placed.hazard.displaces(known[n]) for n in exposed if n in known)

    return [
        Button(f"{word} {name}", Press(verb, table.id, (placed.number,)))
        for name, placed in roster.hazard_names(table, gm=False).items()
        if placed.hazard.lasting and placed.hazard.escapable
        if placed.hazard.by_turns or not placed.hazard.ambient
        if any(may_move(found, placed) for found in party)
    ][:_MAX_MOVE_BUTTONS]


def _roll_call(table: Table, who: list[Character]) -> str:
    """Names in brief: `everyone`, or `Ana and Thug 1, 2, 5`."""
    if len(who) > 2 and who == table.here():
        return "everyone"
    bands: dict[tuple[str, bool], list[str]] = {}
    for character in who:
        band, _, number = character.name.rpartition(" ")
        if band and number.isdecimal():
            bands.setdefault((band, True), [f"{band} "]).append(number)
        else:
            bands[character.name, False] = [character.name]
    return listing(plain(name + ", ".join(numbers)) for name, *numbers in bands.values())
