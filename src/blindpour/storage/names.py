"""Names as text: when two spellings are one name."""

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


def is_respelling(old: str, new: str) -> bool:
    """Whether the names differ only by slips of the thumb. In doubt they are two drinks.

    "Zwickl" is "Zwickel", but "Rochefort 8" is not "Rochefort 10", nor "Batch A" "Batch B".
    """
    if name_key(old) == name_key(new):
        return True
    old_words, new_words = old.split(), new.split()
    if len(old_words) != len(new_words):
        return False
    return all(map(_is_same_word, map(name_key, old_words), map(name_key, new_words)))


def _is_same_word(old: str, new: str) -> bool:
    """A word of four Latin letters or more may have one wrong, missing or out of order, but not its first."""
    if old == new:
        return True
    letters = old + new
    if not letters.isascii() or not letters.isalpha() or max(len(old), len(new)) < 4:
        return False
    if old[:1] != new[:1] or set(letters) <= set("ivx"):  # Roman numerals count as digits
        return False
    while old[:1] == new[:1]:
        old, new = old[1:], new[1:]
    is_transposed = old[:2] == new[:2][::-1] and old[2:] == new[2:]
    return is_transposed or old[1:] in (new, new[1:]) or old == new[1:]
