"""Who can view a channel, by Discord's rules: https://discord.com/developers/docs/topics/permissions

discord.py answers this only from whole cached servers, and only for one member or one role at a time.
"""

from collections.abc import Collection
from itertools import product

from discord import Permissions
from msgspec import Struct

VIEW = Permissions.view_channel.flag
CONNECT = Permissions.connect.flag
MANAGE_THREADS = Permissions.manage_threads.flag
ADMINISTRATOR = Permissions.administrator.flag
RELEVANT = VIEW | CONNECT | MANAGE_THREADS | ADMINISTRATOR

_NOBODY = 0  # in place of a user or a role


class Overwrite(Struct, frozen=True, gc=False):
    """A channel's exception for one role or one member."""

    id: int
    is_role: bool
    allow: int
    deny: int


Overwrites = tuple[Overwrite, ...]


class Server(Struct):
    id: int  # also that of its @everyone role
    owner_id: int
    roles: dict[int, int]  # the permissions of each role that a person can have
    channels: dict[int, Overwrites | None]  # None where Discord hides them from the bot
    voice_channels: set[int] = set()

    def needed_to_read(self, channel_id: int) -> int:
        """The permission that a reader needs: a voice channel's chat is closed to whoever cannot connect."""
        return CONNECT if channel_id in self.voice_channels else VIEW

    def permissions(self, channel: Overwrites, user_id: int, role_ids: Collection[int]) -> int:
        """What a member with these roles may do in the channel: nothing, unless they can view it."""
        granted = self.roles.get(self.id, 0)
        for role_id in role_ids:
            granted |= self.roles.get(role_id, 0)
        if granted & ADMINISTRATOR or (user_id and user_id == self.owner_id):
            return RELEVANT
        for targets in ([self.id], role_ids, [user_id]):
            allow = deny = 0
            for overwrite in channel:
                if overwrite.id in targets:
                    allow |= overwrite.allow
                    deny |= overwrite.deny
            granted = granted & ~deny | allow & ~ADMINISTRATOR
        return granted if granted & VIEW else 0

    def all_can_view(self, readers_of: Overwrites, channel: Overwrites, needed: int = VIEW) -> bool:
        """Whether whoever can view the first channel has `needed` in the second, whatever their roles.

        If anybody has not, then neither has somebody with just two of their roles: one that lets them into
        the first channel, and one that keeps them out of the second. So only such pairs are tried.
        """
        if needed == VIEW and set(readers_of) == set(channel):
            return True
        admitted = {one.id for one in readers_of if one.allow & VIEW}
        barred = {one.id for one in channel if one.deny & (VIEW | needed)}
        users = {one.id for one in (*readers_of, *channel) if not one.is_role} & (admitted | barred)
        roles = self.roles.keys() - {self.id}
        named = roles & {one.id for one in (*readers_of, *channel)}
        one_of_each_kind = {self.roles[role]: role for role in roles - named}
        letting_in = [*named, *one_of_each_kind.values()]
        for user, *pair in product([_NOBODY, *users], [_NOBODY, *letting_in], [_NOBODY, *(roles & barred)]):
            if (
                self.permissions(readers_of, user, pair)
                and not self.permissions(channel, user, pair) & needed
            ):
                return False
        return True

    @property
    def open_channel(self) -> Overwrites:
        """The overwrites of a channel that every member can view."""
        return (Overwrite(self.id, is_role=True, allow=VIEW, deny=0),)

    @property
    def closed_channel(self) -> Overwrites:
        """The overwrites of a channel that only administrators can view."""
        return (Overwrite(self.id, is_role=True, allow=0, deny=VIEW),)
