"""Which changes to a revealed tasting's glasses the channel must be told about."""

from difflib import get_close_matches
from sqlite3 import Connection

from blindpour.storage import results, reveals, samples
from blindpour.storage.names import name_key
from blindpour.storage.prose import and_list
from blindpour.storage.samples import Sample
from blindpour.storage.tastings import Tasting

Awards = dict[str, object]


def awards(db: Connection, tasting: Tasting) -> Awards:
    """Those of a revealed tasting's awards that hang on names and prices, and have been given."""
    if tasting.state != "revealed" or results.latest(db, tasting).result is None:
        return {}
    reveal = reveals.load(db, tasting)
    holders = {
        "value": reveal.best_value(),
        "guesser": reveal.best_guess,
        "bringers": reveal.winning_bringers(),
    }
    return {award: holder for award, holder in holders.items() if holder}


def news(db: Connection, tasting: Tasting, before: dict[int, Sample], awarded: Awards) -> str | None:
    """A sentence on what no longer holds. None after first names, first prices or a mended spelling."""
    old_keys = [name_key(sample.name) for sample in before.values() if sample.name]
    renamed = []
    for glass, sample in samples.of(db, tasting).items():
        old = before[glass].name
        if old and not sample.voided and not _is_respelling(old, sample.name, old_keys):
            renamed.append(glass)
    if renamed:
        return f"The host changed the name on {_glasses(renamed)}."
    now = awards(db, tasting)
    if any(now.get(award) != holder for award, holder in awarded.items()):
        return "The host corrected a name or a price, which changes an award."
    return None


def _is_respelling(old: str, new: str | None, old_keys: list[str]) -> bool:
    """The new name is close to the old one, and closer to it than to any other at the table."""
    return new is not None and get_close_matches(name_key(new), old_keys, n=1) == [name_key(old)]


def _glasses(glasses: list[int]) -> str:
    return f"{'glass' if len(glasses) == 1 else 'glasses'} {and_list([str(glass) for glass in glasses])}"
