import ast
import re
from pathlib import Path

import pytest

from rules_engine import rulebook
from rules_engine.rulebook.book import Kind

TESTS = Path(__file__).parents[2]
CITATION = re.compile(r"(?<![a-z0-9])(?=([a-z][a-z0-9]*)[-_](\d+)(?!\d))")
SCRIPT_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)


def words_in_use(node):
    """The names of the tests and the strings that they work with, which leaves out docstrings."""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)):
            yield SCRIPT_COMMENT.sub("", text)
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) if name.startswith("test_"):
            yield name
    for child in ast.iter_child_nodes(node):
        yield from words_in_use(child)


def citations(source):
    """An id counts as the rulebook prints it, or in lower case with an underscore."""
    words = "\n".join(words_in_use(ast.parse(source))).lower()
    return {f"{family}-{number}".upper() for family, number in CITATION.findall(words)}


def test_every_rule_that_the_bot_applies_is_cited_by_a_test():
    files = (path for path in TESTS.rglob("test_*.py") if path.parent != Path(__file__).parent)
    cited = set().union(*(citations(path.read_text(encoding="utf-8")) for path in files))
    rules = (rule for page in rulebook.pages() for rule in page.rules)
    applied = [rule.id for rule in rules if rule.kind is not Kind.NOTE]
    assert applied
    assert [rule for rule in applied if rule not in cited] == []


@pytest.mark.parametrize(
    "source",
    [
        "def test_mud_01_halves_move(): ...",
        "async def test_wading_is_mud_01(): ...",
        "def test_wading(): assert t.targets('MUD-01') == [10]",
        "@parametrize('rule', ['MUD-01'])\ndef test_wading(rule): ...",
    ],
)
def test_an_id_counts_in_the_name_or_the_data_of_a_test(source):
    assert citations(source) == {"MUD-01"}


@pytest.mark.parametrize(
    "source",
    [
        "def test_wading(): ...  # MUD-01",
        "def test_wading():\n    '''MUD-01.'''",
        "'''Wading (MUD-01).'''",
        "def test_wading(): play('''\n    # MUD-01\n    wait 1m''')",
        "def mud_01(): ...",
    ],
)
def test_an_id_does_not_count_in_a_comment_a_docstring_or_a_helpers_name(source):
    assert citations(source) == set()
