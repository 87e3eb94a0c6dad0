"""Everything that a player can see, swept for a secret poison's name and an NPC's numbers.

The sweep walks the command tree that Discord is given, so a new command is swept unasked.
"""

import re

import pytest
from discord import AppCommandOptionType as Kind

from rules_engine import catalogue
from tests.bot.play.setting import advance, dice, party
from tests.support.controls import commands, on_screen, press, tables

TABLE = """
    gm: /table start rules:gurps3 pace:manual
    ana: /character create name:Ana ht:12 hp:40
    ben: /character create name:Ben ht:12
    gm: /character create name:Guard npc:true st:89 dx:79 iq:73 ht:83 hp:7919 fp:677
    gm: /character set who:Guard field:"skill: Skulduggery" value:97
    gm: /cold weather temperature:10F modifier:3
    gm: /radiation dose rads:487 who:Guard secret:true
    gm: /poison apply name:Nightshade who:"Ana, Guard" secret:true {POISON}
    gm: /fall distance:20ft who:Guard
    gm: /time advance duration:2h
    gm: click Roll the rest
""".replace("{POISON}", "resistible:false damage:1 interval:10m cycles:30")
LEAK = re.compile(
    r"nightshade|skulduggery|(?<![\w:.,-])(89|79|73|83|97|7,?9\d\d|67\d|487)(?![\w%°])",
    re.IGNORECASE,
)
GUESSES = ("Ana", "Guard", "night")
"""What a prying player might type in any option."""
GM_IN_PUBLIC = """
    gm: /check skill:HT who:Guard
    gm: /roll who:Ana
    gm: /treat patient:Ana treatment:"draw out" helper:Guard
    gm: /time advance duration:5m
    gm: /undo
    gm: /undo
    gm: /adjust who:Ana field:HP change:1
    gm: /adjust who:Guard field:HP change:-3
    gm: /adjust who:"Ana, Guard" field:poison
    gm: /undo
    gm: /character set who:all field:HT value:13
    gm: /undo
    gm: /camp
    gm: /march
    gm: /time turn
    gm: /time run
    gm: /time pause
    gm: /table settings rolls:auto
    gm: /time advance duration:1h
    in #general/scouts
    gm: /table split who:"Ana, Guard"
    gm: /time advance duration:30m
    gm: /character move to:#general who:Guard
    gm: /table merge
    in #general
    gm: /poison contagion name:Nightshade secret:true
    gm: /hazard change hazard:outbreak modifier:-2
    gm: /hazard leave hazard:outbreak who:Ben
    gm: /time advance duration:"2 days"
    gm: click Advance anyway
    gm: /hazard end hazard:all
    gm: /undo
    gm: /time advance duration:"2 days"
    gm: click End them and rest
    gm: /table export
    in #cellar
    gm: /table restore file:hazardbot-table.json
    ana: /character claim name:Ana
    ana: /status who:all
    in #general
    gm: /character remove name:Guard
    gm: /undo
"""


def shown_to(game, name):
    """All the text that has reached a member's client, down to ids, files and alt text."""
    said, user = game.messages.seen_by(name), game.server.member(name).id
    backend = game.server.recorder
    texts = [said.text, *said.buttons]
    texts += [text for control in on_screen(game, name) for text in (control.id, *control.values)]
    for channel, posted in backend.messages.items():
        for message in posted.values():
            if backend.channels[channel].guild_id and message.visible_to(user):
                for file in message.attachments:
                    texts += [file["filename"], file.get("description") or ""]
                    if not file["filename"].endswith(".png"):
                        texts.append(backend.cdn.get(file["url"]).decode())
    return "\n".join(texts)


def leaks(game, name):
    return {line for line in shown_to(game, name).splitlines() if LEAK.search(line)}


def typed(option, guess):
    if choices := option.get("choices"):
        return choices[0]["value"]
    return {
        Kind.string: guess,
        Kind.boolean: "true",
        Kind.user: "ana",
        Kind.channel: "#cellar",
        Kind.attachment: "notes.txt",
    }.get(Kind(option["type"]), max(option.get("min_value", 1), 1))


