"""Each public function of the rules has a docstring that first says what it does."""

import ast
from pathlib import Path

import touban.kq

# A docstring that opens with one of these describes or remarks, where a verb would tell.
NO_VERBS = {"A", "An", "The", "For", "Whether", "Where", "What", "As", "In", "If", "It", "Only"}
NO_VERBS |= {"These", "Those", "Both", "With"}


def unexplained(body):
    for node in body:
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield from unexplained(node.body)
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            first, *_ = (ast.get_docstring(node) or "?").split()
            if first in NO_VERBS or not first.istitle():
                yield node.name


def test_every_public_function_says_what_it_does():
    paths = sorted(Path(touban.kq.__file__).parent.rglob("*.py"))
    bodies = [ast.parse(path.read_text(encoding="utf-8")).body for path in paths]
    assert bodies
    assert [name for body in bodies for name in unexplained(body)] == []


def test_a_missing_docstring_and_an_aside_are_noticed():
    source = 'def bare(): ...\nclass Row:\n    def aside(self): "The answer is who sees it."'
    assert list(unexplained(ast.parse(source).body)) == ["bare", "aside"]
