"""Random evenings in two servers, with the rules and the promises checked after every action."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from blindpour.storage.db import schema
from tests.storage.evenings import ending, repairing, tasting
from tests.storage.evenings.club import MANAGER, SERVERS, USERS, Club, member

ACTIONS = {
    name.removeprefix("act_"): action
    for module in (tasting, repairing, ending)
    for name, action in vars(module).items()
    if name.startswith("act_")
}
# Weighted like a real evening, or few would get as far as a reveal.
USUAL = ["score"] * 7 + ["schedule", "wait", "reveal", "compute", "next_place", "reopen", "name"] * 2
NEVER_REFUSED = {"blindpour.storage.reveal.results.store", "blindpour.storage.privacy.erasure.erase"}


class Evenings(RuleBasedStateMachine):
    def __init__(self, empty, outcomes):
        super().__init__()
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        empty.backup(self.db)
        self.db.row_factory = sqlite3.Row
        self.db.execute("PRAGMA foreign_keys = ON")
        self.club = Club(self.db, outcomes)
        tasting.act_start(self.club, member(SERVERS[0], USERS[0]), None, random.Random(0))

    @rule(throw=st.integers(0, 2**32))
    def act(self, throw):
        dice = random.Random(f"{throw} {next(self.club.serial)}")
        action = dice.choice([*ACTIONS, *USUAL])
        evening = dice.choice(self.club.evenings + self.club.evenings[-2:])
        server = evening.server if dice.random() < 0.9 else dice.choice(SERVERS)
        is_for_hosts = ACTIONS[action].__module__ != tasting.__name__
        user = MANAGER if is_for_hosts and dice.random() < 0.5 else dice.choice(USERS)
        note(f"{action} by member {user} of server {server}, at evening {evening.id}")
        ACTIONS[action](self.club, member(server, user), evening, dice)
        self.club.check(evening, viewer=member(evening.server, dice.choice(USERS)))

    def teardown(self):
        with closing(self.db):
            ending.reveal_all(self.club, random.Random(0))
            assert not self.db.execute("PRAGMA foreign_key_check").fetchall()


def test_random_evenings_keep_the_rules_and_the_promises(tmp_path):
    schema.prepare(tmp_path / "empty.db")
    outcomes = Counter()
    with schema.opened(tmp_path / "empty.db") as empty:
        run_state_machine_as_test(
            seed(1)(lambda: Evenings(empty, outcomes)),
            settings=settings(
                max_examples=50,
                stateful_step_count=120,
                deadline=None,
                database=None,
                phases=[Phase.generate],  # shrinking a failure takes minutes
                suppress_health_check=list(HealthCheck),
            ),
        )
    # The evenings went far enough for everything to be both done and refused.
    operations = {operation for operation, _ in outcomes}
    assert len(operations) >= len(ACTIONS)
    assert not [operation for operation in operations if not outcomes[operation, True]]
    assert not [operation for operation in operations - NEVER_REFUSED if not outcomes[operation, False]]