def attempts(name, options):
    """The command with each guess in its text options, and its autocomplete with each."""
    # A hazard refuses a player before it reads its options, so one guess does for each.
    is_hazard = bool(catalogue.hazards_for(name))
    required = [option for option in options if option.get("required")]
    for guess in GUESSES[:1] if is_hazard else GUESSES:
        values = {
            option["name"]: f'{option["name"]}:"{typed(option, guess)}"' for option in options
        }
        for given in (required, *([*required, o] for o in options if not is_hazard)):
            yield f"/{name} " + " ".join({values[option["name"]]: 0 for option in given})
        for option in options:
            if option.get("autocomplete"):
                others = (text for each, text in values.items() if each != option["name"])
                yield f'suggest /{name} {" ".join(others)} {option["name"]}:""'


async def as_a_player(game, act):
    """Let Ana do something. If it changes the game, the GM takes it back for the next try."""
    (before,) = await tables(game)
    await act
    (after,) = await tables(game)
    if after.table.counters.undo_step > before.table.counters.undo_step:
        await game.play("gm: /undo")


async def press_everything(game):
    """Each control that Ana can see, and those that pressing them brings up."""
    tried = set()
    for _ in range(4):
        for control in on_screen(game, "ana"):
            for value in control.values[:3] or [None]:
                if (control.id, value) not in tried and control.label != "Erase everything":
                    tried.add((control.id, value))
                    await as_a_player(game, press(game, "ana", control, value and [value]))


@pytest.fixture
async def poisoned(game):
    await game.play(TABLE)
    return game


async def test_nothing_that_a_player_can_type_or_press_shows_a_secret(poisoned):
    game = poisoned
    (game.folder / "notes.txt").write_text("notes")
    for name, options in commands(game).items():
        for line in dict.fromkeys(attempts(name, options)) if name != "rules" else ():
            await as_a_player(game, game.play(f"ana: {line}"))
    await press_everything(game)
    assert leaks(game, "ana") == set()


async def test_no_public_reply_to_a_gm_shows_a_secret(poisoned):
    game = poisoned
    await game.play(GM_IN_PUBLIC, "ben: /log")
    while "Older" in game.messages[-1].buttons:
        await game.play("ben: click Older")
    await game.play("ana: /mydata", "ana: /status who:all")
    assert leaks(game, "ben") | leaks(game, "ana") == set()


async def test_the_sweep_finds_each_of_them_in_what_the_gm_sees(poisoned):
    await poisoned.play("gm: /status", "gm: /character show who:Guard", "gm: /radiation ledger")
    found = {match[0].lower() for match in LEAK.finditer(shown_to(poisoned, "gm"))}
    assert {
        "nightshade",
        "skulduggery",
        "89",
        "79",
        "73",
        "83",
        "97",
        "7919",
        "677",
        "487",
    } <= found


async def test_a_secret_dose_is_not_named_in_the_working_of_an_open_one(game):
    await game.play(party(rolls="ask"), dice(3), "gm: /radiation dose rads:150 who:Ana secret:true")
    asked = await game.play("gm: /radiation dose rads:5 who:Ana")
    assert "needs 7\nHT 10, -3 circumstances" in asked.public.text  # RAD-15
    await game.play(dice(3), "ana: click Roll", "ana: /log")
    assert not re.search("accumulated|RAD-15", game.messages.seen_by("ana").text)


async def test_what_they_know_of_keeps_its_name_beside_a_secret(game):
    await game.play(party(rolls="ask"), dice(3), "gm: /radiation dose rads:150 who:Ana secret:true")
    asked = await game.play("gm: /radiation dose rads:50 who:Ana")
    assert "needs 6\nHT 10, -1 accumulated dose, -3 circumstances" in asked.public.text


async def test_nor_is_a_secret_penalty_named_in_a_check(game):
    (game.folder / "curse.toml").write_text(
        'name = "curse"\ninterval = "1h"\nroll = "none"\nharm = "2 DX"\n'
    )
    await game.play(party(), "gm: /hazard define file:curse.toml")
    await game.play("gm: /hazard start name:curse secret:true", advance("1h"))
    said = await game.play("ana: /check skill:DX", "ana: /log")
    assert "needed 8: DX 10, -2 circumstances" in said.text and "reduced" not in said.text
