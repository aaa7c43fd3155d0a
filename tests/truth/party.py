"""Who comes to a tasting and with what, and which twists it takes."""

from collections import namedtuple

from tests.truth import photos, screens, verdict
from tests.truth.world import PAPER, Bottle, Person, World

# The host's own bottles are `typed`. Those that members bring are `dealt` by the bot, or `unwrapped`.
Occasion = namedtuple("Occasion", "format sheet supply has_final", defaults=[False])
OCCASIONS = [
    Occasion("evening", "score", "typed"),
    Occasion("evening", "score", "dealt"),
    Occasion("evening", "score", "unwrapped"),
    Occasion("evening", "ranking", "dealt"),
    Occasion("flights", "score", "typed"),
    Occasion("flights", "score", "dealt"),
    Occasion("flights", "score", "unwrapped"),
    Occasion("competition", "score", "typed", has_final=True),
    Occasion("competition", "score", "dealt", has_final=True),
    Occasion("competition", "score", "unwrapped", has_final=True),
    Occasion("competition", "parts", "typed"),
    Occasion("competition", "parts", "unwrapped"),
    Occasion("competition", "ranking", "typed"),
    Occasion("calendar", "score", "typed"),
    Occasion("calendar", "score", "dealt"),
    Occasion("triangle", "score", "typed"),
]
TWISTS = (
    *("anonymous", "namesakes", "a guest", "a stranger on paper", "a member on paper", "a namesake on paper"),
    *("a phone dies", "a friend's phone", "a late taster", "a stray early tap", "a co-host looks"),
    *("twin bottles", "poured twice", "a bottle too many", "a glass too many", "a withdrawn bottle"),
    *("a late bottle", "a bagger", "details while gathering", "the host's bottle", "a misspelt bottle"),
    *("another name on the label", "unwrapped early", "unwrapped after the reveal"),
    *("a team", "a misspelt entrant", "an entrant stays home", "a wrong entrant"),
    *("swapped glasses", "a corked bottle", "a taster left out", "new nicknames", "an erasure"),
    *("forms reopened", "scoring reopened", "one by one", "heats revealed first", "planned ahead"),
)
NAMES = ["Ann", "Ben", "Cleo", "Dev", "Edith", "Femi", "Gus", "Hana", "Ivo", "Jo"]
LABELS = ["Altbier", "Bockbier", "Dunkel", "Gueuze", "Kellerbier", "Märzen", "Porter", "Saison", "Tripel"]


class Party:
    def __init__(self, sim, rng, occasion, twists):
        self.sim, self.rng, self.occasion, self.twists = sim, rng, occasion, twists
        self.world = World()
        self.happened = set()
        self.names, self.labels = rng.sample(NAMES, len(NAMES)), rng.sample(LABELS, len(LABELS))
        self.qualities = rng.sample(range(1, 19, 2), len(LABELS))
        self.typed = {}  # whom the host means by each name that they have typed
        self.host = self.pourer = self.member(manager=True)
        self.hands = self.host.hands
        self.is_ahead = False  # of the tasting's date

    def happens(self, twist, possible=True):
        """Whether this twist happens now. None happens twice."""
        assert twist in TWISTS
        if not possible or twist not in self.twists - self.happened:
            return False
        self.happened.add(twist)
        self.world.diary.append(f"({twist})")
        return True

    def person(self, scores_on, name=None):
        self.world.people.append(person := Person([name or self.names.pop()], scores_on=scores_on))
        return person

    def member(self, name=None, manager=False):
        def watch(what, text):
            self.world.diary.append(f"{person} {what}\n    {text!r}")
            verdict.check_secrecy(self.world, person, text)
            photos.check_phone(self.world, person)

        person = self.person(None, name)
        person.hands, person.scores_on = screens.Hands(self.sim.join(person.name, manager), watch), person
        return person

    @property
    def members(self):
        """All but the host."""
        return [one for one in self.world.people[1:] if one.hands and not one.is_erased]

    def bottle(self, *makers):
        bottle = Bottle(self.labels.pop(), self.qualities.pop(), 10 + len(self.labels), list(makers))
        self.world.bottles.append(bottle)
        for maker in makers:
            maker.knows_labels.add(bottle)
        return bottle

    def invite(self):
        format, sheet, *_ = self.occasion
        takes_paper = format not in ("calendar", "triangle")
        first, second, _ = (self.member() for _ in range(3))
        if self.happens("namesakes"):
            self.member(first.name)
        if self.happens("a guest"):
            self.person(scores_on=first)
        if self.happens("a stranger on paper", takes_paper) or sheet == "parts":
            self.person(PAPER)
        if self.happens("a member on paper", takes_paper):
            second.scores_on = PAPER
        if self.happens("an entrant stays home", format == "competition"):
            self.member().scores_on = None
        self.host.scores_on = self.rng.choice([self.host, None])

    async def start(self, samples):
        world, (format, sheet, *_) = self.world, self.occasion
        world.is_anonymous = self.happens("anonymous", format not in ("triangle", "competition"))
        world.is_ranking = sheet == "ranking"
        world.own_scores_out = format == "competition"
        await self.hands.start(format, samples, sheet, world.is_anonymous)
        self.is_ahead = self.happens("planned ahead", format not in ("calendar", "triangle"))
        if self.is_ahead:
            await self.hands.manage("Options", "A later date")
            await self.hands.submit(when="3 days")

    async def await_the_date(self):
        if self.is_ahead:
            await self.sim.skip(3 * 24 * 60 * 60)
            self.is_ahead = False
