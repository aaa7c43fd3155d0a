"""`python -m blindpour.languages.update [CODE]` matches the catalogues to the source, and can add one."""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from blindpour.languages import FOLDER


def template() -> Catalog:
    """Every message in the source, with the files that use it and the comments left for translators."""
    catalog = Catalog()
    found = extract.extract_from_dir(FOLDER.parent, comment_tags=["TRANSLATORS:"], strip_comment_tags=True)
    for file, line, message, comments, context in found:
        catalog.add(message, None, [(file, line)], auto_comments=comments, context=context)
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
