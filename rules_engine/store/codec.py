"""The stored form of things: JSON, checked against its types on the way back in."""

from msgspec import DecodeError, Raw, ValidationError, json

from rules_engine import catalogue
from rules_engine.core.rule import tick_spec
from rules_engine.game.mail.posts import Post
from rules_engine.game.play import Deed
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table

UNREADABLE = (DecodeError, UnicodeError)

encode = json.Encoder().encode
decode_posts = json.Decoder(list[Post]).decode
decode_entries = json.Decoder(list[Entry]).decode
split_entries = json.Decoder(list[Raw]).decode
decode_deed = json.Decoder(Deed).decode
_decode_table = json.Decoder(Table).decode
_STANDING = {key: type(rule) for key, rule in catalogue.STANDING.items()}


def decode_table(data: bytes) -> Table:
    """A timer names its rule and tick in plain text, so those are checked here."""
    table = _decode_table(data)
    shared = _STANDING | {placed.hazard.key: type(placed.hazard) for placed in table.hazards}
    for character in table.bearers():
        state = character.state
        own = {found.key: type(found) for found in state.conditions}
        for timer in state.timers:
            try:
                tick_spec(own.get(timer.owner) or shared[timer.owner], timer.tick)
            except LookupError:
                raise ValidationError(
                    f"A timer of character {character.id} names no tick: {timer.owner} {timer.tick}"
                ) from None
    return table
