"""The worker subprocess: `python -m blindpour.inference.worker CACHE IDLE_SECONDS`, a JSON line a job."""

import os
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO, Literal

from msgspec import Raw, ValidationError, json

from blindpour.inference import runtime
from blindpour.inference.jobs import Draw, Fit, Job, Poster, Reply, Request, ResultPoster, Warm
from blindpour.inference.lanes import LANES, lane
from blindpour.inference.result import Result
from blindpour.languages import speaking, translations
from blindpour.subprocesses import describe, private_pipes, yield_to_the_bot


def perform(job: Job) -> Result | bytes | None:
    # Imported late and apart: charts neither wait for JAX nor break with it.
    if isinstance(job, Draw):
        from blindpour.inference import charts

        return charts.draw(job)
    if isinstance(job, Poster):
        from blindpour.inference.charts import poster

        return poster.chart(job).png()
    if isinstance(job, ResultPoster):
        from blindpour.inference.charts import result_poster

        return result_poster.chart(job).png()

    from blindpour.inference import analysis
    from blindpour.inference.sampling.compiled import NotCompiled, unload_large

    if isinstance(job, Warm):
        analysis.warm(job)
        return None
    try:
        return analysis.fit(job) if isinstance(job, Fit) else analysis.fit_club(job)
    except NotCompiled:
        return None
    finally:
        if lane(job) != "small fits":  # before the answer lets the next large job begin
            unload_large()
            runtime.release_memory()


def warm_charts() -> None:
    from blindpour.inference import charts

    charts.warm()


class JobRunner:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._writing = threading.Lock()
        self._lanes = {name: ThreadPoolExecutor(threads) for name, threads in LANES.items()}
        self._running: set[Future[None]] = set()
        self._warmed: set[Warm] = set()

    def serve(self, requests: SimpleQueue[Request], idle_seconds: float) -> None:
        """Returns once nothing has been asked for that long and nothing is running."""
        self._lanes["charts"].submit(warm_charts)
        while True:
            try:
                self._take(requests.get(timeout=idle_seconds))
            except Empty:
                if not self._running:
                    return

    def _take(self, request: Request) -> None:
        self._reply(request.id, "taken")
        try:
            job: Job = json.decode(request.job, type=Job)
        except ValidationError as error:
            self._reply(request.id, "failed", describe(error))
            return
        if isinstance(job, Warm):
            self._lanes["charts"].submit(translations, request.language)
            if job in self._warmed:
                self._reply(request.id, "done")
                return
            self._warmed.add(job)
        running = self._lanes[lane(job)].submit(self._run, request, job)
        self._running.add(running)
        running.add_done_callback(self._running.discard)

    def _run(self, request: Request, job: Job) -> None:
        try:
            with speaking(request.language):
                self._reply(request.id, "done", perform(job))
        except BaseException as error:
            self._reply(request.id, "failed", describe(error))

    def _reply(
        self, request_id: int, status: Literal["taken", "done", "failed"], body: object = None
    ) -> None:
        line = json.encode(Reply(request_id, status, Raw(json.encode(body)))) + b"\n"
        with self._writing:
            self._replies.write(line)
            self._replies.flush()


def read_requests(pipe: BinaryIO, requests: SimpleQueue[Request]) -> None:
    try:
        for line in pipe:
            requests.put(json.decode(line, type=Request))
    finally:
        os._exit(0)  # The bot is gone, however it went: do not wait for a fit to finish.


def main(cache: Path, idle_seconds: float) -> None:
    pipe, replies = private_pipes()
    yield_to_the_bot()
    sys.setswitchinterval(1e-4)  # or a reveal waits 5 ms for a long job after each of its many NumPy calls
    runtime.configure(cache)
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=read_requests, args=[pipe, requests], daemon=True).start()

    os.environ.update(MPLCONFIGDIR=str(cache / "matplotlib"), MPL_IGNORE_SYSTEM_FONTS="1")
    # XLA runs all chains on one pool, by default a thread a core, which one long fit would keep to itself.
    os.environ["PJRT_NPROC"] = str(2 * sum(LANES.values()))
    # Before any lane starts, as circular imports can fail while another thread imports too.
    import_module("numpy")
    with suppress(Exception):  # the first chart reports it, and fits go on without
        import_module("blindpour.inference.charts")

    JobRunner(replies).serve(requests, idle_seconds)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
