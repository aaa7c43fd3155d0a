"""The bot's reading of Discord's permissions, against the simulator's own and against trying every member."""

import datetime
import itertools
import random
from types import SimpleNamespace

from simcord.backend import permissions as simulated
from simcord.backend.models import Overwrite as SimulatedOverwrite

from blindpour.bot.access.permissions import ADMINISTRATOR, CONNECT, HISTORY, VIEW, Overwrite, Server

EVERYONE, ROLES, USERS, OWNER = 1, (2, 3, 4), (10, 11, 12), 12
NEEDS = VIEW | HISTORY, VIEW | HISTORY | CONNECT
ROLE_SETS = [held for size in range(4) for held in itertools.combinations(ROLES, size)]


def random_channel(rng):
    targets = [target for target in (EVERYONE, *ROLES, 10, OWNER) if rng.random() < 0.35]
    kinds = [(VIEW, 0), (0, VIEW), (CONNECT, 0), (0, CONNECT), (VIEW, CONNECT), (VIEW | CONNECT, 0)]
    kinds += [(HISTORY, 0), (0, HISTORY), (VIEW, HISTORY)]
    return {target: Overwrite(target < 10, *rng.choice(kinds)) for target in targets}


def simulator_lets_in(server, channel, user, held, needed):
    roles = {role: SimpleNamespace(permissions=granted) for role, granted in server.roles.items()}
    members = {user: SimpleNamespace(role_ids=held, timed_out_until=None)}
    guild = SimpleNamespace(
        id=EVERYONE, owner_id=OWNER, roles=roles, everyone_role=roles[EVERYONE], members=members
    )
    overwrites = [
        SimulatedOverwrite(key, int(not one.is_role), one.allow, one.deny) for key, one in channel.items()
    ]
    now = datetime.datetime.now(datetime.UTC)
    granted = simulated.compute(guild, user, SimpleNamespace(overwrites=overwrites), now=now)
    return granted & needed == needed


def test_who_can_view_a_channel_and_whether_all_of_its_readers_can_view_another():
    rng, verdicts = random.Random(0), []
    for _ in range(1000):
        roles = {
            role: rng.choice([0, 0, CONNECT, HISTORY, VIEW, VIEW | CONNECT, ADMINISTRATOR]) for role in ROLES
        }
        server = Server(EVERYONE, OWNER, {EVERYONE: rng.choice([0, VIEW, *NEEDS, *NEEDS]), **roles})
        channels, viewers = (random_channel(rng), random_channel(rng)), (set(), set())
        needs = VIEW, rng.choice(NEEDS)
        for channel, let_in, needed in zip(channels, viewers, needs, strict=True):
            for member in itertools.product(USERS, ROLE_SETS):
                expected = simulator_lets_in(server, channel, *member, needed)
                assert (server.permissions(channel, *member) & needed == needed) == expected
                if expected:
                    let_in.add(member)
        verdicts.append(server.all_have(channels[0], needs[1], channels[1]))
        assert verdicts[-1] == (viewers[0] <= viewers[1])
    assert 200 < sum(verdicts) < 800
