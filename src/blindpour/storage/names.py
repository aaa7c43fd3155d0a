"""When two spellings are one name."""

import unicodedata

# Letters that people type plainly, but that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def name_key(name: str) -> str:
    """Equal for spellings that differ only in case, accents and spacing."""
    if name.isascii():  # the same result, several times as fast
        return "".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    # Only Latin-style accents go: in Japanese or Hindi a combining mark makes another word.
    return "".join(
        letter for letter in letters if not letter.isspace() and not "\u0300" <= letter <= "\u036f"
    )
