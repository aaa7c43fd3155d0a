"""A made-up language: English in wide letters, 40% longer. A plain letter in it has slipped through.

It takes Ukrainian's code, so that Discord knows it and its dates and lists have no Latin letters either.
"""

import functools
import math
import re
import string
from contextlib import contextmanager
from unittest.mock import patch

from babel.messages import Catalog, pofile

from blindpour import languages
from blindpour.languages.update import template

CODE = "uk"
FILLER = "˜"

_WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
_NARROW = {wide: letter for letter, wide in _WIDE.items()} | {ord(FILLER): None}
_MARKUP = re.compile(r"(<t:\{\w+\}:\w>|\{[^{}]*\})")


def _translate(message, context):
    if context == "typed time":  # lists of words, which a filler would spoil
        return message
    pieces = _MARKUP.split(message)
    pieces[::2] = [piece.translate(_WIDE) for piece in pieces[::2]]
    longest = max(range(0, len(pieces), 2), key=lambda place: len(pieces[place]))
    filler = FILLER * math.ceil(0.4 * sum(map(len, pieces[::2])))
    pieces[longest] = re.sub(r"(?<=[ａ-ｚＡ-Ｚ])", filler, pieces[longest], count=1)
    return "".join(pieces)


@functools.cache
def _catalog():
    catalog = Catalog("en", fuzzy=False)
    for message in list(template())[1:]:
        forms = [
            _translate(form, message.context)
            for form in (message.id if message.pluralizable else [message.id])
        ]
        catalog.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
    return catalog


@contextmanager
def installed(folder):
    """Add the language to those that the bot speaks."""
    with (file := folder / f"{CODE}.po").open("wb") as target:
        pofile.write_po(target, _catalog())
    language = languages.Language(CODE, str(file))
    with patch.dict(languages.AVAILABLE, {CODE: language}):
        yield language


def in_english(shown):
    """Translate a text back, or all the texts of a payload."""
    if isinstance(shown, list):
        return [in_english(part) for part in shown]
    if isinstance(shown, dict):
        return {
            key: part if key in ("custom_id", "value") else in_english(part) for key, part in shown.items()
        }
    if not isinstance(shown, str):
        return shown
    return re.sub(r"(?<=\d),(?=\d)", ".", shown.translate(_NARROW).replace(" і ", " and "))
