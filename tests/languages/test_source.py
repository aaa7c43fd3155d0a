"""Mistakes in calling the translation functions, which would otherwise show only on a rare screen."""

import ast
from collections import defaultdict
from string import Formatter

import pytest

from blindpour.languages import FOLDER

TEXTS = {"_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}


def value_names(message):
    return {name for _text, name, _format, _conversion in Formatter().parse(message) if name is not None}


def calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEXTS:
            yield node


@pytest.fixture(scope="module")
def modules():
    return {file: ast.parse(file.read_bytes()) for file in FOLDER.parent.rglob("*.py")}


def test_each_message_is_literal_and_is_given_the_values_that_it_names(modules):
    faults = []
    for file, tree in modules.items():
        for call in calls(tree):
            texts = call.args[TEXTS[call.func.id]]
            if call.func.id == "_" and isinstance(texts[0], ast.Name | ast.Attribute | ast.Subscript):
                continue  # marked elsewhere, with N_
            given = {keyword.arg for keyword in call.keywords}
            if not all(isinstance(text, ast.Constant) for text in texts):
                faults.append(f"{file}:{call.lineno} builds its message")
                continue
            named = set().union(*(value_names(text.value) for text in texts))
            if call.func.id == "ngettext":
                named -= {"count"}
            if named != given:
                faults.append(f"{file}:{call.lineno} names {named} and is given {given}")
    assert not faults, "\n".join(faults)


def test_no_variable_hides_the_translation_function(modules):
    faults = []
    for file, tree in modules.items():
        if any(call.func.id == "_" for call in calls(tree)):
            for node in ast.walk(tree):
                is_assigned = isinstance(node, ast.Name) and node.id == "_" and type(node.ctx) is ast.Store
                if is_assigned or (isinstance(node, ast.arg) and node.arg == "_"):
                    faults.append(f"{file}:{node.lineno}")
    assert not faults, "\n".join(faults)


def test_nothing_is_translated_at_import_when_no_language_is_known(modules):
    faults = []
    for file, tree in modules.items():
        bodies = [node.body for node in ast.walk(tree) if isinstance(node, ast.Lambda)]
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                bodies += node.body
        early = set(calls(tree)) - {call for body in bodies for call in calls(body)}
        faults += [f"{file}:{call.lineno}" for call in early]
    assert not faults, "\n".join(faults)


def test_no_english_is_both_a_message_and_the_singular_of_another(modules):
    """A catalogue has one entry for both, so one of them would stay English."""
    plurals = defaultdict(set)
    for tree in modules.values():
        for call in calls(tree):
            texts = [text.value for text in call.args[:2] if isinstance(text, ast.Constant)]
            if texts and call.func.id != "pgettext":
                plurals[texts[0]].add(tuple(texts[1:]))
    assert not {message: found for message, found in plurals.items() if len(found) > 1}
