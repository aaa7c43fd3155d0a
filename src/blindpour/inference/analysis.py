"""Panel in, Result out. Call runtime.configure before importing this, as it imports JAX."""

import time

from msgspec.structs import replace

from blindpour.inference.club import club_caveats, on_one_scale, within_scale
from blindpour.inference.dirichlet import averages
from blindpour.inference.jobs import Fit, FitClub, Warm
from blindpour.inference.models.padding import ModelData, pad
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import Shape, nearby_shapes, table_shape, tiled_shape
from blindpour.inference.panel import Traits
from blindpour.inference.result import VERSION, Diagnostics, Note, Result
from blindpour.inference.sampling.compiled import compiled_sampler
from blindpour.inference.sampling.posterior import Posterior
from blindpour.inference.sampling.sampler import Target, sample
from blindpour.inference.summary.awards import awards
from blindpour.inference.summary.camps import divided_items
from blindpour.inference.summary.caveats import caveats
from blindpour.inference.summary.effects import NumberedTraits
from blindpour.inference.summary.portraits import portraits
from blindpour.inference.summary.standings import standings

_TABLE_TARGETS = {
    "robust": Target(rhat=1.01, ess=2000, batches=8),
    "classic": Target(rhat=1.01, ess=2000, batches=40),  # its Q is compared with published figures
}
_CLUB_TARGET = Target(rhat=1.02, ess=400, batches=8)
# Over years tastes always differ a little, and chains crawl where they may differ by nearly nothing.
_LEAST_CLUB_TASTE = 0.06


def warm(job: Warm) -> None:
    for shape in nearby_shapes(job.model, job.tasters, job.items):
        compiled_sampler(shape)


def fit(job: Fit) -> Result:
    table = ScoreTable.of(job.panel)
    shape = table_shape(job.model, table)
    result, posterior = _fit(job, table, shape, pad(table, shape), _TABLE_TARGETS[job.model])
    split_over = divided_items(posterior)
    notes = caveats(job.panel) + [Note("split", split_over)] * bool(split_over) + result.notes
    return replace(result, notes=notes, awards=awards(posterior, split_over))


def fit_club(job: FitClub) -> Result:
    panel = on_one_scale(job.panels)
    table = ScoreTable.of(panel)
    traits = NumberedTraits([job.traits.get(item, Traits()) for item in table.item_ids])
    features = traits.features if traits else None
    levels = len(features.levels) if features else 0
    shape = tiled_shape(job.model, table, levels)
    data = pad(table, shape, features, _LEAST_CLUB_TASTE)
    result, posterior = _fit(Fit(panel, job.model, seed=job.seed), table, shape, data, _CLUB_TARGET)
    return replace(
        result,
        items=[within_scale(item, panel.scale) for item in result.items],
        notes=club_caveats(job.panels, panel) + result.notes,
        effects=traits.effects(posterior),
        tastings=len(job.panels),
    )


def _fit(
    job: Fit, table: ScoreTable, shape: Shape, data: ModelData, target: Target
) -> tuple[Result, Posterior]:
    compiled_sampler(shape)
    started = time.perf_counter()
    posterior = sample(table, shape, data, job.seed, target)
    seconds = time.perf_counter() - started
    items, verdict, p_lead = standings(posterior, averages(job.panel, job.model), job.panel.scale, job.basis)
    result = Result(
        model=job.model,
        version=VERSION,
        seed=job.seed,
        scale=job.panel.scale,
        basis=job.basis,
        verdict=verdict,
        p_lead=p_lead,
        items=items,
        tasters=portraits(posterior),
        notes=[] if target.met_by(posterior) else [Note("unconverged")],
        diagnostics=Diagnostics(
            posterior.rhat, posterior.ess, int(posterior.draws["diverged"].sum()), seconds
        ),
    )
    return result, posterior
