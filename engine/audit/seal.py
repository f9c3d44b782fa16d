"""The keyed hash that chains entries. Its key is kept outside the database, so an edit there cannot be covered up."""

import hashlib
import hmac
import os
import secrets
from collections.abc import Iterable
from dataclasses import astuple, replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from ...model.audit import Head, Link, pseudonym
from ..settings import Settings


class Seal:
    def __init__(self, settings: Settings) -> None:
        self._given = settings.audit_key
        self._folder = settings.home.expanduser() / "audit"

    @cached_property
    def _key(self) -> bytes:
        if self._given:
            return self._given.get_secret_value().encode()
        path = self._file("key")
        with FileLock(self._file("key.lock")):
            if not path.exists():
                _write(path, secrets.token_urlsafe(32))
        return path.read_bytes().strip()

    @cached_property
    def key_id(self) -> str:
        return self._hash("key id")[:12]

    def link(self, previous: str, position: int, body: str) -> Link:
        return Link(position, body, self._hash(previous, position, body))

    def sign(self, head: Head) -> Head:
        return replace(head, seal=self._hash(*astuple(replace(head, seal=""))))

    def faults_in_head(self, head: Head) -> list[str]:
        if head.key_id != self.key_id:
            return ["The log was sealed with another key. Set KITHGRAPH_AUDIT_KEY to the one that the servers use."]
        if self.sign(head) != head:
            return ["The record of where the log ends has been edited."]
        return ["The log was once found cut short, or with its end edited."] if head.broken else []

    def anchor(self, space_id: str) -> int:
        """How long this machine last saw the log. Shows a log that was wiped or wound back whole."""
        path = self._file(pseudonym(space_id))
        return int(path.read_text()) if path.exists() else 0

    def set_anchor(self, space_id: str, position: int) -> None:
        _write(self._file(pseudonym(space_id)), str(position))

    def drop_anchors(self) -> None:
        """After a restore, which winds every log back on purpose."""
        for path in self._folder.glob("*"):
            if path.stem != "key":
                path.unlink()

    def _file(self, name: str) -> Path:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return self._folder / name

    def _hash(self, *parts: object) -> str:
        return hmac.digest(self._key, "\x1f".join(map(str, parts)).encode(), hashlib.sha256).hex()


class Checker:
    """Follows a chain from its floor to its head."""

    def __init__(self, seal: Seal, head: Head) -> None:
        self._seal, self._head = seal, head
        self._position, self._hash = head.floor, head.floor_hash
        self.entries = 0
        self.problems = seal.faults_in_head(head)

    def check(self, links: Iterable[Link]) -> None:
        for link in links:
            if link.position != self._position + 1:
                self.problems.append(f"Entry {self._position + 1} is missing or out of place.")
            elif (
                self._head.key_id == self._seal.key_id and self._seal.link(self._hash, link.position, link.body) != link
            ):
                self.problems.append(f"Entry {link.position} has been edited.")
            self._position, self._hash = link.position, link.hash
            self.entries += 1

    def finish(self) -> list[str]:
        if (self._position, self._hash) != (self._head.position, self._head.hash):
            self.problems.append(f"The log ends at entry {self._position}, but should end at {self._head.position}.")
        return self.problems


def _write(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
