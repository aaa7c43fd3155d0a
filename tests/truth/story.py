"""A seeded tasting, played by people who do as their screens say and score what is really in their glass."""

import random
from collections import namedtuple
from itertools import pairwise
from unittest.mock import patch

from blindpour.bot.demo.simulator import simulate
from blindpour.storage.db.database import Database
from tests.truth import screens, verdict
from tests.truth.world import PAPER, Bottle, Person, World, places
from tests.walk.walk import BrokenWorker

# The host's own bottles are `typed`. Those that members bring are `dealt` by the bot, or `unwrapped`.
Occasion = namedtuple("Occasion", "format sheet supply has_final", defaults=[False])
OCCASIONS = {
    "evening": Occasion("evening", "score", "typed"),
    "bring your own, dealt": Occasion("evening", "score", "dealt"),
    "bring your own, unwrapped": Occasion("evening", "score", "unwrapped"),
    "flights": Occasion("flights", "score", "typed"),
    "flights, dealt": Occasion("flights", "score", "dealt"),
    "competition": Occasion("competition", "score", "typed", has_final=True),
    "competition, dealt": Occasion("competition", "score", "dealt", has_final=True),
    "competition, unwrapped": Occasion("competition", "score", "unwrapped"),
    "cook-off": Occasion("competition", "parts", "typed"),
    "calendar": Occasion("calendar", "score", "typed"),
    "calendar, dealt": Occasion("calendar", "score", "dealt"),
    "ranking": Occasion("evening", "ranking", "dealt"),
    "ranked competition": Occasion("competition", "ranking", "typed"),
    "triangle": Occasion("triangle", "score", "typed"),
}
TWISTS = (
    *("anonymous", "namesakes", "a guest", "paper", "a member on paper", "a phone dies", "a late taster"),
    *("twin bottles", "poured twice", "a bottle too many", "a late bottle", "a bagger"),
    *("details while gathering", "the host's bottle", "another name on the label", "a misspelt bottle"),
    *("a team", "a misspelt entrant", "an entrant stays home", "a wrong entrant", "a corked finalist"),
    *("swapped glasses", "a corked bottle", "a taster left out", "a new nickname", "an erasure"),
)
NAMES = ["Ann", "Ben", "Cleo", "Dev", "Edith", "Femi", "Gus", "Hana"]
LABELS = ["Altbier", "Bockbier", "Dunkel", "Gueuze", "Kellerbier", "Märzen", "Porter", "Saison", "Tripel"]
DAY = 24 * 60 * 60


