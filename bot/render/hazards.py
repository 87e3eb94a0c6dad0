"""A hazard's card, the picker that comes before it, and the list of live hazards."""

from collections.abc import Iterator

from bot.render import board, daily, house
from bot.render.entries import call, goal, title, working
from bot.render.message import (
    MAX_ITEMS,
    Box,
    Button,
    Form,
    Item,
    Look,
    Menu,
    Message,
    Press,
    Tone,
    say,
)
from bot.render.text import bold, capital, names, padlock, plain, small, when
from rules_engine.game.actions.characters import asked_at_join
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker, Upcoming
from rules_engine.game.state import naming, roster
from rules_engine.game.state.table import Character, Phase, Placed, Table
from rules_engine.game.turns import turn_length
from rules_engine.house.hazard import HouseHazard
from rules_engine.units import DAY, HOUR, MINUTE, show_duration

_ROW = 5
_WHOLE_UNITS = {MINUTE: "minute", HOUR: "hour", DAY: "day"}


def heading(table: Table, placed: Placed, name: str = "") -> str:
    """Such as `**Freezing weather**, -20°F (-29°C).`"""
    world, hazard = table.world(), placed.hazard
    modifier = f"{hazard.modifier:+} to rolls" if hazard.modifier else ""
    facts = [plain(fact) for fact in (hazard.figures(world), modifier) if fact]
    called = bold(capital(name or naming.called(placed, world)))
    return f"{padlock(placed.secret)}{', '.join([called, *facts])}."


def card(table: Table, placed: Placed, *, only: list[Character] | None = None) -> Message:
    """The hazard, how each character stands in it, and its buttons."""
    onlooker = Onlooker(table, gm=placed.secret)
    accounts = _accounts(onlooker, only or table.inside(placed))
    return _card(table, placed, accounts, whole=only is None)


def cards(table: Table, known: list[Placed], who: list[Character]) -> Iterator[Message]:
    """The card of each of these known hazards, for only these characters."""
    accounts = _accounts(Onlooker(table, gm=False), who)
    for placed in known:
        yield _card(table, placed, _inside(placed, accounts), whole=False)


def _accounts(onlooker: Onlooker, who: list[Character]) -> list[Account]:
    return [Account(onlooker, found) for found in who if not found.away]


def _inside(placed: Placed, accounts: list[Account]) -> list[Account]:
    return [account for account in accounts if placed.number in account.character.state.exposed]


def _card(table: Table, placed: Placed, accounts: list[Account], *, whole: bool) -> Message:
    inside = [account.character for account in accounts]
    coming = (u for account in accounts for u in account.coming_in(placed.hazard))
    soonest = min(coming, key=lambda u: u.timer.remaining, default=None)
    lines, others = _standings(placed, accounts, soonest)
    caught = ""
    if others and lines:
        lines.append(f"Also in it: {names(others)}.")
    elif others:
        due = ", with a roll to make now" * _is_asking(table, placed)
        caught = f"It {'covers' if placed.hazard.ambient else 'catches'} {names(others)}{due}."
    timing = " ".join(filter(None, (_rhythm(table, soonest), _ends(table, placed))))
    opening = f"{heading(table, placed)} {caught}".rstrip()
    message = say(opening, timing, *lines, tone=Tone.WARY if whole else Tone.CALM)
    if whole:
        if isinstance(placed.hazard, HouseHazard):
            message += say(house.cost(placed.hazard.rules, type(placed.hazard)))
        notes = placed.hazard.guidance()
        message += say(*(small(f"{plain(text)} ({rule})") for rule, text in notes))
        if credit := placed.hazard.credit(table.world()):
            message += say(small(credit))
    if whole and soonest and (gathered := daily.next_post(table)):
        message += say(small(gathered))
    if placed.phase is Phase.LIVE and placed.hazard.lasting:
        message += _buttons(table, placed) if whole else Message()
        if not table.inside(placed):
            way_in = "Press Join to step in; no character is needed."
            way_in = "/hazard enter puts someone in." if placed.secret else way_in
            message += say(f"Nobody is in it yet. {way_in}")
    return message + board.treat_buttons(table, inside, gm=placed.secret, hazard_id=placed.number)


def standings(table: Table, who: list[Character]) -> list[str]:
    """How these characters stand in each hazard that players know of."""
    everyone, lines = _accounts(Onlooker(table, gm=False), who), []
    for name, placed in roster.hazard_names(table, gm=False).items():
        accounts = _inside(placed, everyone)
        usual = next((u for account in accounts for u in account.coming_in(placed.hazard)), None)
        told, _ = _standings(placed, accounts, usual)
        lines += [f"{plain(capital(name))}: {line}" for line in told]
    return lines


def _is_asking(table: Table, placed: Placed) -> bool:
    return any(ask.hazard_id == placed.number for ask in table.calls())


