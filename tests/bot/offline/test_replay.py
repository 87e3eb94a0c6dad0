"""`hazardbot replay`, from its arguments to what it prints."""

import json

import pytest

from bot.cli import main
from tests.support.process import ROOT, Process

FIRST_ROLL = ROOT / "tests/scenarios/first-cold-roll.replay"


@pytest.fixture
def replay(tmp_path, capsys):
    def replay(content, *flags):
        path = tmp_path / "game.replay"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["replay", str(path), *flags]), *capsys.readouterr()

    return replay


def test_json_holds_the_clock_messages_rolls_and_characters(replay):
    status, out, err = replay(FIRST_ROLL.read_bytes(), "--json")
    assert (status, err) == (0, "")
    played = json.loads(out)
    assert (played["clock_s"], played["running"]) == (1800, True)

    (reminder,) = [message for message in played["messages"] if message["line"] == 6]
    assert "needs" in reminder.pop("text")
    assert reminder.pop("buttons")[0] == "Roll"
    public = {"channel": "general", "to": None, "edited": False, "files": []}
    assert reminder == public | {"line": 6, "pinged": ["ana"], "colour": "#4a90d9"}

    roll = {"at_s": 1800, "character": "Ana Ruiz", "rule": "COLD-01", "target": 10, "total": 13}
    assert roll.items() <= played["rolls"][0].items()
    assert [each["rule"] for each in played["rolls"]].count("COLD-01") == 1
    ana = played["characters"]["Ana Ruiz"]
    assert (ana["ht"], ana["fp"], ana["afflictions"]) == (12, 9, ["frostbite"])


def test_a_script_saved_by_notepad_plays_the_same(replay):
    clean = FIRST_ROLL.read_text()
    assert replay(clean.replace("\n", "\r\n").encode("utf-8-sig")) == replay(clean)


def test_the_seed_decides_the_dice(replay):
    script = "gm: /table start rules:gurps3\ngm: /dice expression:20d6"
    assert replay(script, "--seed", "1") == replay(script, "--seed", "1") != replay(script)


def test_a_refusal_is_a_message_like_any_other(replay):
    status, out, _ = replay("gm: /table start rules:gurps3\nana: /cold weather temperature:0F")
    assert status == 0
    assert "only ana sees this" in out


def test_a_failing_line_is_named_after_all_that_came_before(replay):
    status, out, err = replay("gm: /table start rules:gurps3\ngm: click Fly", "--json")
    assert status == 1
    assert {message["line"] for message in json.loads(out)["messages"]} == {1}
    assert "game.replay, line 2: gm sees no button `Fly`" in err


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("gm: /table start rules:gurps3\nwiat 5m", "line 2: Cannot read `wiat 5m`"),
        ("restart".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_an_unreadable_script_plays_nothing(replay, content, reason):
    status, out, err = replay(content)
    assert (status, out) == (1, "")
    assert reason in err


def test_a_face_that_the_die_lacks_fails_the_line_that_rolls_it(replay):
    status, _, err = replay("gm: /table start rules:gurps3\ndice 7\ngm: /dice expression:1d6")
    assert status == 1
    assert "line 3" in err
    assert "Traceback" not in err


def test_a_missing_script_gets_a_sentence(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "lost.replay")]) == 1
    assert "lost.replay: No such file" in capsys.readouterr().err


async def test_help_loads_no_heavy_library(tmp_path):
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    async with Process.running("bot", "--help", folder=tmp_path, **timed) as process:
        assert await process.status() == 0
    imported = {line.split("|")[-1].strip() for line in process.output.splitlines()}
    assert "bot.cli" in imported
    assert not imported & {"asyncio", "discord", "pydantic", "simcord"}
