"""One Neo4j folder: its configuration, its password and its store."""

import re
import secrets
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import psutil

from ...model.errors import Unavailable
from . import ports
from .java import Java, environment
from .private import write_private
from .processes import spawn

SERVER_FLAGS = [
    "-XX:+ExitOnOutOfMemoryError",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
]


@dataclass(frozen=True)
class Installation:
    folder: Path
    java: Java
    heap: str
    page_cache: str

    @property
    def log(self) -> Path:
        return self.folder / "logs" / "console.log"

    @property
    def _data(self) -> Path:
        return self.folder / "data"

    @property
    def _unfinished(self) -> Path:
        """Present from before a store is created until its first answer, so it never marks a store that was used."""
        return self._data / "unfinished"

    def create(self) -> None:
        home = self.folder.parent
        home.mkdir(parents=True, exist_ok=True)
        # A home that holds other things, such as the current folder, keeps the mode that its owner gave it.
        if not any(home.iterdir()):
            home.chmod(0o700)
        self.folder.mkdir(0o700, exist_ok=True)
        self.folder.chmod(0o700)
        for name in ("conf", "logs"):
            (self.folder / name).mkdir(exist_ok=True)

    def password(self) -> str:
        file = self.folder / "password"
        if not file.exists():
            write_private(file, secrets.token_hex(24))
        return file.read_text(encoding="utf-8").strip()

    def start(self, port: int, mark: str) -> psutil.Process:
        template = Path(__file__).with_name("neo4j.conf").read_text(encoding="utf-8")
        configuration = template.format(host=ports.HOST, port=port, page_cache=self.page_cache)
        if (own := self.folder / "extra.conf").exists():
            configuration += own.read_text("utf-8")
        write_private(self.folder / "conf" / "neo4j.conf", configuration)
        self.log.write_bytes(b"")
        self._prepare_store()
        if not (self._data / "databases" / "system").exists():
            self._set_first_password()
        folders = [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}"]
        main = ["org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"]
        java, arguments = self.java.command(self.folder / "server.args", [f"-Xmx{self.heap}", *SERVER_FLAGS], main)
        return spawn([java, mark, f"{ports.PROPERTY}{port}", arguments], self.folder, self.log, self._environment())

    def confirm_store(self) -> None:
        self._unfinished.unlink(missing_ok=True)

    def failure(self, log_name: str | None = None) -> Unavailable:
        """Why the last start failed: the innermost Java exception, or else the log's last lines."""
        log = self.log.with_name(log_name or self.log.name)
        lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        causes = [line.removeprefix("Caused by: ") for line in lines if re.match(r"Caused by: |\S+ \S+ ERROR ", line)]
        cause = " ".join(causes[-1:] or lines[-3:]) or "it ended without a message"
        return Unavailable(
            f"Neo4j did not start: {cause[:600].rstrip('.')}.",
            f"Its logs are in {self.log.parent}. Remove the cause and try again, or set KITHGRAPH_NEO4J_URI.",
        )

    def _prepare_store(self) -> None:
        # Neo4j cannot recover from a kill while it creates a store, so that store is set aside and made again.
        if self._unfinished.exists():
            aside = self._data.with_suffix(".unfinished")
            shutil.rmtree(aside, ignore_errors=True)
            self._data.rename(aside)
        if not (self._data / "databases").exists():
            self._data.mkdir(exist_ok=True)
            self._unfinished.touch()

    def _set_first_password(self) -> None:
        main = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", self.password()]
        arguments = self.folder / "password.args"
        command = self.java.command(arguments, ["-XX:TieredStopAtLevel=1"], main)
        try:
            with self.log.open("ab") as log:
                done = subprocess.run(command, cwd=self.folder, env=self._environment(), stdout=log, stderr=log)
        finally:
            arguments.unlink()
        if done.returncode:
            raise self.failure()

    def _environment(self) -> dict[str, str]:
        return environment(NEO4J_HOME=str(self.folder), NEO4J_CONF=str(self.folder / "conf"))
