"""One person's memory in one store."""

from collections.abc import Iterable
from datetime import datetime

import numpy as np

from ...model import base
from ...model.grounding import Grounds
from ...model.insights import Insight, Statement
from ...model.recall import Context, ContextRequest, Hit, SearchRequest
from ...model.stores import Store
from ...model.turns import Role, Turn
from .arrays import Mask, Scores
from .context import ASKED, RESUMED, UNASKED, Composer
from .grounds import grounds_alone
from .layout import PAUSE_SECONDS
from .ledger import Ledger
from .profile import Profile, Scope
from .query import Query, derived, read
from .ranking import rank
from .search import hits
from .terms import Analyser
from .topics import about
from .transcript import Transcript
from .vectors import unit

# Without a query, one is derived from this many of the latest turns.
CUE_TURNS = 3
LATEST_TURNS = 200

_EMPTY_BYTES = 12_000
_PROFILES = 3


class Recollection:
    """Held in a worker's cache, and used from one thread at a time. Indexes are built by the first read."""

    def __init__(self) -> None:
        self._analyse = Analyser()
        self._transcript = Transcript(self._analyse)
        self._ledger = Ledger(self._analyse)
        self._profiles: list[Profile] = []

    @property
    def size(self) -> int:
        """Roughly, in bytes, once the indexes are built."""
        return _EMPTY_BYTES + self._transcript.size + self._ledger.size

    def update(self, turns: Iterable[Turn], statements: Iterable[tuple[Statement, bytes | None]]) -> None:
        """Adds or replaces by turn key and statement id. Of a known turn, only the vector can change."""
        self._transcript.update(turns)
        self._ledger.update(statements)
        rows = self._transcript.rows
        self._profiles = [each for each in self._profiles if rows.keys().isdisjoint(each.awaited)]

    def insights(self, at: datetime) -> list[Insight]:
        return [*self._ledger.fold(at).insights]

    def cue(self, request: ContextRequest | SearchRequest, name: str | None = None) -> str | None:
        """The text to embed for the request, or None when no vector is needed. Give the same name as to the read."""
        if not (request.query and request.query.strip() and (self._transcript.embedded or self._ledger.embedded)):
            return None
        if self._transcript.vector_of(request.query):
            return None
        return self._query(request.query, name, base.now()).text

    def last_question(self, request: ContextRequest, store: Store, now: datetime) -> tuple[str, bytes | None] | None:
        """The owner's latest words in the request's conversation, with their vector if they have one."""
        if request.conversation_id is None:
            return None
        transcript, profile = self._transcript, self._profile(request.as_of or now, store, request.conversation_id)
        for place in self._visible(profile, request.as_of).nonzero()[0][::-1][:LATEST_TURNS].tolist():
            if (turn := transcript.turns[transcript.layout.rows.item(place)]).role is Role.USER:
                text = profile.redactions.text(turn)
                return text, turn.vector if text == turn.text else None
        return None

    def context(
        self,
        request: ContextRequest,
        vector: bytes | None,
        *,
        store: Store,
        now: datetime,
        name: str | None = None,
        conversation_only: bool = False,
        grounds: Grounds | None = None,
    ) -> Context:
        """With `conversation_only`, nothing comes from outside the request's conversation, not even the name."""
        if not store.enabled or (conversation_only and request.conversation_id is None):
            return grounds_alone(grounds or Grounds(), request.token_budget)
        transcript, at = self._transcript, request.as_of or now
        profile = self._profile(at, store, request.conversation_id if conversation_only else None)
        visible = self._visible(profile, request.as_of) & transcript.layout.spoken
        here = transcript.within(request.conversation_id)
        if store.excluded_topics:
            # The conversation at hand must still make sense, but the topic is not carried into another.
            visible &= here | ~transcript.layout.spread(about(transcript.lexicon, store.excluded_topics))
        latest: list[int] = (visible & here).nonzero()[0][::-1][:LATEST_TURNS].tolist()
        if request.query and request.query.strip():
            query, meaning = self._query(request.query, name, at), self._meaning(request.query, vector)
            quiet = bool(latest) and at.timestamp() - transcript.layout.at[latest[0]] > PAUSE_SECONDS
            shares = RESUMED if quiet else ASKED
        else:
            query, meaning = self._derived(latest[:CUE_TURNS], profile)
            shares = UNASKED
        ranking = rank(transcript, self._ledger, profile, visible, query, meaning)
        composer = Composer(transcript, profile, ranking, request.token_budget, shares, query.literals + ranking.terms)
        return composer.compose(None if conversation_only else name, request.conversation_id, latest, grounds)

    def search(
        self,
        request: SearchRequest,
        vector: bytes | None,
        *,
        store: Store,
        now: datetime,
        name: str | None = None,
        conversation_only: bool = False,
    ) -> list[Hit]:
        if not store.enabled or (conversation_only and request.conversation_id is None):
            return []
        at = request.as_of or now
        profile = self._profile(at, store, request.conversation_id if conversation_only else None)
        query, meaning = self._query(request.query, name, at), self._meaning(request.query, vector)
        visible = self._visible(profile, request.as_of)
        ranking = rank(self._transcript, self._ledger, profile, visible, query, meaning)
        return hits(request, self._transcript, profile, ranking)

    def _profile(self, at: datetime, store: Store, conversation_id: str | None) -> Profile:
        self._transcript.index()
        self._ledger.index()
        fold = self._ledger.fold(at)
        scope = Scope(store.summaries, store.profile_extraction, store.favoured_topics, conversation_id)
        held = (each for each in self._profiles if each.fold is fold and each.scope == scope)
        found = next(held, None) or Profile(self._ledger, self._transcript, fold, scope)
        others = (each for each in self._profiles if each is not found and self._ledger.holds(each.fold))
        self._profiles = [found, *others][:_PROFILES]
        return found

    def _visible(self, profile: Profile, as_of: datetime | None) -> Mask:
        layout = self._transcript.layout
        visible = layout.rows >= 0
        visible[layout.places[profile.erased]] = False
        if as_of:
            visible &= layout.at <= as_of.timestamp()
        if profile.scope.conversation_id:
            visible &= self._transcript.within(profile.scope.conversation_id)
        return visible

    def _query(self, text: str, name: str | None, at: datetime) -> Query:
        if name and (words := name.split()):
            text = text.replace(name, words[0])
        return read(text, self._analyse, self._transcript.speakers(name or self._ledger.name), at)

    def _meaning(self, text: str, vector: bytes | None) -> Scores | None:
        vector = vector or self._transcript.vector_of(text)
        return unit(vector) if vector else None

    def _derived(self, places: list[int], profile: Profile) -> tuple[Query, Scores | None]:
        """The later a turn the more it counts, and the owner's count double."""
        turns = [self._transcript.turns[self._transcript.layout.rows.item(place)] for place in places]
        vectors = [
            unit(turn.vector) * ((2 if turn.role is Role.USER else 1) / (1 + age))
            for age, turn in enumerate(turns)
            if turn.vector and len(turn.vector) == self._transcript.vectors.width
        ]
        meaning = np.sum(vectors, axis=0)
        query = derived([profile.redactions.text(turn) for turn in turns], self._analyse)
        return query, meaning / (np.linalg.norm(meaning) or 1) if vectors else None
