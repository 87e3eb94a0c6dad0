"""The party making camp, and breaking it."""

from dataclasses import dataclass, field
from typing import cast

from msgspec.structs import replace

from rules_engine.core import Hazard, Subject
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER, WARM
from rules_engine.errors import Refusal
from rules_engine.game.play import Play
from rules_engine.game.sight import journey as sight
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character
from rules_engine.journey.progress import Progress
from rules_engine.journey.travel import Journey
from rules_engine.journey.way import Shelter

Who = str | set[int] | None
"""A `who:`, or the numbers of characters."""


@dataclass
class Campers:
    """Those who were named, as the players know them to stand. The dead are left out."""

    able: list[Character] = field(default_factory=list)
    helpless: list[Character] = field(default_factory=list)
    """They go along, in the others' care."""
    cut_off: list[tuple[Character, Hazard]] = field(default_factory=list)
    """They are in something that has to be got out of first, and stay as they were."""


def camp(play: Play, shelter: str | None = None, who: Who = None) -> Campers:
    play.require_gm("make camp")
    named, cover = _named(play, who), SHELTER.parse(shelter or WARM)
    if journey := _journey_of(play, named):
        _end_the_march(play, journey, cast("Shelter", cover))
    party = _set_out(play, named, RESTING, cover)
    play.did("made camp")
    return party


def march(play: Play, activity: str | None = None, who: Who = None) -> Campers:
    play.require_gm("set the party marching")
    named, usual = _named(play, who), "active"
    if journey := _journey_of(play, named):
        _take_up_the_march(play, journey)
        usual = ACTIVITY.default if journey.speed else usual
    party = _set_out(play, named, ACTIVITY.parse(activity or usual), SHELTER.default)
    play.did("set the party marching")
    return party


def rest_everyone(play: Play) -> None:
    _set_out(play, play.table.here(), RESTING, WARM)


def _journey_of(play: Play, named: list[Character]) -> Journey | None:
    """The journey, if these are everyone on it."""
    journey = play.table.backdrop(Journey)
    return journey if journey and all(c in named for c in sight.travellers(play.table)) else None


def _end_the_march(play: Play, journey: Journey, shelter: Shelter) -> None:
    now, progress = play.table.now, replace(sight.progress(play.table), speed=0)
    if progress.camped is None and progress.starts <= now < progress.stops:
        vigour = play.stage.company.vigour()
        progress = replace(progress, camped=now - progress.starts, vigour=vigour)
    if play.table.advance and play.table.advance.journey:
        play.table.advance = None  # Or it would run on to the morning, and strike this camp.
    phase = journey.phase if journey.is_camped else "camp"
    revise_journey(play, replace(journey, phase=phase, tonight=shelter), progress)


def _take_up_the_march(play: Play, journey: Journey) -> None:
    table, progress = play.table, sight.progress(play.table)
    if table.now < progress.starts:
        raise Refusal("They march at dusk. To go now, use /travel change night:false.")
    if table.now >= progress.stops:
        raise Refusal(
            "Today's march is over. Press Next day, or give more with /travel change hours:."
        )
    if worn_out := [found for found, stride in sight.strides(table, journey) if stride.worn_out]:
        raise Refusal(
            f"The party is waiting for {roster.names(worn_out)} to recover. "
            "/travel change caution:push goes on regardless."
        )
    marching = replace(journey, phase="march", tonight=None)
    revise_journey(play, marching, replace(progress, camped=None, vigour=()))


def revise_journey(play: Play, journey: Journey, progress: Progress) -> None:
    stage = play.stage
    stage.apply(play.table.party, lambda party: party.put(progress), journey.hazard_id)
    stage.revise(stage.record_of(journey), journey)


def _named(play: Play, who: Who) -> list[Character]:
    if isinstance(who, set):
        named = [character for character in play.table.characters if character.id in who]
    else:
        named = roster.several(play.table, who or "all")
    onlooker = Onlooker(play.table, gm=False)
    if not any(onlooker.look(character).alive for character in named):
        raise Refusal("None of them is alive and at this table.")
    return named


def _set_out(play: Play, characters: list[Character], activity: str, shelter: str) -> Campers:
    def change(c: Subject) -> None:
        c.set(ACTIVITY, activity)
        c.set(SHELTER, shelter)

    onlooker, party = Onlooker(play.table, gm=False), Campers()
    for character in characters:
        c = onlooker.look(character)
        if c.alive and (trap := next((h for h in c.within(Hazard) if h.confines), None)):
            party.cut_off.append((character, trap))
        elif c.alive:
            play.stage.apply(character, change)
            (party.able if onlooker.look(character).able else party.helpless).append(character)
    return party
