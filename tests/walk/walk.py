"""A seeded random walk through the real bot: members go on errands while the clock moves and it restarts.

On an errand someone starts from a command or a message, and either follows the blue buttons, which carries
an evening forward, or explores, drawn to what has been tried least.
"""

import logging
import random
from contextlib import nullcontext
from unittest.mock import patch

from blindpour.bot.demo.simulator import Phone, simulate
from blindpour.bot.worker import Worker, WorkerError
from blindpour.storage.db.database import Database
from tests.languages.slips import made_up_language
from tests.walk import anchors
from tests.walk.answers import Answers
from tests.walk.club import Club
from tests.walk.explorer import Explorer
from tests.walk.moves import Moves, Place
from tests.walk.round_trip import round_trip_faults
from tests.walk.watch import Watch

MOVES_AN_EXPORT = 200


class BrokenWorker(Worker):
    """Leaves the bot to its fallback, which makes a reveal as cheap as a tap."""

    def __init__(self):
        super().__init__(cache=None)

    def warm(self, job):
        pass

    async def fit(self, job):
        raise WorkerError("Out of order.")

    draw = fit


class Walk:
    def __init__(self, sim, seed, slips):
        self.sim = sim
        self.rng = random.Random(seed)
        self.club = Club(sim)
        self.watch = Watch(self.club, slips)
        self.answers = Answers(self.rng, self.club.readers, [self.club.role])
        self.moves = Moves(self.club, self.answers, self.watch)
        self.explorer = Explorer(self.club, self.answers, self.moves)
        self.reached = self.moves.reached

    async def run(self, length):
        errands = {
            self.carry_on: 30,
            self.host: 24,
            self.any_command: 22,
            self.recent_post: 10,
            self.old_message: 10,
            self.bring_a_sheet: 2,
            self.return_to_a_form: 3,
            self.wait: 2,
            self.calendar: 3,
            self.plan_ahead: 2,
            self.rank_or_pick: 3,
            self.key_in: 3,
            self.restart: 3,
        }
        await self.sim.env.settle()
        for stop in [*range(MOVES_AN_EXPORT, length, MOVES_AN_EXPORT), *range(length, 2 * length, 100)]:
            # A changed screen sends a walk another way, so one that has seen little goes on.
            if stop > length and len(anchors.routes() & self.reached.keys()) > len(anchors.routes()) / 2:
                break
            while len(self.watch.moves) < stop:
                channel = self.club.private if self.rng.random() < 0.3 else self.club.public
                (errand,) = self.rng.choices(list(errands), list(errands.values()))
                await errand(Place(self.rng.choice(self.club.readers[channel.id]), channel))
            await self.export_and_import()
        await self.see_a_revision()
        await self.look_back()

    async def look_back(self):
        """Hold a short evening in a new channel, and go the ways from its result that chance seldom finds."""
        manager = Place(self.club.manager, self.club.add_channel("annex"))
        await self.moves.command(manager, anchors.START, {"title": "Nightcap", **anchors.ON_PAPER})
        await self.moves.command(manager, *anchors.A_NOTE)
        await self.go(await self.panel(manager), anchors.TO_NAMES)
        await self.go(await self.moves.command(manager, anchors.REVEAL, {}), anchors.TO_REVEAL)
        await self.go(await self.panel(manager), anchors.TO_PHOTOS)
        for way in anchors.FROM_A_RESULT:
            await self.go(Place(manager.member, manager.channel, self.club.posts(manager.channel)[-1]), way)

    async def go(self, place, way):
        """Use each of these routes in turn if it is offered, and fill in any form."""
        for route in way:
            offered = [one for one in place.controls if anchors.route_of(one["custom_id"]) == route]
            if offered:
                place = await self.moves.use(place, offered[0])
                place = await self.moves.submit(place, changing=1) if place.form else place

    async def see_a_revision(self):
        """If chance has brought none, go on with the evenings and reopen what they reveal."""
        for _ in range(30):
            if max(self.watch.standing.revisions.values(), default=0) > 1:
                return
            channel = self.rng.choice([self.club.public, self.club.private])
            place = Place(self.rng.choice(self.club.readers[channel.id]), channel)
            await self.carry_on(place)
            await self.think_again(place)

    async def carry_on(self, place):
        """Do what the evening in this channel calls for."""
        here = [flight for flight in self.watch.flights if flight.channel_id == place.channel.id]
        flights = [flight for flight in here if not flight.is_upcoming]
        if any(flight.showing for flight in flights):
            await self.recent_post(Place(self.club.manager, place.channel), blue=self.rng.random() < 0.5)
        elif any(flight.scoring for flight in flights) and self.rng.random() < 0.75:
            await self.score(place)
        elif any(flight.unfinished for flight in flights):
            await self.explorer.run_command(
                Place(self.club.manager, place.channel), anchors.REVEAL, blue=True, taps=1
            )
        elif flights and flights[-1].revision == 1 and self.rng.random() < 0.3:
            await self.think_again(place)
        elif not flights or self.rng.random() < 0.4:
            await self.start(Place(self.club.host, place.channel))
        else:
            await self.host(place)

    async def start(self, host):
        """Start a tasting and set it up, sometimes with bottles that the members bring."""
        await self.explorer.run_command(host, anchors.START, taps=2)
        if self.rng.random() < 0.3:
            for member in self.rng.sample(self.club.readers[host.channel.id], 2):
                await self.explorer.run_command(Place(member, host.channel), anchors.BRING, taps=1)
            await self.explorer.run_command(host, anchors.MANAGE, blue=True, taps=1)
        await self.explorer.run_command(host, anchors.MANAGE, taps=3)

    async def panel(self, host):
        """The host's panel: of the first tasting, if the bot asks which."""
        place = await self.moves.command(host, anchors.MANAGE, {})
        if {anchors.route_of(control["custom_id"]) for control in place.controls} == {anchors.PANEL_ROUTE}:
            return await self.moves.use(place, place.controls[0])
        return place

    async def think_again(self, place):
        """Reopen what was revealed, score some more, and reveal it anew."""
        manager = Place(self.club.manager, place.channel)
        panel = await self.panel(manager)
        for control in panel.controls:
            if anchors.route_of(control["custom_id"]) == anchors.REOPEN_ROUTE:
                await self.moves.use(panel, control)
                await self.score(place)
                await self.explorer.run_command(manager, anchors.REVEAL, blue=True, taps=1)

    async def score(self, place):
        """Some glasses or all, and then whatever else their screen offers."""
        for seen in reversed(self.club.posts(place.channel)):
            post = Place(place.member, place.channel, seen)
            for control in post.controls:
                if anchors.route_of(control["custom_id"]) in (
                    anchors.SCORING_ROUTE,
                    anchors.ANY_FLIGHT_ROUTE,
                ):
                    pad = await self.moves.use(post, control)
                    await self.explorer.follow(
                        pad, anchors.SCORING_ROUTE, blue=True, taps=self.rng.randint(1, 4)
                    )
                    return await self.old_message(place, newest=1)

    async def host(self, place):
        member = self.rng.choice([self.club.host, self.club.manager])
        await self.explorer.run_command(Place(member, place.channel), anchors.MANAGE, taps=4)

    async def any_command(self, place):
        if self.rng.random() < 0.4:
            place = Place(self.club.manager, place.channel)
        elif self.rng.random() < 0.3:
            place = Place(self.club.outsider, self.club.public)
        names = list(self.explorer.commands)
        (name,) = self.rng.choices(names, [self.explorer.appeal(f"/{name}") for name in names])
        await self.explorer.run_command(place, name)

    async def bring_a_sheet(self, place):
        manager = Place(self.club.manager, place.channel)
        await self.explorer.run_command(manager, anchors.IMPORT, blue=True, taps=1)

    async def recent_post(self, place, blue=False):
        if posts := self.club.posts(place.channel)[-1 if blue else -3 :]:
            await self.explorer.follow(
                Place(place.member, place.channel, self.rng.choice(posts)), blue=blue, taps=4
            )

    async def old_message(self, place, newest=40):
        offers = []
        for seen in self.club.messages.values():
            old = Place(place.member, self.club.channels[seen.handle.channel_id], seen)
            if old.controls and place.member in self.club.viewers(seen):
                offers.append(old)
        if offers:
            self.reached["an old message"] += newest > 1
            await self.explorer.follow(self.rng.choice(offers[-newest:]), taps=3)

    async def return_to_a_form(self, place):
        if self.explorer.open_forms:
            self.reached["a form left open"] += 1
            await self.moves.submit(self.explorer.open_forms.pop(0), changing=0.5, fresh=False)

    async def wait(self, place):
        seconds = self.rng.choice(
            [20, 60, 300]
        )  # the timers tick through all of it, so days pass in `restart`
        await self.sim.env.advance_time(seconds)
        self.reached["a wait"] += 1
        await self.watch.check(f"{seconds} seconds pass")

    async def calendar(self, place):
        """Start a calendar or go on setting it up, score its day, and let the day pass."""
        host = Place(self.club.host, place.channel)
        await self.explorer.run_command(host, anchors.START, blue=True, taps=2, **anchors.CALENDAR)
        await self.score(place)
        await self.sim.skip(24 * 60 * 60)
        self.reached["a day"] += 1
        await self.watch.check("A day passes")

    async def plan_ahead(self, place):
        """Plan a tasting beside whatever runs, bring a bottle to it, and let some hours pass."""
        host = Place(self.club.host, place.channel)
        await self.explorer.run_command(host, anchors.START, taps=2, **self.rng.choice(anchors.AHEAD))
        await self.recent_post(place, blue=True)
        await self.sim.skip(self.rng.choice([2, 24]) * 60 * 60)
        self.reached["a planned date"] += 1
        await self.watch.check("Hours pass")

    async def rank_or_pick(self, place):
        """Start a ranking or a triangle test if the channel is free, and take part in whatever runs."""
        host = Place(self.club.host, place.channel)
        await self.explorer.run_command(host, anchors.START, taps=1, **self.rng.choice(anchors.UNSCORED))
        await self.score(place)

    async def key_in(self, place):
        """Start an evening if the channel is free. Key in ballots, read them back and correct one."""
        host = Place(self.club.host, place.channel)
        await self.explorer.run_command(host, anchors.START, taps=0, **anchors.ON_PAPER)
        await self.go(await self.panel(host), anchors.TO_PAPER)

    async def restart(self, place):
        downtime = self.rng.choice([0, 480, 3600, 6900, 86400])
        await self.sim.restart(downtime)
        self.reached["a restart"] += 1
        await self.watch.check(f"The bot is back after {downtime} seconds")

    async def export_and_import(self):
        phone = Phone(self.sim, self.club.manager, self.club.private)
        faults = await round_trip_faults(self.sim, phone)
        await self.watch.check("Mia exports, and another server imports it")
        self.watch.report(faults)


async def walk(folder, worker, seed, length):
    """Returns the finished walk. The same seed makes the same moves for as long as the bot is the same.

    An even seed walks in the made-up language.
    """
    chance = random.Random(seed)
    with patch("random.SystemRandom", lambda: chance):
        async with (
            Database(folder / f"walk{seed}.db") as db,
            simulate(db, worker) as sim,
            nullcontext() if seed % 2 else made_up_language(sim, folder) as slips,
        ):
            done = Walk(sim, seed, slips)
            logging.getLogger().addHandler(done.watch)
            try:
                await done.run(length)
            except Exception as error:
                error.add_note("\n".join([f"Seed {seed}, after:", *done.watch.moves[-12:]]))
                raise
            finally:
                logging.getLogger().removeHandler(done.watch)
    return done
