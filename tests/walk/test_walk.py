import pytest

from tests.walk import anchors
from tests.walk.walk import BrokenWorker, walk

MOVES = 800


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_random_walk_breaks_no_promise(tmp_path, caplog, seed):
    caplog.set_level("ERROR")  # or warnings about the broken worker would bury a fault
    done = await walk(tmp_path, BrokenWorker(), seed, MOVES)
    assert not done.watch.faults, "\n".join(map(str, done.watch.faults.values()))

    # A walk that goes nowhere would break nothing either.
    assert len(anchors.routes() & done.reached.keys()) > len(anchors.routes()) / 2
    assert {f"/{name}" for name in done.explorer.commands} <= done.reached.keys()
    assert {"an unchanged form", "an old message", "a double tap", "a restart"} <= done.reached.keys()
    assert set(anchors.TO_PAPER[:3]) <= done.reached.keys()
    assert {"a planned date", "opennow", "photo!", "unhidenote", "report"} <= done.reached.keys()
    assert max(done.watch.standing.revisions.values()) > 1
