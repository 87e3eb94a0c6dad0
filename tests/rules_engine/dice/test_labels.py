import pytest

from rules_engine.dice import parse_damage, parse_labelled
from rules_engine.errors import Refusal


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2 d 8 x 2", "2d8×2", ""),
        ("1d20+5 stealth", "1d20+5", "stealth"),
        ("1d20 + 5 Sleight of  Hand", "1d20+5", "Sleight of Hand"),
        ("2d fire", "2d", "fire"),
        ("3d6 DX", "3d6", "DX"),
        ("3d6 vs 12", "3d6", "vs 12"),
        ("4d6 dl1 for Strength", "4d6dl1", "for Strength"),
        ("1d6 x 2 x-rays", "1d6×2", "x-rays"),
        ("2d6[fire]", "2d6", "[fire]"),
        ("d20 (luck)", "1d20", "(luck)"),
        ("d20 # round 2", "1d20", "# round 2"),
        ("3d(2) burn", "3d", "(2) burn"),
        ("6dx2 (0.5)", "6d×2", "(0.5)"),
        ("1dx(2) cut", "1d×(2)", "cut"),
    ],
)
def test_words_after_dice_are_a_label(text, dice, label):
    expression, found = parse_labelled(text)
    assert (expression.text, found) == (dice, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20+5 stealth with advantage", "2d20kh1"),
        ("4d6 drop lowest", "4d6dl1"),
        ("3d6 exploding", "5d4!"),
        ("4d6 r1", "knows only"),
        ("2d6 fire + 1d6 cold", "before the words"),
        ("1d20 stealth +5", "before the words"),
        ("1d20 stealth -1", "before the words"),
        ("2d6 plus 3", "before the words"),
        ("1d20 + dex", "stops short"),
        ("2d6 kh3 stats", "cannot keep 3"),
        ("9999d6 fire", "limit is 1,000"),
        ("1d6 " + "a" * 200, "limit is 200"),
        ("stealth 1d20", "not a dice roll"),
    ],
)
def test_words_that_were_meant_to_count_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_labelled(text)


@pytest.mark.parametrize("label", ["cut", "(2) burn", "pi++", "cr ex", "Fire damage", "(10)"])
def test_damage_may_have_a_divisor_and_a_type(label):
    expression, found = parse_damage(f"3d {label}")
    assert (expression.text, found) == ("3d", label)


@pytest.mark.parametrize("text", ["2 dice", "1d fat", "1d6 per turn"])
def test_damage_has_no_other_label(text):
    with pytest.raises(Refusal, match="not a type of damage"):
        parse_damage(text)
