"""What a tasting should be after each action, in plain dictionaries. Tasters are known by their ids."""

from dataclasses import dataclass, field

SKIP = "skip"


@dataclass
class Glass:
    name: str | None = None
    author: int | None = None
    bottle: object = field(default_factory=object)


@dataclass
class Cell:
    value: float | str | None = None
    previous: float | str | None = None
    edits: int = 0
    undoable: bool = False
    note: str | None = None

    @property
    def score(self):
        return None if self.value == SKIP else self.value


@dataclass
class Evening:
    id: int
    server: int
    channel: int
    host: int | None
    anonymous: bool
    glasses: dict[int, Glass]
    planned: int = field(init=False)  # the glasses that the host asked for
    state: str = "open"
    voided: set[int] = field(default_factory=set)
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)  # by taster and glass
    excluded: set[int] = field(default_factory=set)
    numbered: set[int] = field(default_factory=set)  # those whom a result knows
    bottles: dict[int, int] = field(default_factory=dict)
    revisions: list[list] = field(default_factory=list)  # the table of each
    computed: bool = False  # the latest revision has its figures
    one_by_one: bool = False
    shown: int = 0
    last_first: list[int] = field(default_factory=list)  # the drinks in the order of the show
    closes_at: int | None = None
    auto_reveal: bool = False
    reminded: bool = False

    def __post_init__(self):
        self.planned = len(self.glasses)

    @property
    def poured(self):
        return self.glasses.keys() - self.voided

    @property
    def active(self):
        return {who for (who, glass), cell in self.cells.items() if cell.value and glass in self.poured}

    @property
    def writers(self):
        return {who for (who, _), cell in self.cells.items() if cell.note}

    @property
    def spare(self):
        """How many more glasses are empty than bottles are waiting."""
        return sum(not self.glasses[glass].name for glass in self.poured) - sum(self.bottles.values())

    def trim(self):
        """While bottles gather, a glass that was added for one goes when another turns out to be empty."""
        while self.state == "open" and not self.revisions and self.spare > 0:
            last = len(self.glasses)
            entered = any(cell.score or cell.note for (_, glass), cell in self.cells.items() if glass == last)
            if last <= self.planned or last in self.voided or self.glasses[last].name or entered:
                return
            del self.glasses[last]
            self.cells = {key: cell for key, cell in self.cells.items() if key[1] != last}

    def name(self, glass, name, typist):
        """A name that the typist sees on one other bottle is that bottle, poured again."""
        old = self.glasses[glass]
        seen = [one for number, one in self.glasses.items() if one.author == typist or self.is_public(number)]
        twins = {one.bottle for one in seen if name and one.name == name}
        author = (self.is_public(glass) and old.author) or typist
        self.glasses[glass] = Glass(name, author, twins.pop() if len(twins) == 1 else object())
        self.trim()

    def some_glass(self, dice):
        """Now and then one that does not exist."""
        return dice.choice([*self.glasses] * 5 + [99])

    def drink(self, glass):
        """The first glass that holds the same."""
        return min(other for other in self.poured if self.glasses[other].bottle is self.glasses[glass].bottle)

    def counted(self):
        return sorted(
            (who, glass, cell.score)
            for (who, glass), cell in self.cells.items()
            if cell.score and glass in self.poured and who not in self.excluded
        )

    def table(self):
        """All that a result depends on: which drink each glass holds, and the scores."""
        drinks = {glass: self.drink(glass) for glass in self.poured}
        return [drinks, [(who, drinks[glass], score) for who, glass, score in self.counted()]]

    def begin(self, one_by_one):
        self.numbered |= self.active | self.writers
        self.revisions.append(self.table())
        self.state, self.computed, self.one_by_one, self.closes_at = "showing", False, one_by_one, None
        self.shown, self.last_first = int(one_by_one), []

    def is_public(self, glass):
        if self.state == "showing":
            return self.revisions[-1][0].get(glass) in self.last_first[: self.shown]
        return self.state == "revealed"

    def finish(self):
        self.state = "revealed"
        self.repaired()

    def repaired(self):
        if self.state == "revealed":
            self.numbered |= self.active | self.writers
            if self.table() != self.revisions[-1]:
                self.revisions.append(self.table())
                self.computed = False

    def erase(self, people):
        self.host = None if self.host in people else self.host
        unranked = {"revealed": set(), "showing": people - self.numbered}.get(self.state, people)
        self.cells = {key: cell for key, cell in self.cells.items() if key[0] not in unranked}
        self.excluded -= unranked - self.numbered
        for (who, _), cell in self.cells.items():
            cell.note = None if who in people else cell.note
