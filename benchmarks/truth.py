"""Many tastings whose truth is known: `python -m benchmarks.truth [--alone] [SEED...]`.

With `--alone`, each twist happens by itself at each occasion, which shows what causes a fault.
A single seed also prints all that its people did.
"""

import asyncio
import logging
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.figures import print_figures
from tests.truth.party import OCCASIONS, TWISTS
from tests.truth.story import play

SEEDS = range(20 * len(OCCASIONS))


async def tell(seed, twists=None):
    with tempfile.TemporaryDirectory() as folder:
        return await play(Path(folder) / "club.db", seed, twists)


async def together(seeds):
    happened, found, faulty = Counter(), Counter(), 0
    for seed in seeds:
        story = await tell(seed)
        happened.update(story.happened)
        found.update(story.world.faults.keys())
        faulty += bool(story.world.faults)
        if len(seeds) == 1:
            print(*story.world.diary, sep="\n")
        for kind, case in story.world.faults.items():
            print(f"Seed {seed}, {story.occasion}. {kind}: {case}", flush=True)
    for twist in TWISTS:
        yield f"Tastings with {twist}", str(happened[twist]), "", None
    for kind, times in found.most_common():
        yield kind, str(times), "0", False
    yield "Tastings with a fault", f"{faulty} of {len(seeds)}", "0", not faulty


async def alone(seeds):
    for twist in [None, *TWISTS]:
        stories = [await tell(seed, {twist}) for seed in seeds]
        faults = [story.world.faults for story in stories if story.happened or not twist]
        kinds = ", ".join(sorted({kind for found in faults for kind in found}))
        yield twist or "no twist", f"{sum(map(bool, faults))} of {len(faults)} {kinds}", "0", not kinds


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # that the model does not run
    seeds = [int(seed) for seed in sys.argv[1:] if seed != "--alone"]
    figures = alone(seeds or range(len(OCCASIONS))) if "--alone" in sys.argv else together(seeds or SEEDS)
    asyncio.run(print_figures("Tastings whose truth is known", figures))
