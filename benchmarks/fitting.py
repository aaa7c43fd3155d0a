"""The statistics, set up as the worker has them, and the line that their benchmarks print."""

from blindpour.bot.settings import load_settings
from blindpour.inference import runtime

runtime.configure(load_settings().cache)

from blindpour.inference.analysis import fit, fit_club, group_differences  # noqa: E402
from blindpour.inference.jobs import Fit, FitClub  # noqa: E402
from blindpour.inference.models.padding import pad  # noqa: E402
from blindpour.inference.models.score_table import ScoreTable  # noqa: E402
from blindpour.inference.models.shapes import table_shape  # noqa: E402
from blindpour.inference.sampling.sampler import Target, sample  # noqa: E402

__all__ = ["Fit", "FitClub", "fit", "fit_club", "group_differences", "quick_posterior", "report"]


def quick_posterior(panel, model):
    """The draws themselves, from chains that may stop sooner than a reveal's."""
    table = ScoreTable.from_dataset(panel)
    shape = table_shape(model, table)
    return sample(table, shape, pad(table, shape), 0, Target(rhat=1.05, ess=400, batches=4))


def report(what, figures, target, met):
    print(f"{'ok  ' if met else 'MISS'} {what}: {figures} (target: {target})", flush=True)
