"""What the benchmarks share: timing calls, and printing a table."""

import re
import statistics
import time
from pathlib import Path

import psutil


def side_by_side(calls, inputs, warm_up):
    """Times each call on each input in turn, so that all of them meet the same noise. Gives milliseconds."""
    times = {name: [] for name in calls}
    for number, given in enumerate(inputs):
        for name, call in calls.items():
            start = time.perf_counter()
            call(given)
            if number >= warm_up:
                times[name].append((time.perf_counter() - start) * 1000)
    return times


def timed(call, inputs):
    return side_by_side({"only": call}, inputs, 0)["only"]


def spread(times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return f"{cuts[49]:.1f} / {cuts[94]:.1f} / {cuts[98]:.1f}"


def _python_family(pid):
    """A process and its children, which leaves out Neo4j."""
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return [each for each in family if "java" not in each.name()]


def resident_megabytes(pid):
    return sum(each.memory_info().rss for each in _python_family(pid)) / 2**20


def peak_megabytes(pid):
    statuses = (Path(f"/proc/{each.pid}/status").read_text() for each in _python_family(pid))
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) / 2**10


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
