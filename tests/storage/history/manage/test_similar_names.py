import random

from blindpour.storage.history.manage.similar_names import alike


def test_slips_are_found_among_more_names_than_are_compared_with_each():
    rng = random.Random(0)
    styles = ["Pils", "Kellerbier", "Imperial Stout"]
    names = ["".join(rng.choices("abdeiklmnorstu", k=8)) + " " + rng.choice(styles) for _ in range(1500)]
    slips = [name[:at] + "x" + name[at + 1 :] for at, name in enumerate(names[:8])]
    slips.append(" ".join(reversed(names[8].split())))
    found = set(alike(names + slips, list(range(1500, 1509))))
    assert {(1500 + place, place) for place in range(9)} <= found
