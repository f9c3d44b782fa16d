"""What runs in the analyst's process: reading documents, and embedding their chunks."""

import signal
from collections.abc import Generator, Sequence
from contextlib import contextmanager

from ...graph.knowledge.queue import Indexed
from ...model.errors import InvalidInput, LimitExceeded
from ...model.knowledge import Chunk, Details, Submission
from ..memory import analysis
from ..memory.analysis import Models

READING_SECONDS = 30
# Of what the embedding model reads, the title and headings take at most this many characters.
MAX_LABEL = 160


class _OutOfTime(BaseException):
    """Not an Exception, which a parser might catch and go on."""


@contextmanager
def _time_limit() -> Generator[None]:
    """A small PDF can describe endless work, and this process also extracts everyone's memories."""

    def stop(*_: object) -> None:
        raise _OutOfTime

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, READING_SECONDS)
    try:
        yield
    except _OutOfTime:
        raise LimitExceeded(f"It takes over {READING_SECONDS} seconds to read.", "Split it.") from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def read(_: Models, sent: Submission) -> tuple[Details, list[Chunk]]:
    return read_alone(sent)


def read_alone(sent: Submission) -> tuple[Details, list[Chunk]]:
    from ...memory.knowledge.reading import read_document

    try:
        with _time_limit():
            return read_document(sent)
    except InvalidInput as error:
        raise type(error)(f"The document {sent.id!r} is refused. {error.cause}", error.remedy, "documents") from None


def index(models: Models, chunks: Sequence[tuple[str, Chunk]]) -> list[Indexed]:
    """Each comes with its document's title."""
    from ...memory.knowledge.relevance import terms_of
    from ...memory.recall.terms import Analyser

    analyse = Analyser()
    labelled = [(". ".join(dict.fromkeys((title, *chunk.headings))), chunk.text) for title, chunk in chunks]
    vectors = analysis.embedder(models).embed(f"{label[-MAX_LABEL:]}. {text}" for label, text in labelled)
    return [(" ".join(terms_of(" ".join(each), analyse)), v) for each, v in zip(labelled, vectors, strict=True)]
