import pytest

from rules_engine.dice import chances, parse


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("7", {7: 1}),
        ("2d4-1", {1: 1, 2: 2, 3: 3, 4: 4, 5: 3, 6: 2, 7: 1}),
        ("10-1d3x2", {4: 1, 6: 1, 8: 1}),
        ("1d2+1dF", {0: 1, 1: 2, 2: 2, 3: 1}),
        ("2d4kh1", {1: 1, 2: 3, 3: 5, 4: 7}),
        ("1d6/2", {0: 1, 1: 2, 2: 2, 3: 1}),
        ("1d2-(1d3+1)/2x10", {-19: 1, -18: 1, -9: 2, -8: 2}),
    ],
)
def test_each_total_has_its_share_of_the_ways_in_order(text, ways):
    everything = sum(ways.values())
    expected = [(total, count / everything) for total, count in ways.items()]
    assert list(chances(parse(text)).items()) == expected


@pytest.mark.parametrize("text", ["1d6!", "5d6kh3", "3d20dl1", "1d6!/2", "100d6", "1d4+1d6+1d8"])
def test_dice_that_are_many_or_open_ended_have_no_table(text):
    assert chances(parse(text)) is None
