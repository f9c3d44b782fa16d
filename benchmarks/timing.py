"""What the benchmarks share: timing calls, and printing a table."""

import statistics
import time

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


def spread(times):
    cuts = statistics.quantiles(times, n=100)
    return f"{cuts[49]:.1f} / {cuts[94]:.1f} / {cuts[98]:.1f}"


def resident_megabytes(pid):
    """Of a process and its Python children, which leaves out Neo4j."""
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return sum(each.memory_info().rss for each in family if "java" not in each.name()) / 2**20


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
