"""A seat's three cups, pick and preference in `marks`, each on the serving of the glass in that cup."""

from collections import defaultdict
from collections.abc import Mapping, Set

from msgspec import structs

from blindpour.inference.dataset import Pick, Picks
from blindpour.inference.triangle import Trial, next_trial
from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.scoring.marks import Counted, Cups, Mark, Marks, Person, SeatGlass, insert, items

_KINDS = "kind IN ('cup', 'pick', 'preference')"


class CupMarks(Marks):
    dataset_type = Picks

    def trials(self, taster_id: int | None = None) -> dict[int, Trial]:
        """Everyone's trials or one taster's, by seat id. They hold the answers."""
        cups: dict[int, dict[int, int]] = defaultdict(dict)
        said = {}
        for seat_id, glass, kind, value in self.select("kind, value", f"{_KINDS} ORDER BY number", taster_id):
            if kind == "cup":
                cups[seat_id][value] = glass
            else:
                said[seat_id, kind] = value
        trials = {}
        for seat_id, poured in cups.items():
            pick, preference = said.get((seat_id, "pick")), said.get((seat_id, "preference"))
            prefers_pick = None if preference is None else bool(preference)
            trials[seat_id] = Trial(tuple(poured), tuple(poured.values()), pick, prefers_pick)
        return trials

    def read(
        self, taster_id: int | None = None, without: Set[SeatGlass] = frozenset()
    ) -> dict[SeatGlass, Mark]:
        """A trial that has a pick is the mark of its odd glass, and the other glass has an empty one."""
        return {
            (seat_id, glass): Mark(trial=trial if glass == trial.odd_glass else None)
            for seat_id, trial in self.trials(taster_id).items()
            for glass in trial.glasses
            if trial.pick
        }

    def add(self, given: Mapping[SeatGlass, Mark]) -> None:
        for (seat_id, _glass), mark in given.items():
            if mark.trial:
                self._write(seat_id, mark.trial)

    def on_pad(self, taster_id: int, person: Person) -> Person:
        for trial in self.trials(taster_id).values():
            person = structs.replace(person, cups=Cups(trial.codes, trial.pick, trial.prefers_pick))
        return person.settling(person.entries) if person.cups.pick else person

    def dataset(self, counted: list[Counted], item_in: dict[int, int]) -> Picks:
        trials = [(one.alias, one.mark.trial) for one in counted if one.mark.trial]
        ratings = [Pick(alias, item_in[trial.odd_glass], float(trial.is_right)) for alias, trial in trials]
        preferences = tuple(item_in[glass] for _alias, trial in trials if (glass := trial.preferred_glass))
        return Picks(items(item_in), ratings, preferences)

    def deal(self, seat_id: int) -> Trial:
        """The seat's cups. The first call deals them, and later ones repeat them."""
        dealt = self.trials()
        if seat_id not in dealt:
            dealt[seat_id] = next_trial(sorted(self.sample_ids), list(dealt.values()))
            self._write(seat_id, dealt[seat_id])
        return dealt[seat_id]

    def pick(self, seat_id: int, code: int, prefers_pick: bool | None = None) -> None:
        """Store which of its cups a seat takes for the odd one. Picking it again keeps their preference."""
        trial = self.deal(seat_id)
        if code not in trial.codes:
            raise Unchanged(_("That is no longer on the list. Open your pad again."))
        if prefers_pick is not None or code != trial.pick:
            self._write(seat_id, structs.replace(trial, pick=code, prefers_pick=prefers_pick))

    def _write(self, seat_id: int, trial: Trial) -> None:
        held = {code: self.sample_ids[glass] for code, glass in zip(trial.codes, trial.glasses, strict=True)}
        marks = [(held[code], "cup", number, code) for number, code in enumerate(trial.codes)]
        if trial.pick:
            marks.append((held[trial.pick], "pick", 0, trial.pick))
            if trial.prefers_pick is not None:
                marks.append((held[trial.pick], "preference", 0, int(trial.prefers_pick)))
        query = "INSERT OR IGNORE INTO servings (seat_id, sample_id) VALUES (?, ?)"
        self.db.executemany(query, [(seat_id, sample_id) for sample_id in held.values()])
        self.db.execute(f"DELETE FROM marks WHERE seat_id = ? AND {_KINDS}", (seat_id,))
        insert(self.db, [(seat_id, *mark, None) for mark in marks])
