"""CPU time to print and to key in, at a cook-off and at the limits: `python -m benchmarks.paper`."""

import tempfile
import time
from pathlib import Path

from blindpour.bot.ui.screen import TEXT_LIMIT
from blindpour.inference.pdf import paper
from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage import ballot_lines, limits
from blindpour.storage.db import schema
from blindpour.storage.hosting import ballots, plans, printing
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tasters import Member

HOST = Member(1, 1, "Host")
TEN_PARTS = ", ".join(f"Part {letter} 9" for letter in "ABCDEFGHIJ")


def timed(function, *arguments):
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def play(db, channel, people, glasses, sheet):
    flight = tastings.start(db, HOST, channel, "Cook-off", glasses, sheet, 0)
    plans.set_plan(db, HOST, flight.id, "orders", None)
    names = [f"Taster {number}" for number in range(people)]
    _, adding = timed(printing.add_people, db, HOST, flight.id, "\n".join(names))
    job, reading = timed(printing.job, db, HOST, flight.id, "A4")
    pdf, drawing = timed(paper.draw, job)
    lines = [
        ballot_lines.form_for(sheet).write(name, None, [(3,) * (len(sheet.parts) or 1)] * glasses)
        for name in names
    ]
    in_a_form = TEXT_LIMIT // (len(lines[-1]) + 1)
    forms = []
    for start in range(0, people, in_a_form):
        text = "\n".join(lines[start : start + in_a_form])
        receipt, seconds = timed(ballots.key_in, db, HOST, flight.id, text, sheet.stamp)
        assert not receipt.faults
        forms.append(seconds + timed(ballots.pile, db, HOST, flight.id)[1])
    print(
        f"{people} on paper, {glasses} glasses, {len(sheet.parts)} parts: lists {adding:.2f} s, "
        f"{pdf.count(b'/MediaBox')} pages of {len(pdf) / 1e6:.2f} MB {reading:.2f} + {drawing:.2f} s, "
        f"slowest of {len(forms)} forms {max(forms):.2f} s"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        schema.prepare(Path(folder, "club.db"))
        with schema.opened(Path(folder, "club.db")) as db:
            db.execute("BEGIN")
            play(db, 1, 30, 8, Scoresheet.parse("cook-off"))
            play(db, 2, limits.ON_PAPER, limits.GLASSES, Scoresheet.parse("1-5/1"))
            play(db, 3, limits.ON_PAPER, limits.GLASSES, Scoresheet.parse(TEN_PARTS))


if __name__ == "__main__":
    main()
