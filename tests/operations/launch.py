"""Starts `kithgraph serve` where a test needs its log, its scheme or its end."""

import json
import re
import subprocess
from contextlib import contextmanager

from tests.harness import KITHGRAPH


@contextmanager
def launch(server, log, *arguments, **variables):
    """Another server on `server`'s home. The process gets a `url`, and `lines()`, which reads its log."""
    command = [KITHGRAPH, "serve", "--no-background", "--port", "0", *map(str, arguments)]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, env=server.environment | variables, stdout=subprocess.PIPE, stderr=output, text=True
        ) as process,
    ):
        try:
            process.url = re.search(r"(\S+)/graphql", process.stdout.readline())[1]
            process.lines = lambda: [json.loads(line) for line in log.read_text().splitlines()]
            yield process
        finally:
            process.terminate()
