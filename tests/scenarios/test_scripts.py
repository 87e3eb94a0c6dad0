"""Every scenario, and every example in the manual, plays to its end as its author meant.

To a replay, a refusal is a message like any other. Here it fails the script, unless the line above
the step is a comment that quotes some of it:

    # Refused: Only this table's GM
    ana: /hazard end
"""

from pathlib import Path

import pytest

from bot.interactions import exchange
from bot.offline.script import parse
from bot.render import house

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted([*ROOT.glob("tests/scenarios/*.replay"), *ROOT.glob("docs/examples/*.replay")])
MARK = "# Refused:"


@pytest.fixture
def refusals(monkeypatch):
    """The reasons that the bot gives for refusing, from each place that words one."""
    reasons = []

    def noting(word):
        def noted(reason, *rest):
            reasons.append(str(reason))
            return word(reason, *rest)

        return noted

    monkeypatch.setattr(exchange, "_apology", noting(exchange._apology))
    monkeypatch.setattr(house, "form_refused", noting(house.form_refused))
    return reasons


async def surprises(game, refusals, script):
    """Play a script. Returns each step that was refused unmarked, or marked and not so refused."""
    above = ["", *map(str.strip, script.split("\n"))]
    found = []
    for line in parse(script):
        refusals.clear()
        await game.play("\n" * (line.number - 1) + line.text)  # An error then names its line.
        comment = above[line.number - 1]
        expected = comment.removeprefix(MARK).strip() if comment.startswith(MARK) else ""
        reason = " ".join(refusals)
        if not (expected in reason if expected else not refusals):
            found.append((line.number, reason or "not refused"))
    return found


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_script_plays_to_its_end_and_rolls_all_its_dice(game, refusals, script):
    game.player.folder = script.parent
    assert await surprises(game, refusals, script.read_text(encoding="utf-8-sig")) == []
    assert game.messages
    assert not game.dice.remaining


@pytest.mark.parametrize(
    ("comment", "member", "lines"),
    [
        ("# The cold sets in.", "gm", []),
        ("# The cold sets in.", "ana", [3]),
        ("# Refused: Only this table's GM", "ana", []),
        ("# Refused: Only this table's GM", "gm", [3]),
        ("# Refused: too cold", "ana", [3]),
        ("# Refused:", "ana", [3]),
    ],
)
async def test_a_script_must_mark_each_refusal_and_no_other_step(
    game, refusals, comment, member, lines
):
    script = f"gm: /table start rules:gurps3\n{comment}\n{member}: /cold weather temperature:0F"
    assert [number for number, _ in await surprises(game, refusals, script)] == lines


async def test_a_command_with_no_table_is_a_refusal(game, refusals):
    assert [number for number, _ in await surprises(game, refusals, "gm: /camp")] == [1]


async def test_a_form_that_is_sent_back_is_a_refusal(game, refusals):
    script = """\
        gm: /table start rules:gurps3
        gm: /hazard define
        gm: fill "Name" "Mud" "Roll, and how often" "HT every 5"
    """
    assert [number for number, _ in await surprises(game, refusals, script)] == [3]
