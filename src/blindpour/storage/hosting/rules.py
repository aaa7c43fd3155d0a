"""House rules that a host can set for one tasting."""

from sqlite3 import Connection
from typing import Literal

from blindpour.refusal import Refusal
from blindpour.storage.tasting import samples, tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting


def _unscored(db: Connection, host: Member, tasting_id: int) -> Tasting:
    tasting = tastings.hosted(db, host, tasting_id, "open")
    if samples.any_scored(db, tasting):
        raise Refusal("People have started scoring under the rules on the board, so those stay as they are.")
    return tasting


def set_basis(db: Connection, host: Member, tasting_id: int, basis: Literal["adjusted", "mean"]) -> None:
    tastings.change(db, _unscored(db, host, tasting_id), basis=basis)


def set_anonymous(db: Connection, host: Member, tasting_id: int, anonymous: bool) -> None:
    tastings.change(db, _unscored(db, host, tasting_id), anonymous=anonymous)


def set_role(db: Connection, host: Member, tasting_id: int, role_id: int | None) -> None:
    tastings.change(db, tastings.hosted(db, host, tasting_id, "open", "closed"), role_id=role_id)
