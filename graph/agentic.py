"""Where a conversation stands, for a caller that names nothing else."""

from ..model.agentic import Seat
from .database import Runner
from .values import key


async def find_seat(
    runner: Runner, space_id: str, conversation_id: str, store: str, party: str | None, viewer: str | None
) -> Seat | None:
    conversation = key(space_id, conversation_id)
    found = await runner.run(
        "agentic/seat", space=space_id, conversation=conversation, store=store, party=party, viewer=viewer
    )
    return Seat(*found[0]["seat"]) if found else None
