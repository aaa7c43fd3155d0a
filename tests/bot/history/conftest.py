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


@pytest.fixture
def jobs_in_threads(monkeypatch):
    """Run jobs in this process, where they find the limits that a test has lowered."""
    monkeypatch.setattr("blindpour.bot.jobs.runner._in_a_process", lambda call, *_: call())
