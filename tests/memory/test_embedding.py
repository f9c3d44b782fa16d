from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kithgraph.memory.edits import added
from kithgraph.memory.embedding import Embedder
from kithgraph.model.errors import UnreadableFile
from kithgraph.model.insights import InsightType
from tests.memory.recalling import CHATTER, NOW, Person, embedder, model_folder


def cosine(*texts):
    first, second = (np.frombuffer(vector, np.int8).astype(float) for vector in embedder().embed(texts))
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def test_texts_of_like_meaning_are_near():
    assert cosine("My puppy is ill", "The dog is sick") > cosine("My puppy is ill", "The train is late") + 0.3


def test_a_vector_does_not_depend_on_its_batch():
    assert embedder().embed(["Hello", "word " * 300, "Hello"])[::2] == embedder().embed(["Hello"]) * 2


def test_threads_get_the_same_vectors():
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(embedder().embed, [CHATTER] * 4)] == [embedder().embed(CHATTER)] * 4


def test_any_text_gets_a_vector_of_the_same_width():
    assert {len(vector) for vector in embedder().embed(["", "\0", "寿司", "x" * 100_000])} == {384}


def test_the_name_follows_the_model_and_not_its_folder(tmp_path):
    (tmp_path / "model.onnx").write_bytes((model_folder() / "model.onnx").read_bytes())
    vocabulary = (model_folder() / "tokenizer.json").read_bytes()
    (tmp_path / "tokenizer.json").write_bytes(vocabulary)
    assert Embedder(tmp_path).name == embedder().name
    (tmp_path / "tokenizer.json").write_bytes(vocabulary.replace(b"[unused0]", b"[unusedA]"))
    assert Embedder(tmp_path).name != embedder().name


def test_a_folder_without_a_model_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(UnreadableFile, match=r"model\.onnx and tokenizer\.json"):
        Embedder(tmp_path)


def test_a_statement_borrows_the_vector_of_a_message_that_says_no_more():
    person = Person()
    person.says("I love jazz.")
    assert [vector for _, vector in person.statements] == [None]


def test_a_preference_inside_a_long_message_gets_its_own_vector():
    person = Person()
    person.says("The parcel came late and the box was badly dented on both sides. I love jazz.")
    assert [len(vector) for statement, vector in person.statements if "jazz" in statement.text] == [384]


def test_a_callers_statement_gets_its_own_vector():
    statement = added("Prefers window seats", InsightType.PREFERENCE, NOW)
    assert embedder().embed_memories([], [statement]) == ([], embedder().embed([statement.text]))
