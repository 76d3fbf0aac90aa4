"""Shares a plan's matches among workers, holding only a few batches at a time."""

import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from tricklab.lab.extras import require
from tricklab.lab.job import Job
from tricklab.lab.matches import Plan, Tally, WorkerError, tally_packed
from tricklab.lab.stats import t_quantile

BATCH_SECONDS = 0.25
BATCHES_A_WORKER = 3
CONNECT_SECONDS = 10


def tallies(
    plan: Plan, executor: Executor | None, jobs: int, job: Job
) -> Generator[tuple[Tally, int], None, None]:
    """Each batch's tally, in the order of the matches, with how many matches are then done."""
    if executor is not None:
        yield from _shared(plan, executor, jobs, job, Future.cancel)
    elif (jobs := min(jobs, plan.matches)) > 1:
        # Ctrl-C reaches every process, and only the parent should act on it.
        pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        with pool:
            yield from _shared(plan, pool, jobs, job, lambda _: _terminate(pool))
    else:
        for number in range(plan.matches):
            yield plan.tally(range(number, number + 1)), number + 1


def _terminate(pool: ProcessPoolExecutor) -> None:
    """A batch can take minutes. From Python 3.14 this is `pool.terminate_workers()`."""
    for worker in [*pool._processes.values()]:
        worker.terminate()


def _shared(
    plan: Plan, executor: Executor, jobs: int, job: Job, abandon: Callable[[Future[Any]], object]
) -> Iterator[tuple[Tally, int]]:
    packed, window = pickle.dumps(plan), BATCHES_A_WORKER * jobs
    running: deque[tuple[Future[tuple[Tally, float]], range]] = deque()
    sent, size = 0, 1
    try:
        while running or sent < plan.matches:
            while len(running) < window and sent < plan.matches:
                # Batches dwindle towards the end, so that all workers finish together.
                batch = range(sent, sent + max(1, min(size, (plan.matches - sent) // window)))
                running.append((executor.submit(tally_packed, packed, batch), batch))
                sent = batch.stop
            t_quantile(max(2, plan.matches))  # now, while the workers are busy, and not after them
            while not wait([running[0][0]], 0.1).done:
                job.advance()
            future, batch = running.popleft()
            tally, seconds = future.result()
            size = min(2 * len(batch), int(len(batch) * BATCH_SECONDS / max(seconds, 1e-6)))
            yield tally, batch.stop
    except BrokenExecutor as error:
        raise WorkerError(f"a worker died: {error}") from error
    finally:
        for future, _ in running:
            abandon(future)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of a Dask scheduler, and how many tasks its workers run at once."""
    require("distributed", "dask")
    from distributed import Client

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise WorkerError(f"the Dask scheduler at {address} has no workers.")
        # A lambda travels by value, and so runs even where this module is missing.
        found = client.run(lambda: find_spec("tricklab") is not None)
        if lacking := [worker for worker, has in found.items() if not has]:
            raise WorkerError(f"tricklab is not installed on the worker {', '.join(lacking)}.")
        yield client.get_executor(pure=False), threads
