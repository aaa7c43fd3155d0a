import pytest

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
