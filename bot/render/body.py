"""The body map: who is on it, and the same in words."""

from collections.abc import Iterable

from bot.pictures import BodyMap, Figure, Picture, anatomy
from bot.render.captions import captioned
from bot.render.message import Message
from bot.render.text import with_notes
from rules_engine.core import Harm, Hurt
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character


def body_map(onlooker: Onlooker, characters: list[Character], *, brief: bool = False) -> Message:
    """A picture with no words. There is none unless someone has something to show.

    Args:
        brief: Whether to say nothing of those for whom it has no room.
    """
    hurt = _hurt(onlooker, characters)[: BodyMap.ROOM if brief else None]
    if not hurt:
        return Message()
    captions, note = captioned([[name] for name, _ in hurt], BodyMap.ROOM)
    figures = (Figure(caption, harms) for caption, (_, harms) in zip(captions, hurt, strict=False))
    alt = " ".join(f"{name}: {_words(harms)}." for name, harms in hurt[: BodyMap.ROOM])
    picture = Picture("body-map.png", f"Body map. {alt}", BodyMap(tuple(figures)), note)
    return Message(pictures=[picture])


def _hurt(onlooker: Onlooker, characters: list[Character]) -> list[tuple[str, tuple[Harm, ...]]]:
    """Players' characters first, and then NPCs who are burning."""
    ranked = []
    for character in characters:
        if harms := tuple(h for h in onlooker.harms(character) if anatomy.regions(h.part)):
            rank = (not character.player, all(harm.kind is not Hurt.BURNING for harm in harms))
            ranked.append((rank, character.name, harms))
    return [(name, harms) for _, name, harms in sorted(ranked, key=lambda row: row[0])]


def _words(harms: Iterable[Harm]) -> str:
    parts: dict[str, list[str]] = {}
    for harm in harms:
        dice = f" {harm.dice}d" if harm.dice else ""
        parts.setdefault(harm.name, []).append(harm.part + dice)
    return "; ".join(with_notes(name, *where) for name, where in parts.items())
