"""The Dask cluster. Tasks leave their data in a shared folder and return only summaries, so any may run twice."""

from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...model.errors import InvalidInput, Unavailable

T = TypeVar("T")
P = TypeVar("P")
CONNECT_SECONDS = 10
WORKER_SECONDS = 60


class Build(NamedTuple):
    """What all workers must have in common, for equal values to get equal hashes."""

    kithgraph: str
    polars: str
    seed: int

    @classmethod
    def here(cls) -> "Build":
        return cls(version("kithgraph"), version("polars"), hash("kithgraph"))


class Cluster:
    def __init__(self, client: Any, folder: Path, report: Callable[[str], None]) -> None:
        self._client, self._folder, self._report = client, folder, report
        self._build: Build = client.submit(Build.here, pure=False).result()
        _check_release(self._build, Build.here())

    def run(self, step: str, task: Callable[[P], T], parts: Iterable[P]) -> list[T]:
        """Starts each part as it comes. Dask gives a lost worker's parts to the others."""
        from distributed import as_completed

        self._report(step)
        futures: list[Any] = [
            self._client.submit(_checked, self._build, self._folder, _Opaque(task, part), pure=False) for part in parts
        ]
        try:
            finishing: Any = as_completed(futures, loop=self._client.loop, with_results=True)
            results: dict[str, T] = {}
            for future, result in finishing:
                results[future.key] = result
                self._report(f"{step}: {len(results):,} of {len(futures):,}")
            return [results[future.key] for future in futures]
        finally:
            self._client.cancel(futures)

    def run_once(self, step: str, task: Callable[[], T]) -> T:
        return self.run(step, lambda _: task(), [None])[0]


class _Opaque:
    """Keeps Dask from looking for futures in a task's arguments, and rebuilding them."""

    def __init__(self, task: Callable[[Any], Any], part: object) -> None:
        self.task, self.part = task, part


@contextmanager
def connect(address: str, folder: Path, report: Callable[[str], None]) -> Generator[Cluster]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise InvalidInput("--scheduler needs Dask.", "Install it with: pip install 'kithgraph[dask]'.") from None

    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        remedy = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
        raise Unavailable(f"No Dask scheduler answers at {address}.", remedy, "scheduler") from None
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
        yield Cluster(client, folder, report)
    except TimeoutError:
        raise Unavailable(f"The scheduler at {address} has no workers.", "Start some with `dask worker`.") from None
    except KilledWorker:
        remedy = "Give the workers more memory, or lower --partition-size."
        raise Unavailable("Every worker that took one of the parts died.", remedy) from None
    except FutureCancelledError:
        raise Unavailable(f"The scheduler at {address} dropped the job.", "Check it, and run this again.") from None
    finally:
        client.close()


def _checked(build: Build, folder: Path, call: _Opaque) -> Any:
    here = Build.here()
    _check_release(here, build)
    if here.seed != build.seed:
        remedy = "Start them all with the same PYTHONHASHSEED, as `dask worker` does unless given --no-nanny."
        raise InvalidInput("The workers hash text in different ways.", remedy)
    if not folder.is_dir():
        remedy = "Give --scratch a folder that every worker has at the same path, and run them as the same user."
        raise InvalidInput(f"A worker cannot see {folder}.", remedy, "scratch")
    try:
        return call.task(call.part)
    except OSError as error:
        cause = f"A worker cannot use {folder}: {error.strerror or error}."
        raise Unavailable(cause, "Make room there, or give --scratch another folder.", "scratch") from None


def _check_release(one: Build, other: Build) -> None:
    if (one.kithgraph, one.polars) != (other.kithgraph, other.polars):
        found = " and ".join(f"kithgraph {each.kithgraph} with polars {each.polars}" for each in (one, other))
        raise InvalidInput(f"The cluster mixes {found}.", "Install the same versions here and on every worker.")
