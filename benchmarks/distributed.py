"""`kithgraph resolve --scheduler` on a local Dask cluster: time, and the memory of all its processes together.

python -m benchmarks.distributed [--records 300000] [--workers 2] [--learn] [--file FILE]
"""

import argparse
import contextlib
import subprocess
import tempfile
import time
from pathlib import Path

import polars as pl
import psutil

from .matching import KITHGRAPH, generated

# One process is run beside the cluster up to this size.
MAX_ALONE = 2_000_000


def local_cluster(workers: int):
    """Its workers are processes, and everything listens on the loopback address only."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
    )


def watch(command: list[str], folder: Path, cluster: bool) -> str:
    """Table cells for one run. With `cluster`, this process counts too, since the scheduler lives in it."""
    started, together, largest, own, disk, busy = time.perf_counter(), 0, 0, 0, 0, {}
    run, me = psutil.Popen(command, stdout=subprocess.DEVNULL), psutil.Process()
    ticks, processes = 0, [run]
    while run.poll() is None:
        if cluster and ticks % 25 == 0:
            processes = [me, *me.children(recursive=True)]
            with contextlib.suppress(OSError):
                disk = max(disk, sum(path.stat().st_size for path in folder.glob(".kithgraph-*/*/*")))
        sizes, ticks = {}, ticks + 1
        for process in processes:
            with contextlib.suppress(psutil.Error):
                sizes[process.pid], busy[process.pid] = process.memory_info().rss, sum(process.cpu_times()[:2])
        together, largest = max(together, sum(sizes.values())), max(largest, *sizes.values(), 0)
        own = max(own, sizes.get(run.pid, 0))
        time.sleep(0.2)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    megabytes = " | ".join(f"{size / 1e6:,.0f}" for size in (together, largest, own, disk))
    return f"{time.perf_counter() - started:.1f} | {sum(busy.values()):.1f} | {megabytes}"


def accuracy(out: Path) -> str:
    rows = pl.scan_csv(out, infer_schema=False)

    def pairs(*names: str) -> int:
        size = pl.col("len").cast(pl.Int64)
        return rows.group_by(names).len().select((size * (size - 1)).sum()).collect().item()

    right = pairs("unified_id", "entity")
    return f"precision {right / pairs('unified_id'):.4f}, recall {right / pairs('entity'):.4f}"


def main(path: Path, folder: Path, workers: int, options: list[str]) -> None:
    records = pl.scan_csv(path).select(pl.len()).collect(engine="streaming").item()
    command = [KITHGRAPH, "resolve", str(path), "--ignore", "entity", *options, "--out"]
    alone, shared = folder / "alone.csv", folder / "shared.csv"
    print(f"| {records:,} records | Seconds | CPU seconds | Peak MB, all | Largest process | Command | Scratch MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    if records <= MAX_ALONE:
        print(f"| One process | {watch([*command, str(alone)], folder, False)} |", flush=True)
    with local_cluster(workers) as cluster:
        cells = watch([*command, str(shared), "--scheduler", cluster.scheduler_address], folder, True)
        print(f"| {workers} workers | {cells} |\n", flush=True)
    if records <= MAX_ALONE:
        print(f"The two outputs are {'identical' if alone.read_bytes() == shared.read_bytes() else 'DIFFERENT'}.")
    print(f"Pairwise {accuracy(shared)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--records", type=int, default=300_000)
    parser.add_argument("--file", type=Path, help="made by benchmarks.people, in place of --records")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--learn", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        people = arguments.file or generated(Path(scratch), arguments.records)
        main(people, Path(scratch), arguments.workers, ["--learn"] * arguments.learn)
