"""What the host's forms and `/tasting bring` share: reading a box of lines, and reading it back."""

from collections.abc import Collection, Mapping, Sequence

from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.numbered import as_typed, read_lines, read_price
from blindpour.bot.ui.text import cut, plain
from blindpour.languages import _
from blindpour.storage import limits
from blindpour.storage.names import name_key
from blindpour.storage.tasting.bottles import Field
from blindpour.storage.tasting.forms import Hidden, Value

# In a browser, a box called "style" would shadow its form's own style.
BOX_KEYS: dict[Field, str] = {"name": "name", "style": "styles", "origin": "origin", "price": "price"}
RECEIPT_ROOM = 2900


def hidden() -> str:
    # TRANSLATORS: stands in a form for a name that the reader may not see
    return _("(hidden)")


def is_hidden(line: str) -> bool:
    return line in ("(hidden)", hidden())


def hidden_hint() -> str:
    return _("{hidden} is what someone else entered. Leave that line to keep it.", hidden=hidden())


def for_all() -> str:
    # TRANSLATORS: typed at the start of a line to fill in every glass, as in "all: Stout". Keep the colon.
    return _("all:")


def in_box(value: Value) -> str:
    return hidden() if isinstance(value, Hidden) else as_typed(value)


def glass_in_flight(flight_name: str | None, glass: int) -> str:
    if flight_name:
        return _("{flight}, glass {glass}", flight=plain(flight_name, 20), glass=glass)
    return _("Glass {glass}", glass=glass)


def read_column(
    ctx: Context,
    key: Field,
    stored: Mapping[int, Value],
    voided: Collection[int] = (),
    own: Collection[int] = (),
) -> dict[int, Value]:
    """The lines of `stored`, as `read_lines` reads them. One left as it was keeps its value exactly."""
    text = ctx.typed(BOX_KEYS[key])
    values: dict[int, Value] = {}
    read = read_lines if key == "name" else read_box
    for number, line in read(text, list(stored), voided, own).items():
        values[number] = stored[number] if line == in_box(stored[number]) else _read_value(key, line)
    return values


def read_box(
    text: str, numbers: Sequence[int], voided: Collection[int] = (), own: Collection[int] = ()
) -> dict[int, str]:
    """As `read_lines`, where a first line such as "all: Stout" fills those that are left empty."""
    first, _break, rest = text.strip().partition("\n")
    word, colon, common = first.partition(":")
    if name_key(word + colon) in ("all:", name_key(for_all())):
        text = rest
    else:
        common = ""
    found = read_lines(text, numbers, voided, own)
    return {number: typed or common.strip() for number, typed in found.items()}


def _read_value(key: Field, line: str) -> Value:
    if is_hidden(line):
        return Hidden()
    if key == "price":
        return read_price(line)
    return limits.tidy(line, limits.NAME if key == "name" else limits.DETAIL)


def read_back(rows: Mapping[str, Sequence[Value]], empty: str | None = None) -> str:
    """A line for each label, with its values. Long text is shortened so that no line is left out."""
    room = RECEIPT_ROOM // max(len(rows), 1)
    # TRANSLATORS: stands in a list for a line that was left empty
    empty = empty or _("nothing")
    found = []
    for label, values in rows.items():
        texts = [in_box(value) for value in values if value and not isinstance(value, float)]
        prices = [format_price(value) for value in values if isinstance(value, float)]
        each = (room - len(" · ".join([label, *prices])) - 1) // max(len(texts), 1) - len(" · ")
        shown = [plain(text, max(each, 2)) for text in texts] + prices
        found.append(f"{label} {' · '.join(shown) or f'*{empty}*'}")
    return cut("\n".join(found), RECEIPT_ROOM)