def _rhythm(table: Table, soonest: Upcoming | None) -> str:
    if soonest is None or not soonest.timer.remaining:
        return ""
    what, timer = plain(capital(soonest.title)), soonest.timer
    if not soonest.interval:
        return f"{what} {when(table, timer.remaining)}."
    if soonest.interval <= turn_length(table):
        return f"{what} every turn."
    every = _WHOLE_UNITS.get(soonest.interval) or show_duration(soonest.interval)
    return f"{what} every {every}; the next {when(table, timer.remaining)}."


def _ends(table: Table, placed: Placed) -> str:
    party = Onlooker(table, gm=True).look(table.party)
    timer = party.timer(placed.hazard.expire)
    return f"It ends {when(table, timer.remaining)}." if timer else ""


def _standings(
    placed: Placed, accounts: list[Account], usual: Upcoming | None
) -> tuple[list[str], list[Character]]:
    """A line for each set of characters who stand alike, and those with nothing to tell.

    A roll other than the `usual` one is named.
    """
    alike: dict[tuple[str, str], list[Character]] = {}
    for account in (account for account in accounts if account.c.alive):
        needs, rolled, upcoming = "", "", next(account.coming_in(placed.hazard), None)
        if upcoming and upcoming.timer.remaining and (terms := account.terms(upcoming)):
            is_usual = usual and usual.title == upcoming.title
            needs = bold(goal(terms)) + (
                "" if is_usual else f" for the {plain(title(terms.title))}"
            )
            if called := call(terms):
                needs, rolled = "", plain(f"{called}, {working(terms)}")
        situation = plain(placed.hazard.situation(account.c)) if account.numbers else ""
        situation = "; ".join(filter(None, (rolled, situation)))
        alike.setdefault((needs, situation), []).append(account.character)
    lines, others = [], alike.pop(("", ""), [])
    for (needs, situation), who in alike.items():
        if needs:
            verb = "needs" if len(who) == 1 else "need"
            lines.append(f"{names(who)} {verb} {needs}{', ' if situation else ''}{situation}.")
        else:
            lines.append(f"{names(who)}: {situation}.")
    return lines, others


def _buttons(table: Table, placed: Placed) -> Message:
    hazard, number = placed.hazard, (placed.number,)
    buttons = []
    in_turns = Onlooker(table, gm=placed.secret).in_turns()
    # The card of something that has just struck must not draw the eye from its roll.
    struck = not hazard.ambient and _is_asking(table, placed)
    if not placed.secret:
        if not struck:
            look = Look.MAIN if hazard.ambient or not table.inside(placed) else Look.PLAIN
            buttons.append(Button("Join", Press("join", table.id, number), look))
        if hazard.circumstances and (hazard.ambient or not in_turns):
            label = capital(hazard.circumstances[0].name)
            buttons.append(Button(label, Press("gear", table.id, number)))
        if hazard.ambient and hazard.campable:
            buttons.append(Button("Camp", Press("camp", table.id)))
        elif hazard.escapable:
            buttons.append(Button("Leave", Press("leave", table.id, number)))
    if not struck and not in_turns:
        buttons.append(board.skip_button(table))
    buttons.append(Button("End", Press("end", table.id, number), Look.DANGER))
    if board.needs_resuming(table):
        if len(buttons) >= _ROW:
            buttons = [button for button in buttons if button.press.verb != "camp"]
        return Message([small("The clock is paused.")], [*buttons, board.resume_button(table)])
    return Message(buttons=buttons)


def join_form(table: Table, placed: Placed) -> Form:
    boxes = (Box(f.name, f.help, f"{f.default} if left empty", 8) for f in asked_at_join(table))
    return Form("Join", Press("joinas", table.id, (placed.number,)), tuple(boxes))


def picker(table: Table, placed: Placed) -> Message:
    here = table.here()
    items = [Item("Everyone", "all")]
    if len({bool(character.player) for character in here}) > 1:
        items += [Item("The party", "party"), Item("All NPCs", "npcs")]
    items += [Item(character.name, str(character.id)) for character in here]
    press = Press("pick", table.id, (placed.number,))
    message = Message([f"{heading(table, placed)} Who is caught in it?"])
    message.menus.append(Menu("Who?", press, items, several=True))
    if len(items) > MAX_ITEMS:
        message += say(small("For anyone not in the menu, give the command again with who:."))
    return message


def index(table: Table, *, gm: bool) -> Message:
    lines = []
    for name, placed in roster.hazard_names(table, gm=gm).items():
        inside = table.inside(placed)
        who = "Everyone" if placed.everyone and inside == table.characters else names(inside)
        ends = _ends(table, placed)
        lines.append(f"{heading(table, placed, name)} {who or 'Nobody'} in it. {ends}".rstrip())
    return say(*lines, tone=Tone.CALM) if lines else say("No hazard is running.")
