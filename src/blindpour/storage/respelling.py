"""When a corrected name is still the same drink."""

from blindpour.storage.names import name_key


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
