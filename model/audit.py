"""The audit log: who did what to whom, without any personal value."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from pydantic import JsonValue


def pseudonym(*parts: str) -> str:
    """Stands for an id, which may itself be personal, where the id must not outlive an erasure."""
    return hashlib.blake2b("\x1f".join(parts).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True, slots=True)
class AuditEntry:
    # Shared by the entries of one call, which has one for each person concerned.
    id: str
    at: datetime
    actor_id: str
    actor: str
    role: str
    action: str
    subject: str | None
    details: JsonValue
    # What the subject stands for, until that record is erased. The chain does not cover it.
    individual_id: str | None = None
    position: int | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """An entry as the chain seals it."""

    position: int
    body: str
    hash: str


@dataclass(frozen=True, slots=True)
class Head:
    """The two ends of a data space's chain. Entries up to `floor` have passed the log's retention."""

    # The data space's pseudonym: its id salts the subjects, so an export must not hold it.
    log: str
    key_id: str
    floor: int = 0
    floor_hash: str = ""
    position: int = 0
    hash: str = ""
    # Once a worker has found the head forged or wound back, that stays on record.
    broken: bool = False
    seal: str = ""


@dataclass(frozen=True, slots=True)
class Verification:
    entries: int
    problems: list[str]


@dataclass(frozen=True, slots=True)
class ServedItem:
    """One item of a past context. `text` is None if that version has since been erased or replaced."""

    kind: str
    version: str
    text: str | None
