"""The statistics, set up as the worker has them, and the line that their benchmarks print."""

from blindpour.bot.settings import load_settings
from blindpour.inference import runtime

runtime.configure(load_settings().cache)

from blindpour.inference.analysis import fit, fit_club  # noqa: E402
from blindpour.inference.jobs import Fit, FitClub  # noqa: E402

__all__ = ["Fit", "FitClub", "fit", "fit_club", "report"]


def report(what, figures, target, met):
    print(f"{'ok  ' if met else 'MISS'} {what}: {figures} (target: {target})", flush=True)
