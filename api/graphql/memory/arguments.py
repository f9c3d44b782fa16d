"""Arguments that several fields share."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from ....model.records import Kind
from ....model.writing import Owner
from ..fields import argument, build

OwnerId = Annotated[ID, argument("The person, as this agent names them. Never a unified id.")]
OwnerKind = Annotated[Kind | None, argument("CUSTOMER unless given. Always the same for one id.")]
ConversationId = Annotated[ID, argument("Unique in the data space.")]
WithinConversation = Annotated[ID | None, argument("The conversation in hand. It must be this person's.")]
SessionId = Annotated[ID, argument("Unique in its conversation.")]
AsOf = Annotated[datetime | None, argument("Answers as it would have then, from what had been said.")]
Question = Annotated[str | None, argument("What to rank memories against; by default the latest turns.")]
TokenBudget = Annotated[int, argument("The most tokens that the text may take.")]


def owner(agent: str, owner_id: str, owner_kind: Kind | None) -> Owner:
    return build(Owner, agent=agent, owner_id=owner_id, owner_kind=owner_kind)
