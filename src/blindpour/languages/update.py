"""`python -m blindpour.languages.update [CODE]` matches the catalogues to the source, and can add one."""

import ast
import re
import sys
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path

from babel.messages import Catalog, pofile

from blindpour.languages import FOLDER

_FOR_TRANSLATORS = re.compile(r"# TRANSLATORS: (.*(?:\n *#.*)*)")


def _messages(source: str) -> Iterator[tuple[str | tuple[str, str], str | None, int]]:
    """Each message with its context and line. Babel's own reader loses those that are another's value."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(message))]):
                yield message, None, node.lineno
            case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
                yield (one, many), None, node.lineno
            case ast.Call(ast.Name("pgettext"), [ast.Constant(str(context)), ast.Constant(str(message))]):
                yield message, context, node.lineno


def template() -> Catalog:
    """Every message in the source, with the files that use it and the comments left for translators."""
    catalog = Catalog()
    for file in sorted(FOLDER.parent.rglob("*.py")):
        source, name = file.read_text("utf-8"), file.relative_to(FOLDER.parent).as_posix()
        comments = {
            source.count("\n", 0, comment.end()) + 1: re.sub(r"\n *#", "", comment[1])
            for comment in _FOR_TRANSLATORS.finditer(source)
        }
        for message, context, line in sorted(_messages(source), key=itemgetter(2)):
            above = [comments.pop(last_line) for last_line in list(comments) if last_line <= line]
            catalog.add(message, None, [(name, line)], auto_comments=above, context=context)
    return catalog


def update(file: Path, messages: Catalog) -> Catalog:
    """Add the new messages untranslated, and drop those that have gone."""
    catalog = Catalog(file.stem, project="blindpour", header_comment="# blindpour", fuzzy=False)
    if file.exists():
        with file.open("rb") as source:
            catalog = pofile.read_po(source)
    catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "80% of" for a placeholder
    with file.open("wb") as target:
        pofile.write_po(target, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    return catalog


def main(new_codes: list[str]) -> None:
    messages = template()
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}):
        catalog = update(file, messages)
        missing = sum(not any(message.string or "") for message in catalog)
        print(f"{file.name}: {missing} of {len(catalog)} messages are still to be translated.")


if __name__ == "__main__":
    main(sys.argv[1:])
