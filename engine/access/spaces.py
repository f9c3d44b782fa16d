"""Creating and deleting data spaces."""

from ...graph import spaces
from ...graph.database import Database, Runner
from ...model.access import DEFAULT_SPACE, AccessRole, Caller, DataSpace, Scope
from ...model.base import parse_id
from ...model.credentials import Rights
from ...model.errors import Conflict, Forbidden, InvalidInput, NotFound
from ..guard import note, reads, verbatim, writes
from .callers import Callers
from .grants import inherited, is_operator
from .keys import issue_key


def require_operator(caller: Caller) -> None:
    if not is_operator(caller):
        raise Forbidden("This key cannot manage data spaces.", f"Use an admin key of the {DEFAULT_SPACE!r} space.")


async def named_space(runner: Runner, name: str) -> DataSpace:
    if space := await spaces.find_space(runner, parse_id(name, "space")):
        return space
    raise NotFound(f"No data space is named {name!r}.", "Create it with `kithgraph spaces create`.", "space")


class Spaces:
    def __init__(self, database: Database, callers: Callers) -> None:
        self._database = database
        self._callers = callers

    @reads(Scope.ADMINISTER)
    async def all(self, caller: Caller) -> list[DataSpace]:
        return await spaces.list_spaces(self._database) if is_operator(caller) else [caller.space]

    @writes(Scope.ADMINISTER)
    async def create(self, caller: Caller, name: str) -> tuple[DataSpace, str]:
        """The new space and its first key, which is no wider than the caller's."""
        require_operator(caller)
        space, is_new = await spaces.ensure_space(self._database, parse_id(name, "name"))
        if not is_new:
            raise Conflict(f"A data space is already named {name!r}.", "Choose another name.", "name")
        note(space=name)
        grant = inherited(caller, None, Rights(role=AccessRole.ADMIN))
        return space, (await issue_key(self._database, space, "admin", grant))[1]

    @writes(Scope.ADMINISTER, replay=verbatim(), commit="SERIES")
    async def delete(self, caller: Caller, name: str) -> bool:
        require_operator(caller)
        if name == DEFAULT_SPACE:
            raise InvalidInput("The default data space cannot be deleted.", "Name another space.", "name")
        existed = await spaces.retire_space(self._database, parse_id(name, "name"))
        note(space=name)
        self._callers.forget()
        await spaces.purge_retired_spaces(self._database)
        return existed
