"""How often `/palate` calls a taster steadier or less steady, by luck and where they really are.

Run `python -m benchmarks.steadiness`.
"""

import random
from collections import Counter

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.scale import Scale
from blindpour.inference.steadiness import assess, repeats

CLUBS = 2000
SCALE = Scale(1, 5, 0.5)
POURS = (1, 2, 3, 4, 5, 1)  # the first drink comes again
NOISE = 0.4  # of an ordinary taster, in points


def evening(rng, noises):
    """Scores for five drinks. A taster's liking for a drink is the same in both of its glasses."""
    quality = {item: rng.gauss(3.2, 0.7) for item in set(POURS)}
    ratings = []
    for taster, noise in enumerate(noises):
        harshness = rng.gauss(0, 0.3)
        liking = {item: rng.gauss(level - harshness, 0.3) for item, level in quality.items()}
        for item in POURS:
            score = round(rng.gauss(liking[item], noise) / SCALE.step) * SCALE.step
            ratings.append(Rating(taster, item, min(max(score, SCALE.low), SCALE.high)))
    return Dataset(SCALE, list(quality), ratings)


def findings(rng, clubs, tasters, evenings, times_as_noisy):
    """The share of clubs in which each finding is given to one taster, among ordinary ones."""
    noises = [NOISE * times_as_noisy] + [NOISE] * (tasters - 1)
    found = Counter(
        assess([repeat for _ in range(evenings) for repeat in repeats(evening(rng, noises), 0)]).finding
        for _ in range(clubs)
    )
    return Counter({finding: number / clubs for finding, number in found.items()})


def main():
    rng = random.Random(0)
    for tasters, evenings in ((4, 3), (6, 6), (6, 12), (20, 6)):
        for times in (1, 3, 8, 1 / 3):
            found = findings(rng, CLUBS, tasters, evenings, times)
            print(
                f"{tasters} tasters, {evenings} evenings, {times:.2g} times the others' noise: "
                f"steadier {found['steadier']:.1%}, less steady {found['less_steady']:.1%}"
            )


if __name__ == "__main__":
    main()
