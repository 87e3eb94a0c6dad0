import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.dice import D4, D6, ScriptedDice, SeededDice, parse
from rules_engine.errors import Refusal


@pytest.mark.parametrize(
    ("text", "spelling", "faces", "total"),
    [
        ("2d", "2d", [6, 1], 7),
        ("1d-3", "1d-3", [1], -2),
        ("1D − 3", "1d-3", [5], 2),
        ("3d\u00a0+ 2", "3d+2", [1, 2, 3], 8),
        ("6dx2", "6d×2", [3] * 6, 36),
        ("6d × 2", "6d×2", [3] * 6, 36),
        ("2*1d+1", "2×1d+1", [4], 9),
        ("1d+1x10", "1d+1×10", [4], 14),
        ("(1d+1)x10", "(1d+1)×10", [4], 50),
        ("10-(d4-1)x(1+1)", "10-(1d4-1)×(1+1)", [3], 6),
        ("d20", "1d20", [20], 20),
        ("2 d 8", "2d8", [8, 7], 15),
        ("d%", "1d100", [100], 100),
        ("4df", "4dF", [-1, 0, 1, -1], -1),
        ("2d6+1d4-1d8+-3", "2d6+1d4-1d8-3", [6, 5, 4, 8], 4),
        ("-d4", "-1d4", [3], -3),
        ("+07", "7", [], 7),
        ("0d+1", "0d+1", [], 1),
        ("4d6k3", "4d6kh3", [2, 6, 1, 5], 13),
        ("2d20KH", "2d20kh1", [3, 17], 17),
        ("2d20kl1", "2d20kl1", [17, 3], 3),
        ("5d4!", "5d4!", [1, 4, 4, 1, 2, 3, 3], 18),
        ("2d4!kh1", "2d4!kh1", [4, 2, 3], 6),
        ("4d6dl1", "4d6dl1", [2, 6, 1, 5], 13),
        ("4d DL", "4ddl1", [2, 6, 1, 5], 13),
        ("4d6dh3+1", "4d6dh3+1", [2, 6, 3, 5], 3),
        ("1d6/2", "1d6/2", [5], 2),
        ("(2d+1) ÷ 2", "(2d+1)/2", [3, 4], 4),
        ("10-1d6/2", "10-1d6/2", [5], 8),
        ("1d/2+1d/2", "1d/2+1d/2", [3, 3], 2),
        ("1d/2x10", "1d/2×10", [5], 20),
        ("3x1d/2", "3×1d/2", [5], 7),
        ("2x(1d/2+1)/3", "2×(1d/2+1)/3", [5], 2),
        ("6/2x(1d+1)", "6/2×(1d+1)", [4], 15),
        ("(1d-4)/2", "(1d-4)/2", [1], -2),
    ],
)
def test_dice_read_as_a_player_means_them(text, spelling, faces, total):
    expression = parse(text)
    roll = expression.roll(ScriptedDice(faces))
    assert (expression.text, roll.total, roll.faces) == (spelling, total, tuple(faces))


def test_bf_03_each_four_is_rolled_again_and_added():
    assert parse("2d4!").roll(ScriptedDice([4, 2, 3])).total == 9


def test_a_plain_term_is_one_draw():
    calls = []

    class Ones:
        def draw(self, count, faces):
            calls.append((count, faces))
            return [1] * count

    parse("3d+2d4+1").roll(Ones())
    assert calls == [(3, D6), (2, D4)]


def test_the_limits_themselves_are_allowed():
    assert parse("600d+400d1000000").dice == 1000
    assert parse("1+" * 99 + "11").roll(ScriptedDice()).total == 110
    assert parse("(" * 99 + "1d" + ")" * 99).dice == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d999999999", "limit is 1,000"),
        ("600d+401d", "1,001 dice"),
        ("1+" * 100 + "1", "limit is 200"),
        ("d1000001", "1,000,000 sides"),
        ("d" + "9" * 100, "1,000,000 sides"),
        ("d0", "no d0"),
        ("d1!", "for ever"),
        ("(1dx100000)x100000", "1,000,000,000"),
        ("1d+1000000001", "1,000,000,000"),
        ("2d6kh3", "cannot keep 3"),
        ("2d6kh0", "cannot keep 0"),
        ("2d6dl2", "cannot drop 2"),
        ("2d6dh0", "cannot drop 0"),
        ("600d/2+401d", "1,001 dice"),
        ("1d/0", "number above 0"),
        ("6/1d", "number above 0"),
        ("1/2x1d", "1/2 is not whole"),
        (" ", "empty"),
        ("2d+", "stops short"),
        ("2d6 3", r"\+ is missing"),
        ("1 2", r"\+ is missing"),
        ("1dx1d", "only by a number"),
        ("(1d+1", "not closed"),
        ("1d)", "out of place"),
        ("1.5d", "out of place"),
        ("(" * 200, "stops short"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


PIECES = st.sampled_from([*"0126dDF%!+-−x*/() ", "2d", "d6", "kh", "kl", "dl", "+1", "999"])


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text(max_size=20) | st.lists(PIECES, max_size=8).map("".join))
def test_any_text_is_refused_or_rolls_and_keeps_its_meaning_when_respelled(text):
    try:
        expression = parse(text)
    except Refusal:
        return
    assert parse(expression.text) == expression
    roll = expression.roll(SeededDice(0))
    assert len(roll.faces) >= expression.dice
    assert expression.roll(ScriptedDice(roll.faces)) == roll