class Story:
    def __init__(self, sim, rng, occasion, twists):
        self.sim, self.rng, self.occasion, self.twists = sim, rng, occasion, twists
        self.world = World()
        self.happened = set()
        self.names, self.labels = rng.sample(NAMES, len(NAMES)), rng.sample(LABELS, len(LABELS))
        self.qualities = rng.sample(range(1, 19, 2), len(LABELS))
        self.bags = {}
        self.host = self.member(self.names.pop(), manager=True)
        self.hands = self.host.phone

    def happens(self, twist, possible=True):
        assert twist in TWISTS
        if possible and twist in self.twists:
            self.happened.add(twist)
            self.world.diary.append(f"({twist})")
            return True
        return False

    # People and bottles

    def person(self, name, scores_on):
        self.world.people.append(person := Person([name], scores_on=scores_on))
        return person

    def member(self, name, manager=False):
        def watch(what, text):
            self.world.diary.append(f"{person} {what}\n    {text[:400]!r}")
            verdict.check_secrecy(self.world, person, text)

        person = self.person(name, None)
        person.phone, person.scores_on = screens.Hands(self.sim.join(name, manager), watch), person
        return person

    @property
    def members(self):
        return [one for one in self.world.people if one.phone and not one.is_erased and one != self.host]

    def bottle(self, *makers, label=None):
        price = 10 + len(self.world.bottles)
        bottle = Bottle(label or self.labels.pop(), self.qualities.pop(), price, list(makers))
        self.world.bottles.append(bottle)
        for maker in makers:
            maker.knows_labels.add(bottle)
        return bottle

    def pour(self, glass, bottle, pourer):
        self.world.glasses[glass] = bottle
        pourer.knows_labels.add(bottle)
        pourer.knows_glasses.add(bottle)

    def invite(self):
        takes_paper = self.occasion.format not in ("calendar", "triangle")
        first, second, third = (self.member(self.names.pop()) for _ in range(3))
        if self.happens("namesakes"):
            self.member(first.name)
        if self.happens("a guest"):
            self.person(self.names.pop(), scores_on=first)
        if self.happens("paper", takes_paper) or self.occasion.sheet == "parts":
            self.person(self.names.pop(), PAPER)
        if self.happens("a member on paper", takes_paper):
            second.scores_on = PAPER
        if self.happens("an entrant stays home", self.occasion.format == "competition"):
            self.member(self.names.pop()).scores_on = None
        self.host.scores_on = self.rng.choice([self.host, None])
        self.unlucky = third  # whose phone may die

    # Filling the glasses

    async def start(self, samples):
        world, (format, sheet, *_) = self.world, self.occasion
        world.is_anonymous = self.happens("anonymous", format != "triangle")
        world.is_ranking = sheet == "ranking"
        world.own_scores_out = format == "competition" and not world.is_anonymous
        await self.hands.start(format, samples, sheet, world.is_anonymous)

    async def host_pours(self):
        world = self.world
        entrants = world.people[1:] if self.occasion.format == "competition" else []
        bottles = [self.bottle(one) for one in entrants] or [self.bottle() for _ in range(4)]
        if self.happens("a team", entrants):
            bottles[1].makers.append(entrants[2])
        if self.happens("poured twice", not world.is_ranking):
            bottles.append(bottles[0])
        self.rng.shuffle(bottles)
        await self.start(len(bottles))
        for glass, bottle in enumerate(bottles, start=1):
            self.pour(glass, bottle, self.host)
        self.misspell(bottles[0])
        await self.label(world.glasses)
        if entrants:
            await self.enter_makers()

    def misspell(self, bottle):
        if self.happens("a misspelt bottle"):
            bottle.typed_as = bottle.label + "e"

    async def label(self, glasses):
        await self.hands.name_glasses({glass: bottle.name for glass, bottle in glasses.items()})
        await self.hands.price_glasses({glass: bottle.price for glass, bottle in glasses.items()})

    async def enter_makers(self):
        """Type the entrants' names, and pick those whose names would not say who they are."""
        glasses, everyone = self.world.glasses, [one.name for one in self.world.people]
        self.typed = {one: one.name for one in self.world.people}
        if self.happens("a misspelt entrant", not self.world.is_anonymous):
            self.typed[self.unlucky] += "h"
        picked = {}
        for glass, bottle in glasses.items():
            is_unclear = any(everyone.count(one.name) > 1 for one in bottle.makers)
            if (is_unclear or self.world.is_anonymous) and all(one.phone for one in bottle.makers):
                picked[glass] = bottle.makers
        if self.happens("a wrong entrant"):
            await self.hands.pick_entrants(1, [self.host])
        teams = {glass: [self.typed[one] for one in bottle.makers] for glass, bottle in glasses.items()}
        await self.hands.type_entrants(teams)
        for glass, makers in picked.items():
            await self.hands.pick_entrants(glass, makers)

    async def members_bring(self):
        world, is_dealt = self.world, self.occasion.supply == "dealt"
        bottles = [self.bottle(one) for one in self.members]
        bottles.append(self.bottle(self.members[0]))
        if self.happens("twin bottles"):
            bottles[2].label = bottles[1].label
        self.misspell(bottles[0])
        await self.start(len(bottles) - self.happens("a bottle too many"))
        hosts_turn = self.rng.randrange(2)
        for turn, person in enumerate(self.rng.sample(self.members, len(self.members))):
            if self.happens("details while gathering", is_dealt and turn == hosts_turn):
                await self.hands.style_all("Lager")
            if self.happens("the host's bottle", is_dealt and turn == hosts_turn):
                self.pour(1, own := self.bottle(), self.host)
                await self.label({1: own})
            await self.bring(person)
        if is_dealt:
            await self.deal()
        else:
            world.glasses = dict(enumerate(self.rng.sample(bottles, len(bottles)), start=1))

    async def bring(self, person):
        theirs = [bottle for bottle in self.world.bottles if person in bottle.makers]
        told = await person.phone.bring(theirs)
        self.world.glasses |= {told[bottle.price]: bottle for bottle in theirs if bottle.price in told}

    async def deal(self):
        self.pourer, bagger = self.rng.sample([self.host, *self.members], 2)
        bagger = bagger if self.happens("a bagger") else None
        if not await self.hands.choose_pourers(self.pourer, bagger):
            raise LookupError("The bottles cannot be dealt")
        crate = [bottle for bottle in self.world.bottles if bottle not in self.world.glasses.values()]
        self.rng.shuffle(crate)
        (bagger or self.pourer).knows_labels.update(self.world.bottles)
        if bagger:
            self.bags = {
                bag: self.take(crate, what) for bag, what in (await bagger.phone.pouring_list()).items()
            }
        else:
            self.pourer.knows_glasses.update(self.world.bottles)
        for glass, what in (await self.pourer.phone.pouring_list()).items():
            self.world.glasses[glass] = self.bags[what] if bagger else self.take(crate, what)

    def take(self, crate, described):
        """Take out the first bottle that fits what a list says."""
        fitting = [bottle for bottle in crate if bottle.name in described]
        fitting.sort(key=lambda bottle: not any(one.name in described for one in bottle.makers))
        crate.remove(fitting[0])
        return fitting[0]

    async def bring_late(self):
        """A latecomer pours their own bottle, under the number that they are given."""
        person = self.member(self.names.pop())
        person.knows_glasses.add(self.bottle(person))
        await self.bring(person)

    async def unwrap(self):
        """The host unwraps each bottle, and says what it is."""
        await self.hands.close()
        for glass, bottle in self.world.glasses.items():
            self.pour(glass, bottle, self.host)
        names = {glass: bottle.name for glass, bottle in self.world.glasses.items()}
        if self.happens("another name on the label"):
            self.world.glasses[1].typed_as = names[1] = f"Old {self.world.glasses[1].label}"
        await self.hands.name_glasses(names)

    # Tasting

    def sip(self, person, glass):
        """Their score, or None for an empty glass."""
        if not (bottle := self.world.glasses.get(glass)):
            return self.world.fault("An empty glass", f"{person} is asked about glass {glass}")
        self.on_table.add(glass)
        return self.world.marks.setdefault((person, glass), bottle.quality + self.rng.randrange(3))

    def marks(self, person, glass):
        """What they write for a glass, part by part."""
        if (score := self.sip(person, glass)) is None:
            return []
        return [score // 4, score - score // 4] if self.occasion.sheet == "parts" else [score]

    async def sit_down(self, owner):
        """Open the pad, and return everyone on this phone by name."""
        guests = [one for one in self.world.people if one.scores_on == owner and one != owner]
        if not await owner.phone.open_pad():
            return {}
        for guest in guests:
            if not any(person == guest for person, _ in self.world.marks):
                await owner.phone.add_guest(guest.name)
        return {name: one for one in [owner, *guests] for name in one.names} | {None: owner}

    async def score_on_phone(self, owner, turns=100):
        hands, sharing = owner.phone, await self.sit_down(owner)
        while sharing and turns and (turn := await hands.next_turn()):
            person, turns = sharing[turn.name], turns - 1
            if self.world.is_ranking:
                await hands.tap(
                    str(max(turn.glasses, key=lambda glass: (self.sip(person, glass) or 0, -glass)))
                )
            else:
                marks = self.marks(person, *turn.glasses)
                await hands.tap(str(marks[turn.part or 0]) if marks else "Skip")

    async def score_on_paper(self):
        people = {one.name: one for one in self.world.people if one.scores_on == PAPER}

        def fill(name, glasses):
            if self.world.is_ranking:
                order = places({glass: self.sip(people[name], glass) or 0 for glass in glasses})
                return [[order[glass]] for glass in glasses]
            return [self.marks(people[name], glass) for glass in glasses]

        if people and not await self.hands.key_in(list(people), fill):
            raise LookupError("A ballot is refused")

    async def taste(self):
        """Everyone tastes what is open. Returns its glasses."""
        self.on_table, is_first = set(), not self.world.marks
        format, sheet, supply, _ = self.occasion
        if self.happens("a phone dies", is_first and sheet == "score" and format != "calendar"):
            await self.score_on_phone(self.unlucky, turns=1)
            self.unlucky.scores_on = PAPER
        for owner in self.world.people:  # which a latecomer joins
            if owner.scores_on == owner:
                await self.score_on_phone(owner)
            if is_first and self.on_table:
                is_first = False
                if self.happens("a late taster"):
                    self.member(self.names.pop())
                if self.happens("a late bottle", supply == "dealt" and sheet != "ranking"):
                    await self.bring_late()
        await self.score_on_paper()
        return self.on_table

    # Revealing and repairing

    def check_channel(self):
        for seen in self.sim.messages():
            verdict.check_secrecy(self.world, None, screens.readable(seen))

    async def reveal(self, *rounds):
        self.check_channel()
        self.world.rounds += rounds
        await (self.sim.skip(DAY) if self.occasion.format == "calendar" else self.hands.reveal())
        await verdict.check_published(self.world, self.hands)

    async def hold_final(self, heats):
        world = self.world
        is_dealt = self.occasion.supply == "dealt"
        pourer = self.pourer if is_dealt else self.host
        await self.hands.pour_final(pourer)
        crate, finalists = self.rng.sample(world.bottles, len(world.bottles)), {}
        for glass, what in (await pourer.phone.pouring_list()).items():
            finalists[glass] = world.glasses.get(what) or self.bags.get(what) or self.take(crate, what)
        world.glasses |= finalists
        verdict.check_finalists(world, heats, finalists.values())
        if self.happens("a corked finalist"):
            await self.cork(
                next(glass for glass in heats if world.glasses[glass] == finalists[max(finalists)])
            )
        await self.reveal(heats, await self.taste())

    async def cork(self, glass):
        """Void the bottle's glasses, but for that of a final, which only its pourer knows."""
        bottle = self.world.glasses[glass]
        bottle.is_corked = True
        for other, poured in self.world.glasses.items():
            if poured == bottle and other <= self.last_heat_glass:
                await self.hands.void(other)

    async def repair(self):
        """What may happen after the reveal, in any order. The truth is checked after each."""
        repairs = [self.respell, self.swap, self.void, self.leave_out, self.change_nickname, self.erase]
        for repair in self.rng.sample(repairs, len(repairs)):
            if await repair():
                await verdict.check_published(self.world, self.hands)

    async def respell(self):
        for bottle in self.world.bottles:
            if bottle.typed_as == bottle.label + "e":
                bottle.typed_as = None
                glasses = [glass for glass, poured in self.world.glasses.items() if poured == bottle]
                await self.hands.name_glasses(
                    {one: bottle.name for one in glasses if one <= self.last_heat_glass}
                )
                return True

    async def swap(self):
        glasses = self.world.glasses
        is_plain = not self.occasion.has_final and not any(one.is_corked for one in self.world.bottles)
        if self.happens("swapped glasses", is_plain):
            first, second = self.rng.sample(sorted(glasses), 2)
            glasses[first], glasses[second] = glasses[second], glasses[first]
            await self.hands.swap(first, second)
            return True

    async def void(self):
        spare = [glass for glasses in self.world.rounds[:1] for glass in glasses if len(glasses) > 3]
        if self.happens("a corked bottle", spare and not any(one.is_corked for one in self.world.bottles)):
            await self.cork(self.rng.choice(spare))
            return True

    async def leave_out(self):
        person = self.world.people[2]
        if self.happens("a taster left out", not self.world.is_anonymous and not person.is_erased):
            person.is_left_out = True
            await self.hands.leave_out(person)
            return True

    async def change_nickname(self):
        if self.happens("a new nickname"):
            for person in self.members:
                person.names.append(f"Dr {person.name}")
                await person.phone.change_nickname(person.name)
            return True

    async def erase(self):
        if self.happens("an erasure"):
            person = self.rng.choice(
                [one for one in self.world.people[1:] if one.phone or one.scores_on == PAPER]
            )
            await (person.phone.erase() if person.phone else self.hands.erase_name(person))
            for one in self.world.people:
                one.is_erased |= person in (one, one.scores_on)
            return True

    # The whole of it

    async def play(self):
        world, (format, _, supply, has_final) = self.world, self.occasion
        self.invite()
        if format == "triangle":
            return await self.triangle()
        await (self.host_pours() if supply == "typed" else self.members_bring())
        if format == "calendar":
            await self.hands.set_dates()
        while glasses := await self.taste():
            self.last_heat_glass = max(world.glasses)
            if supply == "unwrapped":
                await self.unwrap()
            if supply == "typed" and world.own_scores_out:
                await self.hands.tie_entrants({typed: one for one, typed in self.typed.items()})
            await (self.hold_final(glasses) if has_final else self.reveal(glasses))
            if format != "calendar" and not await self.hands.open_next_flight():
                break
        world.expect(
            "A bottle is never tasted", {world.glasses[one] for one in world.revealed}, set(world.bottles)
        )
        if format == "calendar":
            days = [sorted(glasses) for glasses in world.rounds]
            if any(len(day) > 1 for day in days) or any(day > later for day, later in pairwise(days)):
                world.fault("Days are out of step", str(days))
        await verdict.check_feedback(world)
        await self.repair()
        if len(world.rounds) > 1 and not world.is_anonymous:
            verdict.check_overall(world, self.sim, world.rounds[-1] if has_final else world.revealed)

    async def triangle(self):
        """Some can tell the two drinks apart, and the others pick their first cup."""
        world = self.world
        await self.start(2)
        for glass in (1, 2):
            self.pour(glass, self.bottle(), self.host)
        await self.hands.name_glasses({glass: bottle.name for glass, bottle in world.glasses.items()})
        right = {}
        for owner in self.members:
            sharing = await self.sit_down(owner)
            while turn := await owner.phone.next_turn():
                cups = await self.hands.cups()
                drinks = [cups[code] for code in turn.glasses]
                odd = min(turn.glasses, key=lambda code: drinks.count(cups[code]))
                pick = self.rng.choice([odd, turn.glasses[0]])
                right[sharing[turn.name]] = pick == odd
                await owner.phone.tap(str(pick))
        self.check_channel()
        world.rounds.append({1, 2})
        await self.hands.reveal()
        names = {glass: bottle.name for glass, bottle in world.glasses.items()}
        for owner in self.members:
            true = names, [sum(right.values()), len(right)], right[owner]
            world.expect("A wrong triangle", await owner.phone.triangle_result(), true)


async def play(path, seed, twists=None):
    """Returns the finished story. The seed picks the occasion and, unless they are given, the twists."""
    rng = random.Random(seed)
    occasion = list(OCCASIONS.values())[seed % len(OCCASIONS)]
    drawn = {twist for twist in TWISTS if rng.random() < 0.3}
    with patch("random.SystemRandom", lambda: rng):
        async with Database(path) as db, simulate(db, BrokenWorker()) as sim:
            story = Story(sim, rng, occasion, drawn if twists is None else twists)
            try:
                await story.play()
            except Exception as error:
                story.world.fault("Nobody can go on", repr(error))
    return story
