"""What really happens at a tasting: its people and bottles, and who knows what. The bot sees none of it."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Person:
    names: list[str]  # all that they have gone by, today's last
    hands: object = None  # on their own phone, if they are a member
    scores_on: object = None  # a member, who may be themselves, or PAPER; None if they do not taste
    ballot_name: str | None = None
    is_erased: bool = False
    is_left_out: bool = False
    knows_labels: set = field(default_factory=set)  # bottles that they know to be here
    knows_glasses: set = field(default_factory=set)  # bottles whose glass they may know

    @property
    def name(self):
        return self.names[-1]

    @property
    def borrows_phone(self):
        """Whether they are a member who scores as a friend's guest."""
        return bool(self.hands and self.scores_on not in (self, PAPER, None))

    def learn(self, bottles):
        self.knows_labels.update(bottles)
        self.knows_glasses.update(bottles)

    def __repr__(self):
        return "/".join(self.names)


PAPER = Person(["paper"])


@dataclass(eq=False)
class Bottle:
    label: str
    quality: int
    price: int  # no two have the same, so it tells bottles of one label apart
    makers: list[Person] = field(default_factory=list)
    is_misspelt: bool = False
    style: str = ""
    pours: int = 1
    is_corked: bool = False
    photo: str | None = None  # its colour

    @property
    def name(self):
        """As the bot was last told."""
        return self.label + "e" * self.is_misspelt

    def __repr__(self):
        return f"{self.label} of {self.makers}"


class World:
    def __init__(self):
        self.people = []
        self.bottles = []
        self.glasses = {}  # number -> bottle
        self.marks = {}  # (person, glass) -> score, which a ranking turns into a place
        self.bags = {}  # letter -> bottle
        self.final = {}  # glass -> what the pouring list said to fill it from
        self.tasted = []  # the glasses of each flight that has been tasted
        self.rounds = []  # and of each that has been revealed
        self.is_told = False  # the host has no bottles left to unwrap but those of later flights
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

    @property
    def heats(self):
        """The glasses that are not a final's."""
        return sorted(self.glasses.keys() - self.final.keys())

    def erase(self, person):
        person.is_erased, person.scores_on = True, None
        for glass in self.glasses.keys() - self.revealed:
            self.marks.pop((person, glass), None)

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
