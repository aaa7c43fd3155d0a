"""The languages that the bot speaks. Each is a gettext catalogue in this folder, such as `de.po`.

`_` and its kin translate into the current language, which follows the work from task to thread to process.
It is English unless `speaking` says otherwise, and so on the command line.
"""

import functools
import gettext
import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from babel import Locale

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    code: str  # such as "de" or "pt_BR"
    catalogue: str | None = None  # its file

    @property
    def name(self) -> str:
        """What its speakers call it."""
        name = Locale.parse(self.code).get_display_name() or self.code
        return name[0].upper() + name[1:]


ENGLISH = Language("en")
AVAILABLE = {"en": ENGLISH} | {po.stem: Language(po.stem, str(po)) for po in sorted(FOLDER.glob("*.po"))}

current_language: ContextVar[Language] = ContextVar("current_language", default=ENGLISH)


def find(locale: str) -> Language | None:
    """The language for a locale such as "pt-BR" or "es-419", if the bot speaks it."""
    return AVAILABLE.get(locale.replace("-", "_")) or AVAILABLE.get(locale.partition("-")[0])


def fingerprint() -> str:
    """Changes whenever a catalogue does."""
    files = [Path(language.catalogue) for language in AVAILABLE.values() if language.catalogue]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(token)


@functools.cache
def translations(language: Language) -> gettext.NullTranslations:
    """A catalogue, compiled in memory so that a translator's one file is all that it takes."""
    if not language.catalogue:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English never needs them

    with Path(language.catalogue).open("rb") as source, io.BytesIO() as compiled:
        mofile.write_mo(compiled, pofile.read_po(source))
        compiled.seek(0)
        return gettext.GNUTranslations(compiled)


@functools.cache
def conventions(language: Language) -> Locale:
    """How it writes numbers, dates and lists. The bot's English is British."""
    return Locale.parse("en_GB" if language == ENGLISH else language.code)


@functools.cache
def _separators(language: Language) -> dict[int, str]:
    symbols = conventions(language).number_symbols["latn"]
    return {ord("."): symbols["decimal"], ord(","): symbols["group"]}


def local_number(figures: str) -> str:
    """A number such as "1,234.5" with the current language's separators."""
    language = current_language.get()
    return figures if language == ENGLISH else figures.translate(_separators(language))


def _(message: str, /, **values: object) -> str:
    """Translate a whole sentence or label, and fill in its `{named}` values."""
    return translations(current_language.get()).gettext(message).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `_`, in the form that suits the count, which is also the value `{count}`."""
    message = translations(current_language.get()).ngettext(singular, plural, count)
    return message.format(count=local_number(f"{count:,}"), **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """As `_`, for English that has two meanings: "Score" is a verb on a button and a noun in a table."""
    return translations(current_language.get()).pgettext(context, message).format_map(values)


def N_(message: str) -> str:
    """Mark text for the catalogues that `_` translates later, as at import no language is known yet."""
    return message
