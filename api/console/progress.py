"""Watching a job."""

from starlette.responses import JSONResponse, Response

from ...engine.desk.jobs import Work
from .rendering import is_scripted
from .visit import Visit, page
from .wording import href


async def start(visit: Visit, kind: str, title: str, destination: str, work: Work) -> Response:
    await visit.desk.jobs.start(kind, title, destination, work)
    return visit.go(href("/progress", job=kind))


async def progress(visit: Visit) -> Response:
    kind = visit.text("job")
    job = await visit.desk.jobs.get(kind) if kind in ("import", "rules") else None
    if job and job.done and not job.fault:
        return visit.go(job.destination, job.outcome)
    if job is None:
        return visit.go(href())
    if is_scripted(visit.request):
        return visit.go(visit.here()) if job.done else JSONResponse({"progress": job.progress._asdict()})
    return visit.show("progress.html", job=job, kind=kind)


routes = [page("/progress", progress)]
