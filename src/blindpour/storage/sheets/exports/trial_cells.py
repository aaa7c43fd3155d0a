"""An export's cells for one taster's triangle test. `cups` gives each code its glass: "412=1 730=2 155=1"."""

import re

from blindpour.inference.triangle import Trial
from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import quote

TRIAL_COLUMNS = ("cups", "pick", "prefers")

_CUPS = re.compile(" ".join(["([1-9][0-9]{2})=([0-9]{1,6})"] * 3))
_PREFERS = {True: "pick", False: "others", None: None}


def write_trial(trial: Trial) -> dict[str, str | int | None]:
    cups = " ".join(f"{code}={glass}" for code, glass in zip(trial.codes, trial.glasses, strict=True))
    return {"cups": cups, "pick": trial.pick, "prefers": _PREFERS[trial.prefers_pick]}


def read_trial(cups: str, pick: str, prefers: str, glasses: set[int], line: int) -> Trial:
    match = _CUPS.fullmatch(cups.strip())
    numbers = tuple(map(int, match.groups())) if match else ()
    codes, poured = numbers[::2], numbers[1::2]
    if len(set(codes)) != 3 or len(glasses) != 2 or set(poured) != glasses:
        raise Refusal(f"Row {line}: {quote(cups)} is not three cups from the test's two glasses.")
    if pick not in map(str, codes):
        raise Refusal(f"Row {line}: the pick {quote(pick)} is not one of its cups.")
    if prefers not in ("", "pick", "others"):
        raise Refusal(f"Row {line}: under “prefers”, write “pick” or “others”, not {quote(prefers)}.")
    return Trial(codes, poured, int(pick), prefers == "pick" if prefers else None)
