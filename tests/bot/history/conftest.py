import pytest

from blindpour.bot.worker import WorkerError
from blindpour.inference.jobs import FitClub


@pytest.fixture
def manager(sim):
    return sim.join("Mia", manager=True)


@pytest.fixture
def club_fits(sim, monkeypatch):
    """The joint fits that the real worker is asked for."""
    jobs, fit = [], sim.bot.worker.fit

    async def counted(job):
        jobs.extend([job] * isinstance(job, FitClub))
        return await fit(job)

    monkeypatch.setattr(sim.bot.worker, "fit", counted)
    return jobs


@pytest.fixture
def no_model(sim, monkeypatch):
    """A worker that fails at once. It also spares tests that are not about the figures their time."""

    async def fail(job):
        raise WorkerError("Out of order.")

    monkeypatch.setattr(sim.bot.worker, "fit", fail)
    monkeypatch.setattr(sim.bot.worker, "draw", fail)
    monkeypatch.setattr(sim.bot.worker, "warm", lambda job: None)
