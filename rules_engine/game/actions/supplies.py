"""Setting what the party carries."""

from msgspec.structs import replace

from rules_engine.core import Subject
from rules_engine.game.play import Play
from rules_engine.journey.supplies import Need, Provisions, Stock


def provisions(play: Play) -> Provisions:
    """The table's, begun with nothing counted if it has none."""
    if not play.table.backdrop(Provisions):
        play.stage.raise_backdrop(Provisions(), play.actor.channel)
    return play.table.backdrop(Provisions) or Provisions()


def restock(play: Play, need: Need, amount: int, *, plenty: bool = False) -> None:
    """The caller says what it `did`."""
    counted = provisions(play)

    def change(party: Subject) -> None:
        stock = party.find(Stock, need) or Stock(need, 0)
        party.put(replace(stock, amount=amount, plenty=plenty, alarm="" if amount else "out"))
        counted.take_stock(party)

    play.stage.apply(play.table.party, change, counted.hazard_id)


def stock_up(play: Play, need: Need, typed: str) -> None:
    """Set a stock from what a person typed, such as `10 days`. The caller says what it `did`."""
    whole = provisions(play).daily_use(
        play.stage.subject(play.table.party, play.stage.new_context(play.stage.dice))
    )
    restock(play, need, whole[need] * int(typed.split(maxsplit=1)[0]))
