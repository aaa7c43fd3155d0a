"""Forms for what is in the glasses: names, styles, origins and prices."""

from collections.abc import Sequence

from blindpour.bot import routes
from blindpour.bot.tasting.panel import confirm
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import numbered, read_lines, read_price
from blindpour.bot.ui.screen import TEXT_LIMIT, Item, field, form
from blindpour.bot.ui.text import glass_list, lines, plain, within
from blindpour.storage import limits, repairs, samples
from blindpour.storage.samples import FIELDS, Field, Flight, Hidden

HIDDEN = "(hidden)"
FOR_ALL = "all:"
# In a browser, a box called "style" would shadow its form's own style.
BOX_KEYS: dict[Field, str] = {"name": "name", "style": "styles", "origin": "origin", "price": "price"}


def _box(flight: Flight, key: Field, label: str, hint: str) -> Item:
    values = {glass: HIDDEN if isinstance(value, Hidden) else value for glass, value in flight[key].items()}
    if HIDDEN in values.values():
        hint = f"{HIDDEN} is what someone else entered. Leave that line to keep it."
    # A first list of names is typed straight down; numbers help once there is something to find again.
    text = numbered(values) if key != "name" or any(values.values()) else None
    return field(BOX_KEYS[key], label, text, limit=TEXT_LIMIT, hint=hint)


@routes.ASK_NAMES.handler
async def _ask_names(ctx: Context, tasting_id: int) -> None:
    flight = await ctx.db.read(samples.flight_seen_by, ctx.member, tasting_id)
    label = f"One name a line, {glass_list(list(flight['name']))}"
    box = _box(flight, "name", label, "Only you see them until the reveal. Poured twice? Same name.")
    await ctx.ask(form(routes.DESCRIBE(tasting_id), "Name the samples", box))


@routes.ASK_DETAILS.handler
async def _ask_details(ctx: Context, tasting_id: int) -> None:
    flight = await ctx.db.read(samples.flight_seen_by, ctx.member, tasting_id)
    boxes = (
        _box(flight, "style", "Styles", f"All optional. All the same? Start with a line “{FOR_ALL} Stout”."),
        _box(flight, "origin", "Origins", "A country, a region or a maker."),
        _box(flight, "price", "Prices", "For the same amount of each, such as 4.50."),
    )
    await ctx.ask(form(routes.DESCRIBE(tasting_id), "Styles, origins and prices", *boxes))


def read_column(ctx: Context, key: Field, glasses: Sequence[int]) -> dict[int, str | float | Hidden | None]:
    text = ctx.typed(BOX_KEYS[key])
    first, _, rest = text.strip().partition("\n")
    if key != "name" and first.lower().startswith(FOR_ALL):
        exceptions = {glass: line for glass, line in read_lines(rest, glasses).items() if line}
        typed = dict.fromkeys(glasses, first[len(FOR_ALL) :].strip()) | exceptions
    else:
        typed = read_lines(text, glasses)

    def value(line: str) -> str | float | Hidden | None:
        if line == HIDDEN:
            return Hidden()
        if key == "price":
            return read_price(line)
        return limits.tidy(line, limits.NAME if key == "name" else limits.DETAIL, f"Each {key}")

    return {glass: value(line) for glass, line in typed.items()}


@routes.DESCRIBE.handler
async def _describe(ctx: Context, tasting_id: int) -> None:
    glasses = list((await ctx.db.read(samples.flight_seen_by, ctx.member, tasting_id))["name"])
    flight = {key: read_column(ctx, key, glasses) for key in FIELDS if BOX_KEYS[key] in ctx.fields}
    await ctx.db.write(repairs.describe, ctx.member, tasting_id, flight)
    # Read back, since a name on the wrong glass would otherwise show only at the reveal.
    names = [
        f"`#{glass}` {plain(name, 60)}"
        for glass, name in flight.get("name", {}).items()
        if isinstance(name, str)
    ]
    saved = "Names saved." if "name" in flight else "Details saved."
    await confirm(ctx, tasting_id, lines(saved, within(names, 3000)))
