"""Every catalogue translates exactly the messages in the source, with the same values."""

import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import pofile

from blindpour.inference.scoresheet import PART_PRESETS, Scoresheet
from blindpour.languages import AVAILABLE, speaking, update

UPDATE = "Run `python -m blindpour.languages.update`, and translate what it adds."
# What Discord turns into a time or a mention, and the names of commands, which are never translated.
LITERAL = re.compile(r"<[t@#][^>]*>|(?<=`)/[a-z]+(?: (?:start|manage|board|bring))?")


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def values(text):
    named = {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}
    return named | set(LITERAL.findall(text))


def faults_of(message):
    if message.fuzzy or not all(forms(message.string)):
        yield "is not translated"
        return
    english = [values(form) for form in forms(message.id)]
    allowed = set.union(*english) | ({("count", "")} if message.pluralizable else set())
    for place, form in enumerate(forms(message.string)):
        needed = english[-1] if place else set.intersection(*english)
        if not needed <= values(form) <= allowed:
            yield f"has other values: {form}"
        if any(Counter(re.findall(r"\*\*|`", form))[mark] % 2 for mark in ("**", "`")):
            yield f"leaves markup open: {form}"


def messages(catalog):
    return {(message.context, *forms(message.id)): message for message in catalog if message.id}


@pytest.fixture(scope="module")
def source():
    return messages(update.template())


@pytest.mark.parametrize("code", sorted(AVAILABLE.keys() - {"en"}))
def test_a_catalogue_is_complete_and_current(source, code):
    with Path(AVAILABLE[code].catalogue).open("rb") as file:
        translated = messages(pofile.read_po(file, abort_invalid=True))
    assert not source.keys() - translated.keys(), UPDATE
    assert not translated.keys() - source.keys(), UPDATE
    faults = [f"{key} {fault}" for key, message in translated.items() for fault in faults_of(message)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("code", AVAILABLE)
def test_a_translated_preset_has_all_its_parts_and_can_be_typed_back(code):
    with speaking(AVAILABLE[code]):
        for sheet in map(Scoresheet.parse, PART_PRESETS):
            assert Scoresheet.read(sheet.typed()) == sheet


def test_a_new_language_is_one_file_that_keeps_its_translations_when_updated(tmp_path):
    template, file = update.template(), tmp_path / "pl.po"
    catalog = update.update(file, template)
    assert catalog.num_plurals == 3
    assert list(faults_of(catalog["Settings"])) == ["is not translated"]

    text = file.read_text("utf-8").replace('"Settings"\nmsgstr ""', '"Settings"\nmsgstr "Ustawienia {nazwa}"')
    file.write_text(f'{text}\nmsgid "Gone"\nmsgstr "Nie ma"\n', "utf-8")
    catalog = update.update(file, template)
    assert list(faults_of(catalog["Settings"])) == ["has other values: Ustawienia {nazwa}"]
    assert "Nie ma" not in file.read_text("utf-8")
