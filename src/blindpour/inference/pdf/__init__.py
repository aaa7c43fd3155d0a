"""PDFs, typeset by Typst. Each has a module that says what is on its pages, and a template that lays it out.

A template gets its data as JSON, so people's text is never read as markup. Bytes arrive in base64.
"""

from pathlib import Path
from typing import Any

from msgspec import json, to_builtins

from blindpour.inference.typefaces import ISOLATES, all_fonts, plain_line
from blindpour.languages import conventions, current_language


def typeset(template: str, data: object) -> bytes:
    """Make a PDF from a template in this folder, which imports `data` and the house style from `page.typ`."""
    import typst  # here, so that the bot can name a job without loading it

    fonts = typst.Fonts(False, False, list({path.parent for path in all_fonts()}))
    family = {Path(font.path): font.family for font in fonts.fonts() if font.path}
    locale = conventions(current_language.get())
    inputs = {
        "data": _plain(to_builtins(data, builtin_types=[bytes])),
        "fonts": [family[path] for path in all_fonts()],
        "locale": {"lang": locale.language, "region": locale.territory},
    }
    return typst.compile(
        Path(__file__).with_name(template),
        font_paths=fonts,
        sys_inputs={name: json.encode(value).decode() for name, value in inputs.items()},
        pdf_tags=False,
    )


def _plain(data: Any) -> Any:
    """The data with each of its texts as a plain line."""
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_plain, data))
    return plain_line(data, keep=ISOLATES) if isinstance(data, str) else data
