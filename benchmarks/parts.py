"""How often a part has a best by luck alone, how often a real one is found, and what the analysis costs.

Run `python -m benchmarks.parts`.
"""

import time

import numpy as np

from benchmarks.simulate import in_parts
from blindpour.inference.scoresheet import Scoresheet
from blindpour.inference.summary.best_in_parts import FALSE_AWARDS, summarise

FLIGHTS = 2000
BEER = Scoresheet.parse("beer")


def main():
    rng = np.random.default_rng(0)
    for tasters, items, missing in ((3, 3, 0), (6, 5, 0), (8, 10, 0.1), (20, 16, 0.5)):
        lucky = found = 0
        for _ in range(FLIGHTS):
            lucky += any(part.best for part in summarise(in_parts(rng, BEER, tasters, items, missing)))
            found += summarise(in_parts(rng, BEER, tasters, items, missing, lead=2))[0].best == 1
        print(
            f"{tasters} tasters, {items} samples, {missing:.0%} untasted: "
            f"any best among equals {lucky / FLIGHTS:.1%} (at most {FALSE_AWARDS:.0%}), "
            f"a lead of twice the noise found {found / FLIGHTS:.0%}"
        )
    largest = in_parts(rng, Scoresheet.parse(", ".join(f"{name} 10" for name in "ABCDEFGHIJ")), 500, 50)
    started = time.process_time()
    summarise(largest)
    print(f"500 tasters, 50 samples, 10 parts: {time.process_time() - started:.2f} s of CPU")


if __name__ == "__main__":
    main()
