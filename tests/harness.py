"""Drives kithgraph as its users do: by the command line and over HTTP. The benchmarks use it too."""

import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

KITHGRAPH = str(Path(sys.executable).with_name("kithgraph"))


def for_tests(home):
    """A tiny store doubles in size all the time, and planning every statement again each time would double a run."""
    (home / "neo4j").mkdir(parents=True, exist_ok=True)
    (home / "neo4j" / "extra.conf").write_text("dbms.cypher.min_replan_interval=24h\n")
    return home


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.message = error["message"]
        self.code = error["extensions"]["code"]
        self.field = error["extensions"]["field"]


class Client:
    """Sends GraphQL with one key. Each thread keeps its own connection."""

    def __init__(self, url, key, space="default", headers=None):
        self.url, self.key, self.space, self.headers = url, key, space, headers or {}
        self._local = threading.local()

    def post(self, query, variables=None):
        """The whole answer, errors included."""
        if time.monotonic() - getattr(self._local, "used", -60) >= 60:
            self._local.connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=600)
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"} | self.headers
        body = json.dumps({"query": query, "variables": variables}).encode()
        self._local.used = -60
        self._local.connection.request("POST", "/graphql", body, headers)
        answer = json.loads(self._local.connection.getresponse().read())
        self._local.used = time.monotonic()
        return answer

    def __call__(self, query, /, **variables):
        """The value of the only root field, or all the data if there are several. Raises Refused on an error."""
        answer = self.post(query, variables)
        if "errors" in answer:
            raise Refused(answer["errors"][0])
        return next(iter(answer["data"].values())) if len(answer["data"]) == 1 else answer["data"]


class Server:
    """`kithgraph serve` on a free port, with the managed Neo4j under `home`."""

    def __init__(self, home, *arguments, command="serve", program=(KITHGRAPH,), log=None, **settings):
        self._log = log
        self.home = Path(home)
        self.admin_key = secrets.token_urlsafe()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("KITHGRAPH_")} | {
            f"KITHGRAPH_{name.upper()}": str(value)
            for name, value in {
                "home": home,
                "admin_key": self.admin_key,
                "cache": os.environ.get("KITHGRAPH_CACHE", ""),
                **settings,
            }.items()
        }
        self._arguments = [*program, command, "--port", "0", *arguments]

    def __enter__(self):
        self.process = subprocess.Popen(
            self._arguments, env=self.environment, stdout=subprocess.PIPE, stderr=self._log, text=True
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if address := re.search(r"(http://\S+)/graphql", line):
                self.url = address[1]
                break
        else:
            raise RuntimeError(f"The server did not start:\n{self.output}")
        # The port is open already, and answers once the server is ready.
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=600)
        connection.request("GET", "/health")
        assert connection.getresponse().status == 200
        connection.close()
        self.admin = Client(self.url, self.admin_key)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=120)

    def new_space(self):
        name = f"space-{secrets.token_hex(4)}"
        created = self.admin("mutation($name: String!) { createDataSpace(name: $name) { key } }", name=name)
        return Client(self.url, created["key"], name)

    def command(self, *arguments, space="default"):
        """Runs another command on the same home."""
        return subprocess.run(
            [KITHGRAPH, *map(str, arguments)],
            env=self.environment | {"KITHGRAPH_SPACE": space, "COLUMNS": "200"},
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
