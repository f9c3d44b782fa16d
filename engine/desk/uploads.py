"""A file on its way in: sent in parts, looked at, and then imported."""

import asyncio
import re
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...model.access import Caller, Scope
from ...model.desk import Fault, Imported, Inspection, Upload
from ...model.errors import InvalidInput, LimitExceeded, NotFound
from ...model.stewardship import Progress
from ..guard import require
from ..identity import Identity
from .locker import Locker

if TYPE_CHECKING:
    from ..files import RecordFile, Table
    from ..identity.survey import Report

PART_BYTES = 4 * 2**20
MAX_PARTS = 64
SAMPLES = 3
SHOWN_REJECTS = 5


def _table(upload: Upload, parts: list[bytes]) -> "Table":
    """The readers take a path, so the file lies in a private folder for as long as it is being read."""
    from ..files import read_table

    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w.-]+", "_", upload.name)[-60:].lstrip(".") or "file")
        with path.open("wb") as stream:
            stream.writelines(parts)
        try:
            return read_table(path, upload.options)
        except InvalidInput as error:
            raise type(error)(error.cause.replace(str(path), path.name), error.remedy, error.field) from None


def _rejects(file: "RecordFile") -> bytes:
    from ..files import write_rejects

    with TemporaryDirectory() as folder:
        write_rejects(file.rejects, path := Path(folder, "rejects.csv"))
        return zlib.compress(path.read_bytes(), 1)


def _inspection(upload: Upload, table: "Table", file: "RecordFile") -> Inspection:
    columns = tuple(column for column in file.mapping.columns if column.present)
    return Inspection(
        upload=upload,
        columns=columns,
        samples={
            column.name: table.text(column.name).drop_nulls().head(SAMPLES).str.head(80).to_list() for column in columns
        },
        date_order=file.mapping.date_order,
        kind=file.mapping.kind,
        records=file.frame.height,
        rejected=file.rejects.height,
        rejects=tuple(file.rejects.select("line", "reason").head(SHOWN_REJECTS).iter_rows()),
        notes=tuple(file.notes),
    )


class Uploads:
    """A session has one at a time. Its id keeps a page that was left open from acting on a later file."""

    def __init__(self, caller: Caller, locker: Locker, identity: Identity) -> None:
        require(caller, Scope.RECORDS_WRITE, everyone=True)
        self._caller = caller
        self._locker = locker
        self._identity = identity

    async def receive(self, id: str, number: int, content: bytes) -> None:
        if not 0 <= number < MAX_PARTS or len(content) > PART_BYTES:
            cause = f"The console takes files of up to {MAX_PARTS * PART_BYTES >> 20} MiB, in parts of 4 MiB."
            raise LimitExceeded(cause, "Compress the file with gzip, or load it with `kithgraph import`.")
        if number == 0:
            await self.forget()
        # One name for each number bounds what a session can store.
        await self._locker.put(f"import/file/{number}", id.encode() + b"/" + content)

    async def inspect(self, upload: Upload, report: "Report") -> None:
        try:
            inspection = _inspection(upload, *await self._read(upload, report))
        except InvalidInput as error:
            inspection = Inspection(upload=upload, fault=Fault(cause=error.cause, remedy=error.remedy))
        await self._locker.put("import/file/inspection", inspection)

    async def inspection(self) -> Inspection | None:
        return await self._locker.get("import/file/inspection", Inspection)

    async def load(self, upload: Upload, report: "Report") -> None:
        importing, (_, file) = self._identity.importing, await self._read(upload, report)
        if file.frame.is_empty():
            raise InvalidInput("No row can be imported.", "Correct the file, or the roles of its columns.")
        tally = await importing.load(self._caller, upload.source, file, report)
        report(Progress("Summing up", 0, 0))
        profiles = await importing.profile_ids(self._caller, upload.source, file)
        await self._locker.drop("import/file/")
        if file.rejects.height:
            await self._locker.put("import/rejects", await asyncio.to_thread(_rejects, file))
        imported = Imported(
            name=upload.name,
            source=upload.source,
            tally=tally,
            records=len(profiles),
            profiles=len(set(profiles) - {None}),
            rejected=file.rejects.height,
        )
        await self._locker.put("import/result", imported)

    async def result(self) -> Imported | None:
        return await self._locker.get("import/result", Imported)

    async def rejects(self) -> bytes | None:
        packed = await self._locker.content("import/rejects")
        return packed and await asyncio.to_thread(zlib.decompress, packed)

    async def forget(self) -> None:
        await self._locker.drop("import/")

    async def _read(self, upload: Upload, report: "Report") -> tuple["Table", "RecordFile"]:
        from ..files import is_transcript

        parts, mark = list[bytes](), upload.id.encode() + b"/"
        for number in range(upload.parts):
            part = await self._locker.content(f"import/file/{number}")
            if part is None or not part.startswith(mark):
                raise NotFound("The uploaded file is no longer kept.", "Upload it again.")
            parts.append(part.removeprefix(mark))
        report(Progress("Reading the file", 0, 0))
        table = await asyncio.to_thread(_table, upload, parts)
        if is_transcript(table):
            raise InvalidInput("This is a file of messages, not of people.", "Load it with `kithgraph import`.")
        return table, await self._identity.importing.read(self._caller, table, upload.source, upload.options)
