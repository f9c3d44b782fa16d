"""Runs a session's long work on this worker, and lets any worker say how far it is."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from ...model.base import now
from ...model.desk import Fault, Job
from ...model.errors import Conflict, KithgraphError, Unavailable
from ...model.stewardship import Progress
from .locker import Locker
from .tasks import Tasks

# Is given a way to report, and may say what came of it.
Work = Callable[[Callable[[Progress], None]], Awaitable[str | None]]

HEARTBEAT_SECONDS = 0.4
SILENCE = timedelta(seconds=45)
# Short work is over before the request is answered, and needs no page of progress.
PATIENCE_SECONDS = 0.15
_STOPPED = Fault(cause="The server stopped before this was finished.", remedy="It is safe to start it again.")
_FAILED = Fault(cause="kithgraph failed unexpectedly.", remedy="The server's log has the details.")


class Jobs:
    """A session has at most one job of each kind."""

    def __init__(self, locker: Locker, tasks: Tasks) -> None:
        self._locker = locker
        self._tasks = tasks

    async def get(self, kind: str) -> Job | None:
        job = await self._locker.get(f"job/{kind}", Job)
        if job and not job.done and now() - job.beat > SILENCE:
            return job.model_copy(update={"done": True, "fault": _STOPPED})
        return job

    async def is_running(self, kind: str) -> bool:
        return bool((job := await self.get(kind)) and not job.done)

    async def require_idle(self, kind: str) -> None:
        if await self.is_running(kind):
            raise Conflict("What you started earlier is still running.", "Wait until it has finished.")

    async def start(self, kind: str, title: str, destination: str, work: Work) -> None:
        await self.require_idle(kind)
        job = Job(title=title, destination=destination, beat=now())
        await self._keep(kind, job)
        await asyncio.wait([self._tasks.start(self._run(kind, job, work))], timeout=PATIENCE_SECONDS)

    async def _run(self, kind: str, job: Job, work: Work) -> None:
        def report(progress: Progress) -> None:
            nonlocal job
            job = job.model_copy(update={"progress": progress})

        working, outcome, fault = asyncio.ensure_future(work(report)), None, _FAILED
        try:
            while not (await asyncio.wait([working], timeout=HEARTBEAT_SECONDS))[0]:
                with suppress(Unavailable):
                    await self._keep(kind, job)
            outcome, fault = working.result(), None
        except KithgraphError as error:
            fault = Fault(cause=error.cause, remedy=error.remedy)
        except asyncio.CancelledError:
            fault = _STOPPED
            working.cancel()
            await asyncio.wait([working])
            raise
        finally:
            await self._keep(kind, job.model_copy(update={"done": True, "outcome": outcome, "fault": fault}))

    async def _keep(self, kind: str, job: Job) -> None:
        await self._locker.put(f"job/{kind}", job.model_copy(update={"beat": now()}), personal=False)
