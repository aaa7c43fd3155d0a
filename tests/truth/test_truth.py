import shutil

from tests.truth import photos
from tests.truth.party import OCCASIONS, TWISTS
from tests.truth.story import play

SEEDS = range(2 * len(OCCASIONS))


async def test_what_is_published_is_what_happened(tmp_path, empty_database, caplog):
    caplog.set_level("ERROR")  # or warnings about the broken worker would bury a fault
    happened = set()
    for seed in SEEDS:
        party = await play(shutil.copy(empty_database, tmp_path / f"{seed}.db"), seed)
        assert not party.world.faults, f"`python -m benchmarks.truth {seed}` tells the whole story."
        happened |= party.happened
    assert happened == {*TWISTS, "a hidden note", *photos.SIGHTS}
    assert not caplog.records
