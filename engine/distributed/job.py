"""One file, resolved on a cluster."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ...model.errors import InvalidInput
from ...model.mapping import ReadOptions
from ...model.rules import Ruleset
from ..batch import Resolved, check_usable, commonest_first, describe_overused
from .cluster import Cluster, connect
from .clustering import Clustering
from .learning import learn_from
from .output import Output
from .rows import Rows
from .scoring import Scoring
from .shards import Sharding


class Job:
    """Reads the file when it is made. Tasks return counts, so this process holds a piece of the file at most."""

    def __init__(
        self,
        cluster: Cluster,
        folder: Path,
        path: Path,
        source: str,
        options: ReadOptions,
        truth: str | None,
        size: int,
    ) -> None:
        self._cluster, self._folder, self._labelled = cluster, folder, truth is not None
        self._rows = Rows.read(cluster, path, options, folder, size)
        self.file = Sharding(self._rows, source, truth, folder, size).run(cluster, options)

    def resolve(self, ruleset: Ruleset, learning: bool = False) -> Resolved:
        cluster, folder, shards = self._cluster, self._folder, self.file.shards
        check_usable(shards.records, self.file.reasons.height)
        if learning and shards.records:
            ruleset = learn_from(cluster, shards, ruleset, folder)
        scored, overused, junk = Scoring(shards, ruleset, folder).run(cluster)
        clustered = Clustering(shards, scored, ruleset, folder).run(cluster)
        output = Output(self._rows, shards, clustered, folder)
        return Resolved(
            rows=output.write(cluster),
            height=sum(self._rows.heights),
            ruleset=ruleset,
            records=shards.records,
            profiles=clustered.count,
            largest=clustered.largest,
            overused=describe_overused(overused),
            junk=commonest_first(junk),
            refusals=commonest_first(clustered.refusals),
            scores=output.scores(cluster) if self._labelled else None,
        )


@contextmanager
def open_cluster(address: str, scratch: Path, report: Callable[[str], None]) -> Generator[tuple[Cluster, Path]]:
    """With a folder inside `scratch` that only this user can read, and that goes when the work ends or fails."""
    try:
        private = TemporaryDirectory(prefix=".kithgraph-", dir=scratch.absolute(), ignore_cleanup_errors=True)
    except OSError as error:
        cause = f"Cannot write in {scratch}: {error.strerror}."
        raise InvalidInput(cause, "Give --scratch a folder that exists.", "scratch") from None
    with private as folder, connect(address, Path(folder), report) as cluster:
        yield cluster, Path(folder)
