"""The results as JSON, with the figures unrounded."""

import json

import msgspec

from blindpour.bot import sentences
from blindpour.bot.cli.analysis.subject import Report
from blindpour.inference.result import Comparison, Group, PartResult


def render(reports: list[Report]) -> str:
    # msgspec writes a figure that is not a number as null, and json keeps the text ASCII for any console.
    encoded = msgspec.json.encode({"tastings": [_tasting(report) for report in reports]})
    return json.dumps(msgspec.json.decode(encoded), indent=2)


def _tasting(report: Report) -> dict[str, object]:
    result, labels = report.result, report.subject.labels
    comparison = report.comparison or Comparison([])
    tasters = [_named(taster, labels.tasters) for taster in result.tasters]
    return {
        "name": labels.title,
        "date": report.subject.date,
        "scale": str(result.scale),
        "model": result.model,
        "verdict": result.verdict,
        "headline": sentences.headline(result, labels.items.__getitem__),
        "notes": report.notes,
        "samples": [_named(item, labels.items) for item in result.items],
        "tasters": [{key: value for key, value in taster.items() if key != "twins"} for taster in tasters],
        "parts": [_part(part, labels.items) for part in result.parts],
        "effects": result.effects,
        "groups": [_group(group, labels.items) for group in comparison.groups],
        "group_tastes": {"differ": comparison.tastes_differ, "p_value": comparison.taste_p_value},
        "diagnostics": result.diagnostics,
        "reading": report.subject.sources,
        "charts": [str(path) for path in report.charts],
        "report": report.pdf and str(report.pdf),
    }


def _group(group: Group, names: dict[int, str]) -> dict[str, object]:
    favourites = [names[item] for item in group.favourites]
    return {
        "name": group.name,
        "tasters": group.tasters,
        "favourite": next(iter(favourites), None),
        "tied_with": favourites[1:],
        **msgspec.structs.asdict(group.harshness),
    }


def _part(part: PartResult, names: dict[int, str]) -> dict[str, object]:
    gains = [{"name": names[gain.item], "points": gain.points, "clear": gain.clear} for gain in part.gains]
    return {"name": part.name, "best": None if part.best is None else names[part.best], "samples": gains}


def _named(figures: msgspec.Struct, names: dict[int, str]) -> dict[str, object]:
    fields = msgspec.structs.asdict(figures)
    return {"name": names[fields.pop("id")], **fields}
