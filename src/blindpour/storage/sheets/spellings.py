"""One spelling for each taster and sample in a file."""

from collections import Counter

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, tidy
from blindpour.storage.sheets.entries import Pour


def taster_names(written: Counter[str]) -> dict[str, str]:
    """Each name as written, to the commonest of its spellings."""
    commonest: dict[str, str] = {}
    for name, _ in written.most_common():
        commonest.setdefault(name_key(tidy(name)), tidy(name))
    return {name: commonest[name_key(tidy(name))] for name in written}


def sample_names(pours: set[Pour]) -> dict[Pour, str]:
    """Each pour's name, with its maker or vintage where the name alone would make two drinks one."""
    names = {pour: tidy(pour.sample) for pour in pours}
    for detail in ("maker", "vintage"):
        details = {pour: tidy(getattr(pour, detail)) for pour in pours if not is_blank(getattr(pour, detail))}
        drinks = {(name_key(names[pour]), name_key(text)) for pour, text in details.items()}
        shared = Counter(name for name, _ in drinks)
        names |= {p: f"{names[p]} ({text})" for p, text in details.items() if shared[name_key(names[p])] > 1}
    return names
