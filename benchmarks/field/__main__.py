"""Measures each path beside its peers, and rewrites the table and the chart in docs/benchmarks.md."""

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from . import growth, reading, running, writing
from .report import Row, publish
from .stage import Stage

PARTS = {
    "context": reading.beside_peers,
    "tenfold": growth.context,
    "extremes": reading.extremes,
    "busy": reading.while_busy,
    "message": writing.one_message,
    "history": writing.history,
    "records": writing.records,
    "lookups": running.lookups,
    "start": running.start,
    "growth": growth.everything_else,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.field", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--people", type=int, default=10_000, help="with ten messages each, on average")
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--postgres", type=Path, help="the bin folder of a PostgreSQL with pgvector, if not on PATH")
    parser.add_argument("--home", type=Path, help="keep the loaded data and the results here, to run a part again")
    options = parser.parse_args()
    options.postgres = options.postgres or ((found := shutil.which("initdb")) and Path(found).parent)
    if not options.postgres:
        parser.error("Mem0 needs PostgreSQL with pgvector. Put its bin folder on PATH, or name it with --postgres.")

    with tempfile.TemporaryDirectory() as scratch:
        # PostgreSQL may run as another user.
        Path(scratch).chmod(0o755)
        stage = Stage((options.home or Path(scratch)).resolve(), options)
        kept = stage.home / "results.json"
        results = json.loads(kept.read_text()) if kept.exists() else {}
        for name in options.only:
            print(f"Measuring: {name}", file=sys.stderr)
            results[name] = [asdict(row) for row in PARTS[name](stage)]
            kept.write_text(json.dumps(results))
            print(*(Row(**row).markdown() for row in results[name]), sep="\n", flush=True)
    if options.home or results.keys() == PARTS.keys():
        publish([Row(**row) for name in PARTS for row in results.get(name, ())])


if __name__ == "__main__":
    main()
