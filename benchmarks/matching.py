"""How well and how fast `kithgraph resolve` finds people, through the command line.

python -m benchmarks.matching [--data FOLDER] [--sizes 100000 1000000] [--only accuracy|speed]
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

KITHGRAPH = str(Path(sys.executable).with_name("kithgraph"))
STYLES = ("crm", "german", "census")
STYLE_ROWS = 20_000
# Not the generator's default, which is the one used in development.
SEED = 7


def resolve(path: Path, out: Path, *options: str) -> tuple[float, int]:
    """The whole process: its seconds and peak bytes."""
    started = time.perf_counter()
    command = [KITHGRAPH, "resolve", str(path), "--out", str(out), "--ignore", "entity", *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def scores(out: Path) -> tuple[float, float, float]:
    """Pairwise precision, recall and F1, from the written file. A rejected row counts as a person of its own."""
    with out.open(newline="", encoding="utf-8") as stream:
        both = Counter((row["unified_id"] or row["id"], row["entity"]) for row in csv.DictReader(stream))
    found, true = Counter(), Counter()
    for (profile, entity), count in both.items():
        found[profile] += count
        true[entity] += count
    right, claimed, wanted = (sum(n * (n - 1) for n in groups.values()) for groups in (both, found, true))
    return right / claimed if claimed else 1, right / wanted, 2 * right / (claimed + wanted)


def generated(folder: Path, count: int, style: str = "crm") -> Path:
    # In another process, since a child's peak memory starts from its parent's.
    path = folder / f"generated_{style}_{count}.csv"
    arguments = [str(count), str(path), "--style", style, "--seed", str(SEED)]
    subprocess.run([sys.executable, "-m", "benchmarks.people", *arguments], check=True)
    return path


def accuracy(data: Path, folder: Path) -> None:
    labelled = sorted((data / "identity").glob("*.csv*"))
    if not labelled:
        print(f"No labelled files in {data / 'identity'}: generated ones only.\n")
    print("| File | Default rules: precision / recall / F1 | `--learn`: precision / recall / F1 |\n|---|---|---|")
    for path in [*labelled, *(generated(folder, STYLE_ROWS, style) for style in STYLES)]:
        cells = []
        for options in ((), ("--learn",)):
            resolve(path, folder / "out.csv", "--ignore", "id", *options)
            cells.append(" / ".join(f"{score:.4f}" for score in scores(folder / "out.csv")))
        print(f"| {path.name.partition('.')[0]} | {' | '.join(cells)} |", flush=True)
    print()


def speed(sizes: list[int], folder: Path) -> None:
    print("| Records | Tool | Seconds | Peak MB | F1 |\n|--:|---|--:|--:|---|")
    for size in sorted(sizes):
        path = generated(folder, size)
        seconds, peak = resolve(path, folder / "out.csv", "--learn")
        output = subprocess.check_output([sys.executable, "-m", "benchmarks.splink_peer", str(path)])
        peer, f1 = json.loads(output.splitlines()[-1]), scores(folder / "out.csv")[2]
        print(f"| {size:,} | kithgraph, the whole process | {seconds:.1f} | {peak / 1e6:,.0f} | {f1:.4f} |")
        print(
            f"| {size:,} | Splink, after start-up and loading | {peer['seconds']:.1f} | {peer['peak_bytes'] / 1e6:,.0f}"
            f" | {peer['best_f1']:.4f} at its best threshold, {peer['f1']:.4f} at 0.95 |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--only", choices=("accuracy", "speed"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "speed":
            accuracy(arguments.data, Path(scratch))
        if arguments.only != "accuracy":
            speed(arguments.sizes, Path(scratch))
