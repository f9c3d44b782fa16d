"""What an item's statement has beyond any other."""

from collections.abc import Iterable

from ...model.base import now
from ...model.insights import Statement
from ..database import Runner
from ..values import key, micros, new_stamp


async def mark(runner: Runner, space_id: str, statement: Statement, replaced: Statement | None) -> None:
    """Call with both statements stored."""
    await runner.run(
        "items/mark",
        key=key(space_id, statement.id),
        replaced=replaced and key(space_id, replaced.id),
        lapsesAt=statement.expires_at and micros(statement.expires_at),
    )


async def load_vectors(runner: Runner, space_id: str, statement_ids: Iterable[str], embedder: str) -> dict[str, bytes]:
    ids = {key(space_id, id): id for id in statement_ids}
    ((keys, vectors),) = await runner.run("items/vectors", keys=list(ids), embedder=embedder)
    return {ids[found]: bytes(vector) for found, vector in zip(keys, vectors, strict=True)}


async def purge_lapsed(runner: Runner) -> bool:
    """Deletes one batch of the items whose time is over, and says whether there were any."""
    return (await runner.run("items/expire", now=micros(now()), epoch=new_stamp()))[0]["purged"] > 0
