"""Stored statements, from which insights are folded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...model.base import now
from ...model.insights import Act, Statement
from ..database import Runner
from ..values import key, micros, new_stamp


@dataclass(frozen=True, slots=True)
class Held:
    """A statement with the record that holds it, and the store that it is in."""

    holder_id: str
    store: str
    statement: Statement
    vector: bytes | None = None
    # The key of the message or session that it was made from: making that again replaces it.
    extracted_from: str | None = None
    summarises: str | None = None


async def load_statements(
    runner: Runner,
    space_id: str,
    groups: Sequence[Sequence[str]],
    cutoffs: Mapping[str, int],
    *,
    confined: bool,
    despite_opt_out: bool = False,
) -> list[list[Held]]:
    """`confined` says that the rest of each group's profile is out of sight."""
    keys = [[key(space_id, id) for id in group] for group in groups]
    found = await runner.run(
        "memory/statements",
        space=space_id,
        groups=keys,
        cutoffs=cutoffs,
        confined=confined,
        despiteOptOut=despite_opt_out,
    )
    return [[Held(id, store, Statement.model_validate_json(body)) for id, store, body in held] for (held,) in found]


async def save_statements(runner: Runner, held: Iterable[tuple[str, Held]], embedder: str | None) -> None:
    """Takes each with its data space's id. The holders must be locked."""
    statements = [
        {
            "space": space_id,
            "holder": key(space_id, each.holder_id),
            "cites": sorted({citation.turn_key for citation in each.statement.citations}),
            "corrects": [span.turn_key for span in each.statement.covers if each.statement.act is Act.CORRECT],
            "insight": {
                "key": key(space_id, each.statement.id),
                "store": each.store,
                "storeKey": key(space_id, each.store),
                "act": each.statement.act.value,
                "at": micros(each.statement.said_at),
                "body": each.statement.model_dump_json(exclude_defaults=True),
                "vector": each.vector,
                "embedder": embedder,
                "extractedFrom": each.extracted_from,
                "summarises": each.summarises,
            },
        }
        for space_id, each in held
    ]
    if statements:
        await runner.run("memory/save_statements", statements=statements)


async def withdraw_statements(runner: Runner, space_id: str, ids: Iterable[str], *, delete: bool) -> None:
    """Has the summaries that may quote them made again, and with `delete` removes the statements too."""
    keys = [key(space_id, id) for id in ids]
    await runner.run("memory/withdraw_statements", keys=keys, delete=delete, epoch=new_stamp(), now=micros(now()))
