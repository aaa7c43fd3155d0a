import asyncio
import gc
import logging
import os
import shutil
from pathlib import Path

import pytest

from blindpour.bot.demo.simulator import simulate
from blindpour.bot.worker import WorkerError
from blindpour.storage.db import schema
from blindpour.storage.db.database import Database
from tests.payloads import check_request
from tests.workers import ThriftyWorker

# Compiled models are shared by all tests and kept between runs, away from the user's own cache.
CACHE = Path(__file__).parents[1] / ".model_cache"
os.environ["BLINDPOUR_CACHE"] = str(CACHE)
# Tests start a hundred processes, and each would compile all of the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    gc.freeze()  # or each garbage collection would search JAX and all that the tests import


@pytest.fixture(scope="session")
def shared_worker():
    worker = ThriftyWorker(CACHE)
    yield worker
    asyncio.run(worker.close())


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A file to copy, which is quicker than the migrations."""
    path = tmp_path_factory.mktemp("empty") / "club.db"
    schema.prepare(path)
    return path


@pytest.fixture
async def database(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path / "club.db")
    async with Database(tmp_path / "club.db") as db:
        yield db


@pytest.fixture
async def sim(database, shared_worker, caplog):
    """The real bot, database and worker on the simulator. A logged error or a bad payload fails the test."""
    async with simulate(database, shared_worker) as simulator:
        yield simulator
    for request in simulator.env.http_requests:
        check_request(request.method, request.path, request.json)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].exc_info or errors[0].getMessage()


@pytest.fixture
def no_model(sim, monkeypatch):
    """A worker that fails at once. It also spares tests that are not about the figures their time."""

    async def fail(job):
        raise WorkerError("Out of order.")

    monkeypatch.setattr(sim.bot.worker, "fit", fail)
    monkeypatch.setattr(sim.bot.worker, "draw", fail)
    monkeypatch.setattr(sim.bot.worker, "warm", lambda job: None)
