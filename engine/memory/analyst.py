"""A child process for language work, which would otherwise hold the interpreter while requests wait."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cached_property, partial
from importlib.util import find_spec
from typing import Concatenate, ParamSpec, TypeVar

from ...memory.embedding import Embedder
from ...model.errors import InvalidInput
from ..downloads import Downloads
from ..settings import Settings
from . import analysis
from .analysis import Models

P = ParamSpec("P")
T = TypeVar("T")

# Each holds its own models, in about 350 MB.
MAX_PROCESSES = 4


class Analyst:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._pool: ProcessPoolExecutor | None = None
        self._processes = 1
        self._embedder_name: str | None = None

    @cached_property
    def models(self) -> Models:
        settings, downloads, llm = self._settings, Downloads(self._settings), None
        if settings.llm_url:
            if not settings.llm_model:
                raise InvalidInput("KITHGRAPH_LLM_URL is set without a model.", "Set KITHGRAPH_LLM_MODEL too.")
            if not find_spec("openai"):
                raise InvalidInput("KITHGRAPH_LLM_URL needs the openai package.", "Install the `llm` extra.")
            llm = (
                settings.llm_url,
                settings.llm_model,
                settings.llm_key.get_secret_value() if settings.llm_key else None,
            )
        return Models(downloads.embedding_model(), downloads.language_model(), llm)

    @cached_property
    def embedder(self) -> Embedder:
        """For queries, in this process."""
        return Embedder(self.models.embedding)

    def use_more_cores(self) -> int:
        """For a command, before its first task. A process starts only when the others are busy."""
        self._processes = min(os.cpu_count() or 1, MAX_PROCESSES)
        return self._processes

    async def embedder_name(self) -> str:
        self._embedder_name = self._embedder_name or await self.run(analysis.load)
        return self._embedder_name

    async def run(self, task: Callable[Concatenate[Models, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        call, spawn = partial(task, self.models, *args, **kwargs), multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(self._processes, spawn, analysis.begin)
        try:
            return await asyncio.wrap_future(pool.submit(call))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
