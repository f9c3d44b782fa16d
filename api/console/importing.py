"""Importing a file: upload it, check its columns, load it."""

from functools import partial

from starlette.responses import JSONResponse, Response

from ...engine.desk.uploads import MAX_PARTS, PART_BYTES
from ...model.base import parse
from ...model.desk import Upload
from ...model.errors import Conflict, InvalidInput, NotFound
from ...model.mapping import ColumnRole, ReadOptions
from .progress import start
from .visit import Visit, action, download, page
from .wording import href

_FORMAT = ("encoding", "separator", "sheet")


async def importing(visit: Visit) -> Response:
    uploads = visit.desk.uploads
    if await visit.desk.jobs.is_running("import"):
        return visit.go(href("/progress", job="import"))
    if inspection := await uploads.inspection():
        return visit.show("import/columns.html", inspection=inspection, roles=list(ColumnRole))
    if imported := await uploads.result():
        return visit.show("import/result.html", imported=imported)
    census = await visit.engine.overview.census(visit.caller) if visit.may("STEWARD") else None
    return visit.show("import/file.html", sources=census.sources if census else (), part=PART_BYTES, parts=MAX_PARTS)


async def receive(visit: Visit) -> Response:
    uploads = visit.desk.uploads
    if "x-csrf-token" not in visit.request.headers:
        raise InvalidInput("A part of a file is the whole body, not a form.", "Upload the file from the import page.")
    await visit.desk.jobs.require_idle("import")
    await uploads.receive(visit.text("id"), visit.value("number", int, 0), await visit.request.body())
    return JSONResponse({})


async def _inspect(visit: Visit, upload: Upload) -> Response:
    return await start(
        visit, "import", "Reading the file", href("/import"), partial(visit.desk.uploads.inspect, upload)
    )


async def uploaded(visit: Visit) -> Response:
    return await _inspect(visit, parse(Upload, {name: visit.text(name) for name in ("id", "name", "source", "parts")}))


async def columns(visit: Visit) -> Response:
    """Every column keeps the role that the page showed, so what is loaded is what was seen."""
    uploads = visit.desk.uploads
    if (seen := await uploads.inspection()) is None or seen.upload.id != visit.text("id"):
        raise Conflict("This file is no longer the one in hand.", "Reload the page.")
    chosen = {name: visit.optional(name) for name in (*_FORMAT, "date_order", "kind")}
    options = parse(ReadOptions, {name: value for name, value in chosen.items() if value})
    reads_alike = all(getattr(options, name) == getattr(seen.upload.options, name) for name in _FORMAT)
    roles = {
        column.name: f"{role}:{group if role == column.role or group != column.group else ''}"
        for column, role, group in zip(seen.columns, visit.all("role"), visit.all("group"), strict=False)
    }
    options = options.model_copy(update={"roles": roles if reads_alike else {}})
    upload = seen.upload.model_copy(update={"options": options, "source": visit.text("source")})
    if visit.text("step") == "load" and reads_alike:
        return await start(visit, "import", "Importing", href("/import"), partial(uploads.load, upload))
    return await _inspect(visit, upload)


async def discard(visit: Visit) -> Response:
    await visit.desk.jobs.require_idle("import")
    await visit.desk.uploads.forget()
    return visit.go(href("/import"))


async def rejects(visit: Visit) -> Response:
    if (content := await visit.desk.uploads.rejects()) is None:
        raise NotFound("The rejected rows are no longer kept.", "Import the file again: that is safe.")
    return download(content, "rejects.csv", "text/csv")


routes = [
    page("/import", importing),
    action("/import/part", receive),
    action("/import/file", uploaded),
    action("/import/columns", columns),
    action("/import/discard", discard),
    page("/import/rejects", rejects),
]
