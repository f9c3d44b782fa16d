"""The spellings and errors that the whole Data 360 API shares."""

from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, RootModel
from pydantic.alias_generators import to_camel

from ...model.access import DEFAULT_SPACE, Caller
from ...model.base import Id
from ...model.errors import Forbidden, InvalidInput, KithgraphError
from ...model.records import Kind
from ...model.writing import Owner
from ..rest import Call, Dialect, Wire

BASE = "/api/v1/agentic"

AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Camel(Wire):
    """Bodies are in camel case, and parameters are not."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)


class OwnerType(StrEnum):
    INDIVIDUAL = "individual"
    EMPLOYEE = "employee"

    @property
    def kind(self) -> Kind:
        return Kind.EMPLOYEE if self is OwnerType.EMPLOYEE else Kind.CUSTOMER


AnyOwnerType = Annotated[OwnerType, AnyCase]


class AsAgent(Wire):
    agent_id: Id | None = None
    """The registered agent's name, as a header or in the query. A key that is bound to an agent needs none."""

    def agent(self, call: Call) -> str:
        if name := self.agent_id or call.caller.agent:
            return name
        raise InvalidInput("The request names no agent.", "Send its name in the agent_id header.", "agent_id")

    def owner(self, call: Call, id: str, type: OwnerType) -> Owner:
        return Owner(agent=self.agent(call), owner_id=id, owner_kind=type.kind)


def check_space(caller: Caller, name: str | None, field: str) -> None:
    """A key opens one data space, which is the default one for whoever holds it."""
    if name not in (None, DEFAULT_SPACE, caller.space.name):
        raise Forbidden("This key is for another data space.", "Use a key of the data space that you name.", field)


class Problem(Camel):
    error_code: str
    message: str
    fields: list[str]


class Problems(RootModel[list[Problem]]):
    model_config = ConfigDict(defer_build=True)


# Salesforce's clients renew their token when they see the first.
_CODES = {
    "UNAUTHENTICATED": "INVALID_SESSION_ID",
    "FORBIDDEN": "INSUFFICIENT_ACCESS",
    "RATE_LIMITED": "REQUEST_LIMIT_EXCEEDED",
    "UNAVAILABLE": "SERVER_UNAVAILABLE",
}


def _refusal(error: KithgraphError) -> Problems:
    fields = [error.field] if error.field else []
    return Problems([Problem(error_code=_CODES.get(error.code, error.code), message=str(error), fields=fields)])


DIALECT = Dialect(Problems, _refusal, {"ctx-agent-id": "agent_id", "agent_id": "agent_id"})
