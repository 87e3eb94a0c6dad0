"""Telling what happened: a line for each character, and under it the working."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.render.fortune import DETAILS, Detail, Fortune
from bot.render.longhand import longhand
from bot.render.message import Message, Tone
from bot.render.text import bold, capital, length, plain, small
from bot.render.working import call, goal, name_of, result_of, title, working
from rules_engine.core.events import Event
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.audience import is_secret, visible
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing

__all__ = ["call", "goal", "line", "report", "story", "tell", "title", "working"]

_ROOM = 1500
_PARTY = 5
_ROOM_FOR_ANOTHER = 150


def tell(table: Table, entries: Iterable[Entry], *, gm: bool, as_of: int = -1) -> list[str]:
    return report(table, entries, gm=gm, as_of=as_of).lines


def report(
    table: Table,
    entries: Iterable[Entry],
    *,
    gm: bool,
    as_of: int = -1,
    room: int = _ROOM,
    beside: Sequence[str] = (),
) -> Message:
    """The entries as their audience may see them, in as much detail as there is room for.

    Args:
        as_of: The game time that they bring the reader up to. Whoever has not changed since then
            has how they stand added to their line.
        room: In characters, for a party of five. A larger one is given more.
        beside: The message's other lines, which these need not repeat.
    """
    known = [entry for entry in entries if gm or not is_secret(table, entry)]
    seen, onlooker = visible(table, _joined(known), gm=gm), Onlooker(table, gm=gm)
    last = {entry.character: entry for entry in seen}
    since = min((entry.at for entry in known), default=0)
    fortunes = []
    for entry in seen:
        character = table.character(entry.character) if last[entry.character] is entry else None
        account = Account(onlooker, character) if character else None
        fortunes.append(Fortune(table, entry, account, as_of, since, beside))
    room += _ROOM_FOR_ANOTHER * max(len(last.keys() - {0}) - _PARTY, 0)
    for detail in DETAILS:
        if length(lines := list(_lines(fortunes, detail))) <= room:
            break
    return Message(lines, tone=max((each.tone for each in fortunes), default=Tone.NONE))


def _joined(entries: list[Entry]) -> list[Entry]:
    """One for each character: the party and its helpers, then the NPCs.

    News of the place stays before or after them all.
    """
    groups: dict[tuple[int, str, int], list[Entry]] = {}
    places: dict[tuple[int, str, int], int] = {}
    begun = False
    for entry in entries:
        key = entry.character, "" if entry.character else entry.name, entry.secret
        groups.setdefault(key, []).append(entry)
        begun |= bool(entry.character)
        place = 1 + (entry.npc and not entry.patient) if entry.character else 3 * begun
        places.setdefault(key, place)
    return [
        replace(groups[key][-1], events=tuple(e for entry in groups[key] for e in entry.events))
        for key in sorted(groups, key=places.__getitem__)
    ]


def _lines(fortunes: list[Fortune], detail: Detail) -> Iterator[str]:
    """Those who fared alike share a line, and so do those with one need."""
    wanting: dict[str, list[str]] = {}
    for each in fortunes:
        for what in each.needs(detail):
            wanting.setdefault(what, []).append(each.name)
    shared = {what: who for what, who in wanting.items() if len(who) > 1}
    groups: dict[tuple[object, ...], list[Fortune]] = {}
    for each in fortunes:
        outcome, verdict = each.outcome(detail, shared), each.verdict(margin=False)
        if outcome or verdict or each.working(detail):
            kind = each.entry.npc, each.entry.secret, "" if each.entry.character else each.name
            fine = not (outcome or verdict) and each.is_fine
            words = verdict, outcome, fine, fine and each.has_recovered
            groups.setdefault((each.mark, *words, *kind), []).append(each)
    for group in groups.values():
        yield _headline(group, group[0].outcome(detail, shared), detail)
        if detail.small_print and (text := _small_print(group, detail)):
            yield small(plain(text))
    for what, who in shared.items():
        yield f"{listing(map(bold, who))} need {plain(what)}"


def _headline(group: list[Fortune], outcome: str, detail: Detail) -> str:
    first, alone = group[0], len(group) == 1
    who = listing([bold(each.name) for each in group if each.name]) if first.name else ""
    verdict = first.verdict(margin=alone and detail.small_print)
    if not (verdict or outcome):
        if first.is_fine:
            state = "fine again" if first.has_recovered else "fine"
            verdict = f"is {state}" if alone else f"are {state}"
        elif first.gravity:
            outcome = first.gravity.name.lower()
        elif first.count.rolls or first.rolls:
            outcome = "no change"
        else:
            outcome = "no harm this turn" if first.is_still_in_it else "no harm"
    subject = f"{who} {verdict}".strip()
    joint = " · " if verdict and not first.opens_with_a_roll else ": "
    text = f"{subject}{joint}{outcome}" if subject and outcome else subject or capital(outcome)
    return f"{first.mark} {text}".lstrip()


def _small_print(group: list[Fortune], detail: Detail) -> str:
    workings = [each.working(detail) for each in group]
    if all(parts == workings[0] for parts in workings):
        text = " · ".join(workings[0])
        return f"Each: {text}" if text and len(group) > 1 else capital(text)
    if all(
        each.count.rolls and not (each.rolls or parts[1:])
        for each, parts in zip(group, workings, strict=True)
    ):
        counts = (f"{each.name} {each.count.failed:,} of {each.count.rolls:,}" for each in group)
        return f"Rolls failed: {', '.join(counts)}"
    names = {name_of(roll) for each in group for roll in each.rolls}
    if len(names) == 1 and all(len(each.rolls) == 1 and not each.count.rolls for each in group):
        results = (
            ", ".join(
                [
                    f"{each.name} {result_of(each.rolls[0], dice=detail.dice)}",
                    *each.working(detail, rolls=False),
                ]
            )
            for each in group
        )
        return f"{names.pop()}: {' · '.join(results)}"
    pairs = zip(group, workings, strict=True)
    return " · ".join(f"{each.name}: {'; '.join(parts)}" for each, parts in pairs if parts)


def line(who: list[str], text: str) -> str:
    subject = ", ".join(bold(name) for name in who if name)
    if not subject:
        return capital(text)
    return f"{subject}{'' if text.startswith('rolled ') else ':'} {text}"


def story(
    table: Table, events: Iterable[Event], then: Iterable[str] = (), *, in_full: bool = False
) -> str:
    """What to say after a name, on one line. In full, with every die and every roll's working."""
    if in_full:
        parts = [longhand(table, events)]
    else:
        fortune, detail = Fortune(table, Entry(0, 0, "", False, tuple(events))), DETAILS[0]
        parts = [fortune.verdict(margin=True), fortune.outcome(detail)]
        parts += map(plain, fortune.working(detail))
    return " · ".join(filter(None, (*parts, *map(plain, then))))
