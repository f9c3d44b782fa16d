"""Data spaces and keys."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from ...model import access
from .fields import about, argument, output, resolver
from .request import Info

SpaceName = Annotated[str, argument("The data space's name.")]


@output
class DataSpace:
    """A tenant. Nothing crosses from one to another."""

    name: str = about("Its unique name.")
    created_at: datetime = about("When it was created.")


@output
class NewDataSpace(DataSpace):
    """A data space that was just created."""

    key: str = about("Its first key. It is shown only now.")


@output
class ApiKey:
    """A key to one data space. Only its hash is stored."""

    id: ID = about("Names it for revoking.")
    name: str = about("Who or what uses it.")
    created_at: datetime = about("When it was made.")


@output
class NewApiKey(ApiKey):
    """A key that was just made."""

    key: str = about("The secret for `Authorization: Bearer`. It is shown only now.")


@output
class AccessQuery:
    @resolver(list[DataSpace])
    async def data_spaces(self, info: Info) -> list[access.DataSpace]:
        """Every data space for a key of the default space; for any other key, its own."""
        return await info.context.engine.access.spaces(info.context.caller)

    @resolver(list[ApiKey])
    async def api_keys(self, info: Info) -> list[access.ApiKey]:
        """This data space's keys."""
        return await info.context.engine.access.keys(info.context.caller)


@output
class AccessMutation:
    @resolver(NewDataSpace)
    async def create_data_space(self, info: Info, name: SpaceName) -> NewDataSpace:
        """Creates a tenant with its first key. Needs a key of the default space."""
        space, secret = await info.context.engine.access.create_space(info.context.caller, name)
        return NewDataSpace(name=space.name, created_at=space.created_at, key=secret)

    @resolver(bool)
    async def delete_data_space(self, info: Info, name: SpaceName) -> bool:
        """Deletes a tenant with all that it holds; false if there was none. Needs a key of the default space."""
        return await info.context.engine.access.delete_space(info.context.caller, name)

    @resolver(NewApiKey)
    async def create_api_key(self, info: Info, name: Annotated[str, argument("Who or what will use it.")]) -> NewApiKey:
        """Makes another key to this data space."""
        key, secret = await info.context.engine.access.create_key(info.context.caller, name)
        return NewApiKey(id=ID(key.id), name=key.name, created_at=key.created_at, key=secret)

    @resolver(bool)
    async def revoke_api_key(self, info: Info, id: Annotated[ID, argument("The key's id.")]) -> bool:
        """Revokes a key, on every worker within two seconds; false if there was none."""
        return await info.context.engine.access.revoke_key(info.context.caller, id)
