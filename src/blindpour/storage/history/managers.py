"""Everyone can read a club's history, and only a server manager can change it."""

from blindpour.refusal import Refusal
from blindpour.storage.tasting.tasters import Member


def require_manager(member: Member) -> None:
    if not member.is_manager:
        raise Refusal("Only a server manager can do that. It takes the Manage Server permission.")
