"""Sentence vectors from a BERT-like ONNX model."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # pyright: ignore[reportMissingTypeStubs]
from tokenizers import Tokenizer

from ..model.errors import UnreadableFile
from ..model.insights import InsightType, Statement
from ..model.turns import Turn

MAX_TOKENS = 128
# More than MAX_TOKENS can hold, so that a huge message is not tokenised only to be cut.
MAX_CHARACTERS = 16 * MAX_TOKENS


class Embedder:
    """Runs on the calling thread, and may be called from several at once."""

    def __init__(self, folder: Path) -> None:
        runtime: Any = onnxruntime
        options = runtime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            model, vocabulary = (folder / "model.onnx").read_bytes(), (folder / "tokenizer.json").read_bytes()
            self._tokenizer: Any = Tokenizer.from_buffer(vocabulary)
            self._session = runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a base class for its errors.
            raise UnreadableFile(
                f"The embedding model in {folder} cannot be loaded: {error}.",
                "Give a folder that holds a sentence model as model.onnx and tokenizer.json.",
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]
        self.name = hashlib.sha256(model + vocabulary).hexdigest()[:16]

    def embed(self, texts: Iterable[str]) -> list[bytes]:
        # One text a run: a quantised model scales its activations over the whole batch.
        return [*map(cache(self._vector), texts)]

    def count(self, text: str) -> int:
        """The tokens that the model reads of the text."""
        return len(self._tokenizer.encode(text[:MAX_CHARACTERS]).ids)

    def embed_memories(
        self, turns: Sequence[Turn], statements: Sequence[Statement]
    ) -> tuple[list[bytes], list[bytes | None]]:
        """A statement gets None when it has no words, or can borrow the vector of the turn that it cites."""
        lengths = {turn.key: len(turn.text) for turn in turns}
        own = [_needs_vector(statement, lengths) for statement in statements]
        texts = [*(turn.text for turn in turns), *(statement.text for statement in compress(statements, own))]
        vectors = iter(self.embed(texts))
        return [next(vectors) for _ in turns], [next(vectors) if needed else None for needed in own]

    def _vector(self, text: str) -> bytes:
        ids = np.array([self._tokenizer.encode(text[:MAX_CHARACTERS]).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        return _packed(states.reshape(-1, states.shape[-1]).mean(axis=0))


def blend(vectors: Sequence[bytes]) -> bytes:
    """The meaning of several texts together."""
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1)
    return _packed((rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1)).sum(axis=0))


def _packed(vector: Any) -> bytes:
    return np.rint(vector * (127 / (np.abs(vector).max() or 1))).astype(np.int8).tobytes()


def _needs_vector(statement: Statement, lengths: Mapping[str, int]) -> bool:
    if not statement.citations or statement.extractor is None or statement.type is InsightType.SUMMARY:
        return bool(statement.text)
    # A fact or preference is ranked by its meaning, which the rest of a long message would drown.
    lasting = statement.type in (InsightType.FACT, InsightType.PREFERENCE)
    return lasting and 0 < 2 * len(statement.text) < lengths.get(statement.citations[0].turn_key, MAX_CHARACTERS)
