"""What a heading says about the cells under it."""

import re
from functools import lru_cache

from blindpour.storage.names import name_key
from blindpour.storage.sheets import vocabulary

_ROLES = {name_key(word): role for role, words in vocabulary.ROLES.items() for word in words.split()}
_PRECEDENCE = list(vocabulary.ROLES)
_FILLER = {name_key(word) for word in vocabulary.FILLER.split()}
_SYMBOLS = {"#": "glass", "%": "fact", "€": "price", "$": "price", "£": "price", "ø": "summary"}
_SYMBOLS |= dict.fromkeys(("⌀", "∅", "σ", "∑", "x̄", "μ"), "summary")
# Units and ranges: "(€)", "1-10", "/10", "out of 5", "100 ml".
_ASIDE = re.compile(r"\(.*?\)|\d+\s*(?:-|–|to)\s*\d+|(?:/|out of)\s*[\d.,]+|[\d.,]+\s*(?:[mc]?l|k?g|oz)\b")


def words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:200])
    return re.findall(r"[^\W\d_]+|\d+", " ".join(map(name_key, spaced.split())))


@lru_cache(maxsize=2**14)
def role(heading: str) -> str | None:
    """A key of `vocabulary.ROLES`, if every word is known: "Beer price" has a role, "Ann Price" has none."""
    if symbol := _SYMBOLS.get(heading.strip().lower()):
        return symbol
    found = words(_ASIDE.sub(" ", heading[:200]))
    if joined := _ROLES.get("".join(found)):
        return joined
    if not all(word in _ROLES or word in _FILLER for word in found):
        return None
    roles = {_ROLES[word] for word in found if word in _ROLES}
    if roles == {"sample", "glass"}:  # "Beer no."
        return "glass"
    if roles == {"sample", "score"} and found[0] in ("which", "what"):  # "Which beer are you rating?"
        return "sample"
    return min(roles, key=_PRECEDENCE.index, default=None)


def mentioned(heading: str) -> set[str]:
    """The roles of whichever words are known."""
    return {_ROLES[word] for word in words(heading) if word in _ROLES}
