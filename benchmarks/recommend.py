"""A personal prediction beside the club's favourites, on hidden scores: `python -m benchmarks.recommend`.

A real taster misses one tasting of the beer club, or a third of another panel's samples. Each method picks
one of those, and earns the hidden score for it, less their hidden mean, in the panel's standard deviations.
The favourites are by an additive fit, which stands in for a leaderboard's in each of the many trials. The
personal prediction adds what like-minded tasters thought. It lives here until it beats the favourites.
"""

import random
from collections import defaultdict
from math import sqrt
from statistics import fmean, pstdev, stdev

from benchmarks.panels import SCALES, real_panels

FEWEST_MISSED, FEWEST_KEPT = 2, 4
TRIALS = 150  # a panel, or one a taster if that is more
HALF_TRUSTED = 10  # items in common, at which a likeness counts half
ROUNDS = 3


def levels(ratings):
    """Each taster's usual score, and what each item adds to it. Few scores are drawn towards the middle."""
    middle = fmean(rating.score for rating in ratings)
    usual = defaultdict(lambda: middle)
    adds = {}
    for _ in range(ROUNDS):
        by_item, by_taster = defaultdict(list), defaultdict(list)
        for rating in ratings:
            by_item[rating.item].append(rating.score - usual[rating.taster])
        adds = {item: sum(gaps) / (len(gaps) + 1) for item, gaps in by_item.items()}
        for rating in ratings:
            by_taster[rating.taster].append(rating.score - adds[rating.item])
        usual = {taster: (sum(given) + middle) / (len(given) + 1) for taster, given in by_taster.items()}
    return usual, adds


def quirks(ratings):
    """By taster and item, what is left of a score after the taster's habit and the item's merit."""
    usual, adds = levels(ratings)
    left = defaultdict(dict)
    for rating in ratings:
        left[rating.taster][rating.item] = rating.score - usual[rating.taster] - adds[rating.item]
    return left


def leanings(everyone, taster):
    """The points to add to each item for this taster: the others' `quirks`, weighted by likeness."""
    own = everyone.get(taster, {})
    sums = defaultdict(float)
    weights = defaultdict(lambda: 1.0)  # the club's own opinion
    for other, theirs in everyone.items():
        if other != taster and (likeness := alike(own, theirs)):
            for item, quirk in theirs.items():
                sums[item] += likeness * quirk
                weights[item] += abs(likeness)
    return {item: total / weights[item] for item, total in sums.items()}


def alike(own, theirs):
    shared = [item for item in theirs if item in own]
    size = sqrt(sum(own[item] ** 2 for item in shared) * sum(theirs[item] ** 2 for item in shared))
    if size < 1e-9:
        return 0
    cosine = sum(own[item] * theirs[item] for item in shared) / size
    return cosine * len(shared) / (len(shared) + HALF_TRUSTED)


def absences(name, panels, taster, times, rng):
    """Sets of items to hide from one taster."""
    nights = [sorted({one.item for one in panel.ratings if one.taster == taster}) for panel in panels]
    tasted = sorted(set().union(*nights))
    if name != "beer_club":
        nights = [rng.sample(tasted, len(tasted) // 3) for _ in range(times)]
    return [set(night) for night in nights if FEWEST_MISSED <= len(night) <= len(tasted) - FEWEST_KEPT]


def trial(ratings, taster, missed):
    """The points that the club's favourite and the personal pick earn."""
    seen = [one for one in ratings if one.taster != taster or one.item not in missed]
    _, merit = levels(seen)
    leaning = leanings(quirks(seen), taster)
    hidden = {one.item: one.score for one in ratings if one.taster == taster and one.item in missed}
    hidden = {item: score for item, score in hidden.items() if item in merit}
    if len(hidden) < FEWEST_MISSED:
        return None
    favourite = max(hidden, key=merit.get)
    personal = max(hidden, key=lambda item: merit[item] + leaning.get(item, 0))
    return hidden[favourite] - fmean(hidden.values()), hidden[personal] - fmean(hidden.values())


def measure(name):
    """Each taster's mean earnings by the two methods."""
    rng, panels = random.Random(0), real_panels(name)
    ratings = [rating for panel in panels for rating in panel.ratings]
    tasters, spread = sorted({one.taster for one in ratings}), pstdev(one.score for one in ratings)
    earned = []
    for taster in tasters:
        missing = absences(name, panels, taster, max(1, TRIALS // len(tasters)), rng)
        if trials := list(filter(None, (trial(ratings, taster, missed) for missed in missing))):
            earned.append([fmean(points) / spread for points in zip(*trials, strict=True)])
    return earned


def summarise(what, earned):
    """Print the means, and the gain with its standard error over these rows."""
    favourites, personal = map(fmean, zip(*earned, strict=True))
    error = stdev(own - club for club, own in earned) / len(earned) ** 0.5
    gain = f"{personal - favourites:+.3f} ± {error:.3f}"
    print(f"{what:28} favourites {favourites:.3f}, personal {personal:.3f}, gain {gain}", flush=True)
    return favourites, personal


if __name__ == "__main__":
    means = []
    for name in SCALES:
        if len(earned := measure(name)) > 1:
            means.append(summarise(f"{name}, {len(earned)} tasters", earned))
    summarise(f"All {len(means)} panels", means)
