"""Dataset in, Result out. Call runtime.configure before importing this, as it imports JAX."""

import time
from collections import Counter

import numpy as np
from msgspec.structs import replace

from blindpour.inference.club import club_caveats, on_one_scale, within_scale
from blindpour.inference.dataset import Dataset, Traits
from blindpour.inference.dirichlet import averages
from blindpour.inference.jobs import Fit, FitClub, Warm
from blindpour.inference.models.padding import ModelData, pad
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import Shape, club_shape, nearby_shapes, table_shape
from blindpour.inference.result import (
    FEWEST_IN_A_GROUP,
    MOST_GROUPS,
    VERSION,
    Awards,
    Comparison,
    Diagnostics,
    Group,
    Harshness,
    Model,
    Note,
    Result,
)
from blindpour.inference.sampling.compiled import compiled_sampler, unload
from blindpour.inference.sampling.posterior import Posterior
from blindpour.inference.sampling.sampler import Target, sample
from blindpour.inference.summary.awards import awards, divisive_in_club
from blindpour.inference.summary.best_in_parts import summarise
from blindpour.inference.summary.camps import split_note
from blindpour.inference.summary.caveats import caveats
from blindpour.inference.summary.effects import NumberedTraits
from blindpour.inference.summary.groups import LUCKY_TASTE, harshness, taste_p_value
from blindpour.inference.summary.portraits import portraits
from blindpour.inference.summary.standings import standings

_TABLE_TARGETS = {
    "robust": Target(rhat=1.01, ess=2000, batches=8),
    "classic": Target(rhat=1.01, ess=2000, batches=32),  # its Q is compared with published figures
}
_CLUB_TARGET = Target(rhat=1.02, ess=400, batches=6)
_GROUP_TARGET = Target(rhat=1.02, ess=400, batches=16)  # a finding rests on the far tails of the draws
_CLUB_SIZED = 1000  # items. Too few draws of so many are kept to show a table's ESS.
# Over years tastes always differ a little, and chains crawl where they may differ by nearly nothing.
_LEAST_CLUB_TASTE = 0.06


def warm(job: Warm) -> None:
    """Compiles or loads the samplers that a table of about this size may need."""
    for shape in nearby_shapes(job.model, job.tasters, job.items):
        compiled_sampler(shape)


def fit(job: Fit) -> Result:
    """One tasting's ranking, portraits, awards and notes."""
    table = ScoreTable.from_dataset(job.dataset)
    shape = table_shape(job.model, table)
    target = _CLUB_TARGET if table.items > _CLUB_SIZED else _TABLE_TARGETS[job.model]
    result, posterior = _fit(job, table, shape, pad(table, shape), target)
    notes = caveats(job.dataset)
    if split := split_note(posterior):
        notes.append(split)
    result = replace(result, parts=summarise(job.dataset))
    return replace(result, notes=notes + result.notes, awards=awards(posterior, split.items if split else []))


def fit_club(job: FitClub) -> Result:
    """One ranking over many tastings, with what style, origin and price add."""
    dataset = on_one_scale(job.datasets)
    table = ScoreTable.from_dataset(dataset)
    traits = NumberedTraits([job.traits.get(item, Traits()) for item in table.item_ids])
    shape = club_shape(job.model, table, len(traits.features.levels) if traits else 0)
    data = pad(table, shape, traits.features if shape.levels else None, _LEAST_CLUB_TASTE)
    as_one = Fit(dataset, job.model, seed=job.seed, may_compile_tiles=job.may_compile_tiles)
    result, posterior = _fit(as_one, table, shape, data, _CLUB_TARGET)
    return replace(
        result,
        items=[within_scale(item, dataset.scale) for item in result.items],
        notes=club_caveats(job.datasets, dataset) + result.notes,
        awards=Awards(divisive_item=divisive_in_club(job.datasets, dataset)),
        effects=traits.effects(posterior),
        tastings=len(job.datasets),
    )


def compare_groups(datasets: list[Dataset], group_of: dict[int, str], model: Model) -> Comparison:
    """The groups of one tasting or of several together, in the order in which `group_of` first names them."""
    found = group_differences(datasets, group_of, model)
    for position, group in enumerate(found.groups):
        if group.tasters >= FEWEST_IN_A_GROUP:
            members = {taster for taster, name in group_of.items() if name == group.name}
            found.groups[position] = replace(group, favourites=_favourites(datasets, members, model))
    return found


def group_differences(datasets: list[Dataset], group_of: dict[int, str], model: Model) -> Comparison:
    """The groups' harshness, from a fit that has them in the model, and whether their tastes differ."""
    sizes = Counter(group_of.values())
    large = [name for name, size in sizes.items() if size >= FEWEST_IN_A_GROUP]
    groups = {name: Group(name, size, [], Harshness()) for name, size in sizes.items()}
    if len(large) < 2:
        return Comparison(list(groups.values()))

    table = ScoreTable.from_dataset(on_one_scale(datasets))
    levels = {name: level for level, name in enumerate(large, 1)}
    level = np.array([levels.get(group_of.get(taster, ""), 0) for taster in table.taster_ids])
    shape = table_shape(model, table)._replace(groups=1 + MOST_GROUPS)
    data = pad(table, shape, least_taste=_LEAST_CLUB_TASTE if len(datasets) > 1 else 0, group=level)
    posterior = sample(table, shape, data, 0, _GROUP_TARGET)
    for name, found in zip(large, harshness(posterior, level), strict=True):
        groups[name] = replace(groups[name], harshness=found)
    p_value = taste_p_value(table, level)
    return Comparison(list(groups.values()), p_value <= LUCKY_TASTE, p_value, _GROUP_TARGET.met_by(posterior))


def _favourites(datasets: list[Dataset], tasters: set[int], model: Model) -> list[int]:
    """What would come first had only these tasters been there."""
    own = [replace(one, ratings=[r for r in one.ratings if r.taster in tasters]) for one in datasets]
    own = [one for one in own if one.ratings]
    result = fit(Fit(own[0], model)) if len(own) == 1 else fit_club(FitClub(own, model=model))
    return [item.id for item in result.items if item.rank == 1]


def _fit(
    job: Fit, table: ScoreTable, shape: Shape, data: ModelData, target: Target
) -> tuple[Result, Posterior]:
    # First, so that the time is the sampling's alone.
    compiled_sampler(shape, may_compile=job.may_compile_tiles or not shape.tiles)
    started = time.perf_counter()
    posterior = sample(table, shape, data, job.seed, target)
    seconds = time.perf_counter() - started
    if shape.tiles:  # these take up to 70 MB each, and would push out those that reveals need
        unload(shape)
    ranking = standings(posterior, averages(job.dataset, job.model), job.dataset.scale, job.basis)
    result = Result(
        model=job.model,
        version=VERSION,
        seed=job.seed,
        scale=job.dataset.scale,
        basis=job.basis,
        verdict=ranking.verdict,
        p_lead=ranking.p_lead,
        rival=ranking.rival,
        items=ranking.items,
        tasters=portraits(posterior),
        notes=[] if target.met_by(posterior) else [Note("unconverged")],
        diagnostics=Diagnostics(posterior.rhat, posterior.ess, posterior.divergences, seconds),
    )
    return result, posterior
