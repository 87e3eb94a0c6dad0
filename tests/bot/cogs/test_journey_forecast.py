import json
import re
from dataclasses import replace

import pytest

from bot.offline.replay import replay
from bot.render import prospect as render
from bot.transport import fitting
from bot.worker.pool import Busy, Worker
from rules_engine.forecast import prospect
from rules_engine.forecast.journey import QUICK
from rules_engine.store import codec
from tests.support.controls import tables

PARTY = """
    gm: /table start rules:dnd5 pace:manual
    ana: /character create name:Ana con:6
    ben: /character create name:Ben con:14
"""
STROLL = 'gm: /travel start terrain:road distance:40mi food:"4 days"'
TREK = "gm: /travel start terrain:snow distance:40mi climate:polar month:January caution:push"


def arrive(said):
    return int(re.search(r"All arrive alive: (\d+)% \(±\d+\)", said[-1].plain)[1])


async def table_of(game):
    (record,) = await tables(game)
    return record.table


@pytest.mark.parametrize("asking", ["gm: /forecast", "gm: click Forecast"])
async def test_a_first_look_is_edited_into_the_full_forecast_in_one_private_message(game, asking):
    await game.play(PARTY, STROLL)
    said = await game.play(asking)
    first, full = said[-2:]
    assert not said.public and len(said.posts) == 1
    assert "First look" in first.plain and "First look" not in full.plain
    assert full.plain.splitlines()[:4] == [
        "🧭 All arrive alive: 100% (±1)",
        "Arrival on day 2 of the journey.",
        "Food left: 6 rations.",
        "Ana and Ben: no risk found.",
    ]
    assert "HP" not in full.plain


async def test_what_ifs_are_named_and_change_nothing(game):
    await game.play(PARTY, TREK)
    before = codec.encode(await table_of(game))
    assert arrive(await game.play("gm: /forecast")) < 75
    for what_if in ("clothing:arctic gear", "temperature:50F"):
        said = await game.play(f"gm: /forecast {what_if}")
        assert arrive(said) == 100 and f"supposing {what_if.replace(':', ' ')}" in said.text
    said = await game.play(
        'gm: /forecast temperature:50F hours:4 food:"1 day" shelter:warm pace:slow caution:careful'
    )
    assert "Arrival on day 5" in said[-1].plain and "100% that it runs out" in said[-1].plain
    assert "camp warm" in said.text
    assert codec.encode(await table_of(game)) == before


async def test_with_a_duration_or_off_a_journey_it_looks_so_far_ahead(game):
    await game.play(PARTY, TREK)
    assert "The next 2 h" in (await game.play("gm: /forecast duration:2h hours:4")).text
    await game.play("gm: /travel end", "gm: /march")
    await game.play("gm: /forecast")
    assert game.server.forecast["characters"]["Ana"]["dead"] > 0.5
    said = await game.play('gm: /forecast temperature:50F food:"2 days"')
    assert "The next 24 h" in said.text
    assert game.server.forecast["characters"]["Ana"]["dead"] == 0


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([STROLL, "ana: /forecast"], "Only this table's GM"),
        ([STROLL, "ana: click Forecast"], "Only this table's GM"),
        ([STROLL, "gm: /forecast hours:30"], "hours must be"),
        ([STROLL, "gm: /forecast activity:resting"], "Try hours:"),
        ([STROLL, "gm: /travel end", "gm: click Forecast"], "That journey is over"),
        (["gm: /forecast pace:fast hours:4"], "pace: and hours: would change nothing"),
    ],
)
async def test_a_bad_question_is_refused(game, lines, cause):
    await game.play(PARTY, *lines[:-1])
    (refusal,) = await game.play(lines[-1])
    assert refusal.to and cause in refusal.plain


async def test_the_first_look_stands_if_the_server_is_then_busy(game, monkeypatch):
    run = Worker.run

    async def quick_only(self, guild, job):
        if job.keywords["full"]:
            raise Busy
        return await run(self, guild, job)

    await game.play(PARTY, STROLL)
    monkeypatch.setattr(Worker, "run", quick_only)
    said = await game.play("gm: /forecast")
    assert arrive(said) == 100 and len(said.posts) == 1
    assert "this first look stands" in said[-1].plain and "take its place" not in said[-1].plain


@pytest.mark.forecasts
async def test_the_gm_is_warned_only_of_a_deadly_journey(game):
    await game.play(PARTY, "ben: /character set field:clothing value:arctic gear")
    plan, warning = await game.play(TREK)
    assert plan.to is None and warning.to == "gm" and "may well kill Ana." in warning.plain
    assert "may well kill" in (await game.play("gm: /travel change hours:10")).to("gm").text
    assert not (await game.play("gm: /travel change climate:jungle hours:8")).to("gm")


async def test_it_says_when_it_was_cut_short_or_hp_would_matter_and_fits_one_message(game):
    await game.play(PARTY, TREK, "gm: /fall distance:10ft who:Ana", "gm: /roll")
    table = await table_of(game)
    found = prospect(table, replace(QUICK, work=20))
    text = "\n".join(render.report(table, found, {}, full=True).lines)
    assert "Cut short" in text and "No HP on the sheet for **Ana**," in text
    found = prospect(table, QUICK)
    crowd = [replace(odds, names=("*" * 40,)) for odds in found.odds] * 100
    message = render.report(table, replace(found, odds=tuple(crowd)), {}, full=True)
    assert len(fitting.pages(message, 3)) == 1


@pytest.mark.parametrize(
    ("asking", "all_arrive"), [("gm: /forecast", 1), ("gm: /forecast duration:1h", None), ("", 0)]
)
async def test_the_replay_gives_the_last_forecast(tmp_path, capsys, asking, all_arrive):
    (script := tmp_path / "stroll.replay").write_text("\n".join([PARTY, STROLL, asking]))
    assert await replay(script, as_json=True, seed=0) == 0
    safe = {"unconscious": 0, "dead": 0}
    expected = {"characters": {"Ana": safe, "Ben": safe}, "all_arrive": all_arrive}
    assert json.loads(capsys.readouterr().out)["forecast"] == (expected if asking else None)
