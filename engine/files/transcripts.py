"""A file of past conversations, as messages."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from ...model.base import MAX_ID_LENGTH, MAX_TEXT_LENGTH
from ...model.errors import InvalidInput
from ...model.mapping import ReadOptions
from .documents import MESSAGE
from .fields import ROUNDED, whole_numbers
from .formats import DEFAULTS, read_table
from .headers import key
from .ids import choose_rows, digests, without_blanks
from .moments import read_moments
from .table import Table, flag
from .vocabulary import MESSAGE_ROLES, SPEAKERS

_IDS = ("owner_id", "conversation_id", "session_id", "message_id", "agent", "channel")
_REQUIRED = ("owner_id", "conversation_id", "role", "content")


@dataclass(frozen=True)
class TranscriptFile:
    # One row a message, by conversation and then time: `line`, and a column for each of MESSAGE_ROLES.
    # `timestamp` is null only if the file has no times.
    frame: pl.DataFrame
    # The role of each column that is used.
    columns: dict[str, str]
    rejects: pl.DataFrame
    notes: list[str]

    def meanings(self) -> dict[str, str]:
        return self.columns


def is_transcript(path: Path | Table, options: ReadOptions = DEFAULTS) -> bool:
    """Pass a Table, and then the same one to the reader, to read the file only once."""
    table = read_table(path, options)
    roles = _columns(table, options.model_copy(update={"roles": {}}))
    asked = {key(role) for role in options.roles.values()}
    if "content" in asked:
        return True
    # A customer list may well have a role and a message, but its roles are not speakers.
    return "content" in roles and (
        "conversation_id" in roles
        or ("role" in roles and _speakers(table.text(roles["role"][0])).count() * 2 > table.cells.height)
    )


def read_transcripts(path: Path | Table, options: ReadOptions = DEFAULTS) -> TranscriptFile:
    table = read_table(path, options)
    columns = _columns(table, options)
    if missing := [role for role in _REQUIRED if role not in columns]:
        remedy = f"Name each such column, as in --map COLUMN={missing[0]}."
        raise InvalidInput(f"{table.name} has no column for {', '.join(missing)}.", remedy, "roles")

    def cells(role: str) -> pl.Series:
        found = [table.text(name) for name in columns.get(role, [])] or [table.faults.clear(len(table.faults))]
        return found[0].fill_null(found[-1])

    ids = {role: without_blanks(whole_numbers(cells(role))) for role in _IDS}
    moments = read_moments(table, cells("timestamp"), options.time_zone, options.date_order)
    frame = pl.DataFrame(
        {
            **ids,
            "role": _speakers(cells("role")),
            "content": cells("content"),
            "timestamp": moments.values,
            "line": table.lines,
        }
    )
    # An agent's rows often leave the owner out. A user's words are never given to an owner by guessing.
    owners = pl.col("owner_id").drop_nulls()
    only_owner = pl.when(owners.n_unique() == 1).then(owners.first()).over("conversation_id")
    frame = frame.with_columns(pl.col("owner_id").fill_null(pl.when(pl.col("role") != "USER").then(only_owner)))

    reasons = flag(table.faults, frame["role"].is_null(), "has no role such as user, agent, system or tool")
    for role in _REQUIRED:
        reasons = flag(reasons, frame[role].is_null(), f"has no {role.replace('_', ' ')}")
    for role in _IDS:
        unfit = (frame[role].str.len_chars() > MAX_ID_LENGTH) | frame[role].str.contains(rf"[\x00-\x1f]|{ROUNDED}")
        reasons = flag(
            reasons, unfit, f"its {role} is too long, was rounded by a spreadsheet or holds control characters"
        )
    reasons = flag(
        reasons, frame["content"].str.len_chars() > MAX_TEXT_LENGTH, f"has over {MAX_TEXT_LENGTH:,} characters"
    )
    reasons = flag(reasons, moments.zoneless, "has a time without an offset; add one, or give --time-zone")
    notes = [moments.note] if moments.note else []
    if "timestamp" in columns:
        reasons = flag(reasons, frame["timestamp"].is_null(), "has no readable time")
    else:
        notes.append("The file has no times, so its messages count as said now, and newer than what is stored.")

    frame = frame.with_columns(frame["message_id"].fill_null(_derived_ids(frame)))
    keys = (frame["conversation_id"] + "\x1f" + frame["message_id"]).set(reasons.is_not_null(), None)
    chosen = choose_rows(keys, frame.drop("line").cast(pl.String).iter_columns())
    reasons = flag(reasons, chosen.is_null(), "shares its message id with a different message of the conversation")
    frame = frame.filter(chosen == pl.int_range(pl.len())).sort("conversation_id", "timestamp", maintain_order=True)
    return TranscriptFile(
        frame, {name: role for role, names in columns.items() for name in names}, table.rejects(reasons), notes
    )


def _speakers(cells: pl.Series) -> pl.Series:
    return (
        cells.str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(r"[\W_]", "")
        .replace_strict(SPEAKERS, default=None, return_dtype=pl.String)
    )


def _derived_ids(frame: pl.DataFrame) -> pl.Series:
    """Equal messages are numbered, so that a repeated "yes" stays two messages and a second import adds none."""
    said = frame.select(
        "owner_id", "conversation_id", "session_id", "role", "content", pl.col("timestamp").dt.epoch("us")
    )
    numbered = said.with_columns(repeat=pl.int_range(pl.len()).over(said.columns))
    return digests(numbered.cast(pl.String).iter_columns())


def _columns(table: Table, options: ReadOptions) -> dict[str, list[str]]:
    """For each role, a message's own column, and then its conversation's, which fills the gaps."""
    asked = {table.find(name): role for name, role in options.roles.items()}
    if unknown := set(asked.values()) - {*MESSAGE_ROLES, "ignore"}:
        raise InvalidInput(f"A transcript has no role {unknown.pop()!r}.", f"Use one of {', '.join(MESSAGE_ROLES)}.")
    free = [name for name in table.cells.columns if name not in {*asked, *map(table.find, options.ignore)}]
    inner = {key(name.removeprefix(MESSAGE)): name for name in free if name.startswith(MESSAGE)}
    outer = {key(name): name for name in free if not name.startswith(MESSAGE)}
    if inner and "id" in outer:
        outer.setdefault("conversationid", outer.pop("id"))
    columns: dict[str, list[str]] = {}
    for role, spellings in MESSAGE_ROLES.items():
        levels = [inner] if inner and role in ("message_id", "role", "content") else [inner, outer]
        found = [next((level[word] for word in spellings if word in level), None) for level in levels]
        if names := [name for name in asked if asked[name] == role] or [name for name in found if name]:
            columns[role] = names
    if "conversation_id" not in columns and "session_id" in columns:
        columns["conversation_id"] = columns.pop("session_id")
    return columns
