"""A data space's definitions, each with its earlier versions."""

from ..model.agents import Catalog, D
from ..model.definitions import Definition
from .catalogs import StaleCatalog
from .database import Runner
from .values import key, new_stamp


async def save(runner: Runner, space_id: str, catalog: Catalog, definition: Definition, *, keep: bool = True) -> None:
    own_key = key(space_id, definition.kind, definition.name)
    if not await runner.run(
        "definitions/save",
        space=space_id,
        stamp=catalog.stamp,
        next=new_stamp(),
        key=own_key,
        kind=definition.kind,
        body=definition.model_dump_json() if keep else None,
        version=definition.version,
        versionKey=key(own_key, str(definition.version)),
    ):
        raise StaleCatalog


async def versions(runner: Runner, space_id: str, kind: type[D], name: str) -> list[D]:
    rows = await runner.run("definitions/versions", key=key(space_id, kind.kind, name))
    return [kind.model_validate_json(row["body"]) for row in rows]
