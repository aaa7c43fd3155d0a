"""Whether all who can view one channel may do something in another.

discord.py answers only for one member or one role at a time, and the bot cannot list a server's members. So
this applies Discord's rules (https://discord.com/developers/docs/topics/permissions) to every mix of roles.
"""

from collections.abc import Collection
from itertools import product
from typing import Self

import discord
from msgspec import Struct

VIEW = discord.Permissions.view_channel.flag
HISTORY = discord.Permissions.read_message_history.flag
CONNECT = discord.Permissions.connect.flag
ADMINISTRATOR = discord.Permissions.administrator.flag
_RELEVANT = VIEW | HISTORY | CONNECT | ADMINISTRATOR

_NOBODY = 0  # in place of a user or a role


class Overwrite(Struct, frozen=True):
    """A channel's exception for one role or one member."""

    is_role: bool
    allow: int
    deny: int


Overwrites = dict[int, Overwrite]  # by the id of the role or member


def overwrites_in(channel: discord.abc.GuildChannel) -> Overwrites:
    """The channel's overwrites that bear on who can read it, other than the bot's own."""
    found = {}
    for target, overwrite in channel.overwrites.items():
        allow, deny = (permissions.value & _RELEVANT for permissions in overwrite.pair())
        if (allow or deny) and target != channel.guild.me:
            kind = target.type if isinstance(target, discord.Object) else type(target)  # if it is not cached
            found[target.id] = Overwrite(kind is discord.Role, allow, deny)
    return found


class Server(Struct):
    id: int  # also that of its @everyone role
    owner_id: int | None
    roles: dict[int, int]  # the permissions of each role that a person can have

    @classmethod
    def from_guild(cls, guild: discord.Guild) -> Self:
        roles = [role for role in guild.roles if not role.is_bot_managed()]
        return cls(guild.id, guild.owner_id, {role.id: role.permissions.value & _RELEVANT for role in roles})

    @property
    def open_channel(self) -> Overwrites:
        """The overwrites of a channel that every member can view."""
        return {self.id: Overwrite(is_role=True, allow=VIEW, deny=0)}

    def permissions(self, channel: Overwrites, user_id: int, role_ids: Collection[int]) -> int:
        """What a member with these roles may do in the channel: nothing, unless they can view it."""
        granted = self.roles.get(self.id, 0)
        for role_id in role_ids:
            granted |= self.roles.get(role_id, 0)
        if granted & ADMINISTRATOR or user_id == self.owner_id:
            return _RELEVANT
        for targets in ([self.id], role_ids, [user_id]):
            allow = deny = 0
            for overwrite in filter(None, map(channel.get, targets)):
                allow |= overwrite.allow
                deny |= overwrite.deny
            granted = granted & ~deny | allow & ~ADMINISTRATOR
        return granted if granted & VIEW else 0

    def all_have(self, viewers_of: Overwrites, needed: int, channel: Overwrites) -> bool:
        """Whether whoever can view the first channel has all of `needed` in the second, whatever their roles.

        If anybody has not, then neither has somebody with just two of their roles: one that lets them into
        the first channel, and one that keeps them out of the second. So only such pairs are tried.
        """

        def one_of_each_kind(ids: Collection[int]) -> list[int]:
            kinds = {(self.roles.get(one), viewers_of.get(one), channel.get(one)): one for one in ids}
            return [_NOBODY, *kinds.values()]

        named = viewers_of | channel
        users = one_of_each_kind([one for one in named if not named[one].is_role and one != self.owner_id])
        roles = self.roles.keys() - {self.id}
        barring = one_of_each_kind([role for role in roles & channel.keys() if channel[role].deny & needed])
        return all(
            self.permissions(channel, user, pair) & needed == needed
            for user, *pair in product(users, one_of_each_kind(roles), barring)
            if self.permissions(viewers_of, user, pair)
        )
