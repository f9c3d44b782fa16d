"""Neo4j, the two models and GraphiQL: fetched on first use, and checked against their SHA-256 on every use."""

import json
import os
import shutil
from collections.abc import Callable, Generator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from filelock import FileLock

from ..model.errors import InvalidInput, Unavailable
from .pinned import Pin, Server, read_pins
from .settings import Settings

LANGUAGE_MODEL = "en_core_web_sm-3.8.0"
GRAPHIQL_FILES = ("react.production.min.js", "react-dom.production.min.js", "graphiql.min.js", "graphiql.min.css")


class Downloads:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.folder = settings.cache.expanduser().resolve()

    def everything(self) -> None:
        """Fetches all that these settings will need. An outside Neo4j needs no jars."""
        self.embedding_model()
        self.language_model()
        self.graphiql()
        if not self._settings.neo4j_uri:
            self.neo4j_jars()

    def embedding_model(self) -> Path:
        """A folder that holds model.onnx and tokenizer.json."""
        pins = read_pins("embedding")
        if self._settings.embedding_model is None:
            folder = self.folder / "all-MiniLM-L6-v2"
            self._ensure("the embedding model", folder, pins, self._hub)
            return folder
        folder = self._settings.embedding_model.expanduser().resolve()
        if absent := [pin.path for pin in pins if not (folder / pin.path).is_file()]:
            raise InvalidInput(
                f"The embedding model's folder {folder} has no {' and no '.join(absent)}.",
                "Put the model's files there, or unset KITHGRAPH_EMBEDDING_MODEL to use the default.",
                "embedding_model",
            )
        return folder

    def language_model(self) -> Path:
        """A folder for spacy.load."""
        folder = self.folder / LANGUAGE_MODEL
        if not _is_unpacked(folder):
            packages, pins = self.folder / "conda", read_pins("language")
            self._ensure("the language model", packages, pins, self._conda)
            with self.changing(folder):
                if not _is_unpacked(folder):
                    _unpack(packages / pins[0].path, folder)
        return folder / "site-packages" / "en_core_web_sm" / LANGUAGE_MODEL

    def neo4j_jars(self) -> list[Path]:
        """The class path of Neo4j Community, in order."""
        folder, pins = self.folder / "maven", read_pins("neo4j")
        self._ensure("Neo4j", folder, pins, self._maven)
        return [folder / pin.path for pin in pins]

    def graphiql(self) -> dict[str, bytes]:
        """GraphiQL's scripts and style sheet by file name, in the order that a page loads them."""
        folder, pins = self.folder / "graphiql", read_pins("graphiql")
        self._ensure("GraphiQL", folder, pins, self._maven)
        found: dict[str, bytes] = {}
        for pin in pins:
            with ZipFile(folder / pin.path) as jar:
                members = {PurePosixPath(member).name: member for member in jar.namelist()}
                found |= {name: jar.read(members[name]) for name in GRAPHIQL_FILES if name in members}
        return found

    def _ensure(self, title: str, folder: Path, pins: list[Pin], server: Callable[[], Server]) -> None:
        # A whole cache takes no lock, so it may be read-only.
        if missing := [pin for pin in pins if not pin.is_in(folder)]:
            from .pinned.transfer import Transfer

            with self.changing(folder):
                if missing := [pin for pin in missing if not pin.is_in(folder)]:
                    Transfer(title, server(), folder, missing).run()

    @contextmanager
    def changing(self, folder: Path) -> Generator[None]:
        """Holds the lock of one folder in the cache."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                yield
        except OSError as error:
            raise Unavailable(
                f"Could not write to the cache folder {self.folder}: {error.strerror or error}.",
                "Make it writable and leave it 350 MB, or set KITHGRAPH_CACHE to another folder.",
            ) from error

    def _hub(self) -> Server:
        return Server(os.environ.get("HF_ENDPOINT") or "https://huggingface.co", "HF_ENDPOINT")

    def _conda(self) -> Server:
        from rattler import Channel
        from rattler.exceptions import InvalidChannelError  # pyright: ignore[reportUnknownVariableType]

        try:
            return Server(Channel(self._settings.conda_channel).base_url, "KITHGRAPH_CONDA_CHANNEL")
        except InvalidChannelError:
            raise InvalidInput(
                "KITHGRAPH_CONDA_CHANNEL is not a conda channel.", "Give a channel's name or address.", "conda_channel"
            ) from None

    def _maven(self) -> Server:
        from jgo.constants import MAVEN_CENTRAL_URL

        return Server(self._settings.maven_url or MAVEN_CENTRAL_URL, "KITHGRAPH_MAVEN_URL")


def _is_unpacked(folder: Path) -> bool:
    """A conda package lists its own files with their hashes."""
    try:
        listed = json.loads((folder / "info" / "paths.json").read_bytes())["paths"]
        return all(Pin(file["sha256"], file["size_in_bytes"], file["_path"], "").is_in(folder) for file in listed)
    except (OSError, ValueError, KeyError):
        return False


def _unpack(package: Path, folder: Path) -> None:
    from rattler.package_streaming import extract

    shutil.rmtree(folder, ignore_errors=True)
    extract(package, folder)
