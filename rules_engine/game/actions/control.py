"""Whom a person may act for."""

from rules_engine.game.play import Play
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character


def controlled(play: Play, who: str | None, *, even_away: bool = False) -> list[Character]:
    """Whoever `who:` names, or else the actor's own character. A player may name only theirs."""
    characters = roster.own(play.table, play.actor.user, who, even_away=even_away)
    for character in characters:
        play.require_control(character)
    return characters
