"""An export, imported into an empty server and exported from there, is the same file, less late scores."""

import csv
import difflib
import io
from operator import itemgetter

from discord import ButtonStyle

from tests.walk import anchors


async def _export(phone):
    return next(iter((await phone.command(anchors.EXPORT)).files.items()), None)


def _lines(before, after):
    """The lines of both files, without the servings that have a late score in the first."""
    files = [list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")))) for data in (before, after)]
    serving = itemgetter("tasting_number", "taster", "glass")
    late = {serving(row) for row in files[0] if row.pop("late_score", "")}
    return [[str(row) for row in rows if serving(row) not in late] for rows in files]


async def round_trip_faults(sim, phone):
    if not (first := await _export(phone)):
        return []
    channel = sim.add_server("Another club")
    await sim.env.settle()
    stranger = sim.join("Stranger", manager=True, channel=channel)
    await stranger.command(anchors.HELP)  # a manager's first command may end with a question about language
    preview = await stranger.command(anchors.IMPORT, file=first)
    onwards = [part["label"] for part in preview.components if part.get("style") == ButtonStyle.primary.value]
    if not onwards:
        return [("exports come back", f"The import does not go on:\n{preview.text}\n{first[1].decode()}")]
    await stranger.tap(onwards[0])
    before, after = _lines(first[1], (await _export(stranger) or ("", b""))[1])
    if before != after:
        return [("exports come back", "\n".join(list(difflib.unified_diff(before, after, n=0))[:20]))]
    return []
