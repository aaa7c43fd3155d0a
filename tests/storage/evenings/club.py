"""A database beside its model: what the model allows must happen, and all else be refused."""

import itertools
from collections import defaultdict
from contextlib import suppress

from blindpour.refusal import Refusal
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.tasters import Member
from tests.storage.evenings import checks

SERVERS, USERS, MANAGER = (1, 2), (1, 2, 3, 4), 4
UNFINISHED = ("open", "closed", "showing")
REPAIRABLE = ("open", "closed", "revealed")


def member(server, user):
    return Member(server, user, f"Member {user}", is_manager=user == MANAGER)


class Club:
    def __init__(self, db, outcomes):
        self.db, self.outcomes = db, outcomes
        self.evenings = []
        self.guests = defaultdict(set)  # by sponsor
        self.now = 0
        self.serial = itertools.count(1)
        self.figures = {}  # every result that was ever stored
        self.revealed_drinks = set()

    def write(self, operation, *arguments):
        with self.db:
            self.db.execute("BEGIN")
            return operation(self.db, *arguments)

    def attempt(self, allowed, operation, *arguments):
        """Whatever is accepted is sent again, as by a double tap, while the model counts it once."""
        try:
            self.write(operation, *arguments)
        except Refusal as refusal:
            assert not allowed, f"{operation.__name__} was refused: {refusal}"
        else:
            assert allowed, f"{operation.__name__} should have been refused"
            with suppress(Refusal):
                self.write(operation, *arguments)
        self.outcomes[f"{operation.__module__}.{operation.__name__}", bool(allowed)] += 1
        return allowed

    def id_of(self, who):
        return tasters.find(self.db, who)

    def scores_in(self, who, evening):
        return who.server_id == evening.server and evening.state == "open"

    def hosts(self, who, evening, *states):
        in_charge = who.is_manager or (evening.host and self.id_of(who) == evening.host)
        return who.server_id == evening.server and in_charge and evening.state in states

    def beside(self, server, channel):
        return [other for other in self.evenings if (other.server, other.channel) == (server, channel)]

    def check(self, evening, viewer):
        checks.kept(self.db, evening)
        checks.honest(self.db, evening)
        checks.blind(self.db, evening, viewer, self.guests[self.id_of(viewer)])
        query = "SELECT flight_id, revision, pours, dataset, result FROM results WHERE result IS NOT NULL"
        figures = {tuple(row[:2]): row[2:] for row in self.db.execute(query)}
        assert self.figures.items() <= figures.items(), "A stored result has drifted."
        self.figures = figures
        for other in self.evenings:
            if other.state == "revealed":
                self.revealed_drinks |= {(other.server, glass.name) for glass in other.glasses.values()}
        assert set(map(tuple, self.db.execute("SELECT server_id, name FROM items"))) <= self.revealed_drinks
