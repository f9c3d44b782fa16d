"""One person's memory, made by the real extractor and embedder without a database."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

from kithgraph.engine.downloads import Downloads
from kithgraph.engine.settings import Settings
from kithgraph.memory.embedding import Embedder
from kithgraph.memory.extraction import Extractor, Utterance
from kithgraph.memory.recall import Recollection
from kithgraph.memory.summaries import summarise
from kithgraph.model.recall import ContextRequest, SearchRequest
from kithgraph.model.stores import Store
from kithgraph.model.turns import Role, Turn

NOW = datetime(2025, 6, 1, 12, tzinfo=UTC)
STORE = Store(name="default")
CHATTER = [
    f"{opening} {thing}{ending}"
    for opening, ending in [("Is there any news about the", "?"), ("Please send the details of the", " again.")]
    for thing in ["invoice", "delivery", "warranty", "parcel", "refund", "account", "voucher", "survey", "receipt"]
]


@cache
def model_folder():
    return Downloads(Settings()).embedding_model()


@cache
def embedder():
    return Embedder(model_folder())


@cache
def extractor():
    return Extractor(Downloads(Settings()).language_model())


def ago(days):
    return NOW - timedelta(days=days)


class Person:
    def __init__(self):
        self.memory, self.turns, self.statements = Recollection(), [], []

    def says(self, *texts, role=Role.USER, at=None, conversation="chat", agent="helper", processed=True):
        """Gives the last message's id. Each day is a session."""
        at = at or ago(1)
        for text in texts:
            number = len(self.turns)
            turn = Turn(f"key{number}", f"m{number}", conversation, str(at.date()), number, role, agent, text, at)
            self.memory.update([turn], [])
            if processed:
                (found,) = extractor().extract([Utterance(turn, self.turns[-1] if number else None, STORE)])
                (vector,), vectors = embedder().embed_memories([turn], found)
                turn = replace(turn, vector=vector)
                self.statements += zip(found, vectors, strict=True)
                self.memory.update([turn], zip(found, vectors, strict=True))
            self.turns.append(turn)
        return turn.id

    def hears(self, *texts, **options):
        return self.says(*texts, role=Role.AGENT, **options)

    def chats(self, **options):
        self.says(*CHATTER, **{"conversation": "small talk", "at": ago(20), **options})

    def state(self, statement):
        self.statements.append((statement, embedder().embed_memories([], [statement])[1][0]))
        self.memory.update([], self.statements[-1:])

    def close(self, conversation="chat"):
        turns = [turn for turn in self.turns if turn.conversation_id == conversation]
        self.state(summarise(turns, [statement for statement, _ in self.statements], STORE))

    def insight(self, words):
        return next(each for each in self.memory.insights(NOW) if each.active and words in each.statement.text)

    def context(self, query=None, *, store=STORE, name=None, conversation_only=False, now=NOW, **fields):
        request = ContextRequest(query=query, **fields)
        vector = self._vector(request, name)
        return self.memory.context(
            request, vector, store=store, now=now, name=name, conversation_only=conversation_only
        )

    def search(self, query, *, store=STORE, name=None, **fields):
        request = SearchRequest(query=query, **fields)
        return self.memory.search(request, self._vector(request, name), store=store, now=NOW, name=name)

    def found(self, query, **options):
        """The ids of the messages that a search finds."""
        return [hit.turn.id for hit in self.search(query, **options) if hit.turn]

    def _vector(self, request, name):
        cue = self.memory.cue(request, name)
        return cue and embedder().embed([cue])[0]


def profile_of(context):
    return " ".join(item.text for item in context.items if item.source_type == "PROFILE")
