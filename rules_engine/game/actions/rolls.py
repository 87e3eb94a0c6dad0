"""Answering the rolls that are due, and rolling for other reasons."""

from msgspec.structs import replace

from rules_engine import dice
from rules_engine.core import Mod, Subject
from rules_engine.core.events import NextRoll, Thrown
from rules_engine.core.options import MODIFIER
from rules_engine.errors import Refusal
from rules_engine.game.actions.control import controlled
from rules_engine.game.actions.time import carry_on
from rules_engine.game.play import Play
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Ask
from rules_engine.names import fold


def roll(
    play: Play, *, up_to: int | None = None, entered: int | None = None, who: str | None = None
) -> list[Entry]:
    """Make the actor's due rolls, and return what came of them.

    Args:
        up_to: The newest ask that the pressed button knew of. Later ones are left alone.
        entered: A total from real dice, which answers one roll.
        who: Whose rolls, if not the actor's own. A GM may roll for anyone.
    """
    table, user = play.table, play.actor.user
    due = _due(play, up_to)
    if who is None:
        asks = [ask for ask in due if ask.player == user]
    else:
        named = controlled(play, who)
        asks = [ask for ask in due if ask.roller in {character.id for character in named}]
    if not asks:
        mend = " To roll for them, press Roll the rest or use who:." if play.is_gm else ""
        raise Refusal(f"You have no roll due. The clock is waiting for {_names(play, due)}.{mend}")
    if entered is not None:
        speaker = roster.current(table, user)
        asks = [min(asks, key=lambda ask: not speaker or ask.roller != speaker.id)]
    carry_on(play, f"rolled for {_names(play, asks)}")
    return _answer(play, asks, entered)


def roll_the_rest(play: Play, up_to: int) -> None:
    """The GM rolls for everyone who is due, and for whatever that leads to at once."""
    play.require_gm("roll for other players")
    asks = _due(play, up_to)
    carry_on(play, f"rolled for {_names(play, asks)}")
    play.timeline.eager = frozenset(play.table.people())
    _answer(play, asks)


def roll_through(play: Play, up_to: int, *, everyone: bool) -> None:
    """Make every roll from here to the end of the advance: the actor's, or for a GM everyone's."""
    user, advance = play.actor.user, play.table.advance
    if everyone:
        play.require_gm("roll for other players")
    elif not roster.played_by(play.table, user):
        raise Refusal("You have no character at this table.")
    due = play.table.asks if play.table.in_one_post else _due(play, up_to)
    asks = [ask for ask in due if everyone or ask.player == user]
    if advance is None:
        raise Refusal("That has already been done.")
    if not everyone and user in advance.players:
        raise Refusal("You have no roll left to make here. Any that comes up is made for you.")
    carry_on(play, "rolled to the end of the advance")
    advance.everyone |= everyone
    advance.players.add(user)
    _answer(play, asks, predict=False)


def _due(play: Play, up_to: int | None) -> list[Ask]:
    due = [ask for ask in play.table.asks if up_to is None or ask.id <= up_to]
    if not due and up_to is not None:
        raise Refusal("Those rolls have already been made.")
    if not due:
        raise Refusal("No roll is due. /status says what comes next, and /check rolls any skill.")
    return due


def _names(play: Play, asks: list[Ask]) -> str:
    return roster.names(play.table.rollers(asks))


def _answer(
    play: Play, asks: list[Ask], entered: int | None = None, *, predict: bool = True
) -> list[Entry]:
    start = len(play.entries)
    for ask in asks:
        before = len(play.entries)
        play.timeline.answer(ask, entered)
        if predict:
            _predict(play, ask, before)
    return play.entries[start:]


def _predict(play: Play, ask: Ask, start: int) -> None:
    """If the next such roll will need something else, say so at the end of the result."""
    character = play.table.character(ask.character)
    if character is None or len(play.entries) == start or play.entries[-1].secret:
        return
    onlooker = Onlooker(play.table, gm=False)
    for timer in character.state.timers:
        terms = onlooker.terms(character, timer) if timer.tick == ask.tick else None
        if terms and timer.owner == ask.owner and terms.target != ask.terms.target:
            last = play.entries[-1]
            play.entries[-1] = replace(last, events=(*last.events, NextRoll(terms.target)))


def check(play: Play, skill: str, modifier: int = 0, who: str | None = None) -> None:
    """Any success roll from the sheet."""
    table = play.table
    checks = [
        (ruleset.rollable, ruleset.check) for ruleset in table.ruleset.lineage if ruleset.check
    ]
    if not checks:
        raise Refusal(
            f"The {table.settings.rules} rules have no sheet to roll from. Use /roll when a "
            "hazard asks for one, or /dice for any other roll."
        )
    extra = Mod("", "modifier", MODIFIER.parse(str(modifier)))

    def attempt(c: Subject) -> None:
        naming = (make for offers, make in checks if fold(skill) in map(fold, offers(c)))
        next(naming, checks[0][1])(c, skill, extra)

    for character in controlled(play, who):
        play.stage.apply(character, attempt)


def plain_dice(play: Play, expression: str) -> Thrown:
    """Roll an expression, for the log as well as the reply."""
    thrown = throw(expression, play.stage.dice)
    play.stage.note(play.table.party, (thrown,), quiet=True)
    return thrown


def throw(expression: str, cup: dice.Dice) -> Thrown:
    parsed = dice.parse(expression)
    rolled = parsed.roll(cup)
    return Thrown("", "dice", parsed.text, rolled.faces, rolled.total)
