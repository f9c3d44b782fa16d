"""What runs in the analyst's process: extraction, summaries and embedding."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ...model.errors import KithgraphError
from ...model.insights import Statement
from ...model.stores import Store
from ...model.turns import Turn

if TYPE_CHECKING:
    from ...memory.embedding import Embedder
    from ...memory.extraction import Extractor
    from ...memory.extraction.llm import LlmExtractor

Embedded = tuple[Statement, bytes | None]


@dataclass(frozen=True, slots=True)
class Models:
    embedding: Path
    language: Path
    # The address, model and key of an OpenAI-compatible endpoint.
    llm: tuple[str, str, str | None] | None


@dataclass(frozen=True, slots=True)
class Analysed:
    vector: bytes
    statements: list[Embedded]


def begin() -> None:
    """Yields to requests, leaves Ctrl-C to the parent, and never outlives it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(3)


def load(models: Models) -> str:
    """Gives the embedding model's name."""
    _extractor(models)
    gc.freeze()
    return embedder(models).name


def analyse(models: Models, said: Sequence[tuple[Turn, Turn | None, Store]]) -> list[Analysed]:
    from ...memory.extraction import Utterance

    extracted = _extractor(models).extract([Utterance(*each) for each in said])
    turn_vectors, vectors = embed(models, [each[0] for each in said], [one for some in extracted for one in some])
    remaining = iter(vectors)
    return [
        Analysed(vector, [(statement, next(remaining)) for statement in statements])
        for vector, statements in zip(turn_vectors, extracted, strict=True)
    ]


def summarise(models: Models, turns: Sequence[Turn], statements: Sequence[Statement], store: Store) -> Embedded | None:
    from ...memory import summaries
    from ...memory.embedding import blend

    try:
        summary = (_llm(models.llm) if models.llm else summaries).summarise(turns, statements, store)
    except KithgraphError as error:
        if error.retryable:
            raise
        # The model's summary did not keep to the session's words.
        summary = summaries.summarise(turns, statements, store)
    if summary is None:
        return None
    # The vectors of the turns that it quotes find a summary better than its own would, and cost nothing.
    cited = {citation.turn_key for citation in summary.citations}
    quoted = [turn.vector for turn in turns if turn.key in cited and turn.vector]
    return summary, blend(quoted) if quoted else embed(models, [], [summary])[1][0]


def embed(
    models: Models, turns: Sequence[Turn], statements: Sequence[Statement]
) -> tuple[list[bytes], list[bytes | None]]:
    return embedder(models).embed_memories(turns, statements)


@cache
def embedder(models: Models) -> "Embedder":
    from ...memory.embedding import Embedder

    return Embedder(models.embedding)


@cache
def _extractor(models: Models) -> "Extractor | LlmExtractor":
    from ...memory.extraction import Extractor

    return _llm(models.llm) if models.llm else Extractor(models.language)


@cache
def _llm(endpoint: tuple[str, str, str | None]) -> "LlmExtractor":
    from ...memory.extraction.llm import LlmExtractor

    return LlmExtractor(*endpoint)
