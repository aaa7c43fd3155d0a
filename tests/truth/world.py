"""What really happens at a tasting: its people and bottles, and who knows what. The bot sees none of it."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Person:
    names: list[str]  # all that they have gone by, today's last
    phone: object = None  # their own, if they are a member
    scores_on: object = None  # a member, who may be themselves, or PAPER; None if they do not taste
    is_erased: bool = False
    is_left_out: bool = False
    knows_labels: set = field(default_factory=set)  # bottles that they know to be here
    knows_glasses: set = field(default_factory=set)  # bottles whose glass they may know

    @property
    def name(self):
        return self.names[-1]

    def __repr__(self):
        return "/".join(self.names)


PAPER = Person(["paper"])


@dataclass(eq=False)
class Bottle:
    label: str
    quality: int
    price: int  # no two have the same, so it tells bottles of one label apart
    makers: list[Person] = field(default_factory=list)
    typed_as: str | None = None  # a misspelling that nobody has corrected yet
    is_corked: bool = False

    @property
    def name(self):
        return self.typed_as or self.label

    def __repr__(self):
        return f"{self.label} of {self.makers}"


class World:
    def __init__(self):
        self.people = []
        self.bottles = []
        self.glasses = {}  # number -> bottle
        self.marks = {}  # (person, glass) -> score, which a ranking turns into a place
        self.rounds = []  # the glasses of each flight that has been revealed
        self.is_ranking = self.is_anonymous = self.own_scores_out = False
        self.faults = {}  # kind -> the first case of it
        self.diary = []  # who did what, to read when something is wrong

    def fault(self, kind, case):
        self.faults.setdefault(kind, case)

    def expect(self, kind, published, true):
        if published != true:
            self.fault(kind, f"{published}, but in truth {true}")

    @property
    def revealed(self):
        return {glass for glasses in self.rounds for glass in glasses}

    def is_own(self, person, glass):
        return self.own_scores_out and person in self.glasses[glass].makers

    def given(self, person, glasses):
        """Their scores for those of the glasses that are still in the tasting."""
        tasted = [glass for glass in glasses if (person, glass) in self.marks and not person.is_left_out]
        return {glass: self.marks[person, glass] for glass in tasted if not self.glasses[glass].is_corked}

    def ballot(self, person, glasses):
        """Their marks that count, by glass."""
        given = self.given(person, glasses)
        counted = {glass: score for glass, score in given.items() if not self.is_own(person, glass)}
        return places(counted) if self.is_ranking else counted

    def entries(self, glasses):
        """The glasses of each bottle that is ranked."""
        found = {}
        for glass in sorted(glasses):
            if not self.glasses[glass].is_corked:
                found.setdefault(self.glasses[glass], []).append(glass)
        return found


def places(scores):
    """Each glass's place. Of two that taste the same, the first is preferred."""
    order = sorted(scores, key=lambda glass: (-scores[glass], glass))
    return {glass: place for place, glass in enumerate(order, start=1)}
