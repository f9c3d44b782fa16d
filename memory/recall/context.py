"""What goes into a context, in the order in which it claims the budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from ...model.grounding import Grounds
from ...model.recall import Context
from .arrays import best
from .grounds import Grounder
from .packer import PATIENCE, Packer, Ranked
from .page import EARLIER, ESSENTIAL, LATEST, PROFILE, Page
from .profile import Profile
from .ranking import Ranking, relevance
from .transcript import Transcript


@dataclass(frozen=True, slots=True)
class Shares:
    """The most that each part takes of the budget before the ranked memories have had their turn."""

    latest: float
    summaries: float
    standing: float


UNASKED = Shares(latest=0.4, summaries=0.2, standing=0.35)
ASKED = Shares(latest=0.25, summaries=0.1, standing=0.08)
# With a query, in a conversation that had gone quiet.
RESUMED = Shares(latest=0.08, summaries=0.1, standing=0.08)

# No one memory takes more than this share while others wait.
ITEM_SHARE = 0.5
# This many of the best memories come before the standing profile, and are cut rather than skipped.
BEST = 3

# In quarters of a token.
_SHORT_LINE = 40
_USEFUL_LINE = 100


class Composer:
    def __init__(
        self, transcript: Transcript, profile: Profile, ranking: Ranking, budget: int, shares: Shares, terms: list[str]
    ) -> None:
        self._rows, self._profile, self._ranking = transcript.layout.rows, profile, ranking
        self._shares, self._asked, self._terms = shares, shares is not UNASKED, terms
        self._page = Page(budget)
        self._packer = Packer(self._page, transcript, profile)

    def compose(
        self, name: str | None, conversation_id: str | None, latest: Sequence[int], grounds: Grounds | None
    ) -> Context:
        """`latest` holds the conversation's places, the newest first."""
        ranking, page, packer = self._ranking, self._page, self._packer
        ranked = self._ranked()
        leading = [*islice(ranked, BEST)]
        share = int(ITEM_SHARE * page.capacity)
        grounder = grounds and Grounder(page, grounds)

        self._essential()
        if grounder:
            grounder.require()
        unnamed = bool(name and not packer.name(name, 0.0 if self._asked else 0.9, page.capacity // 4))
        self._latest(latest)
        if grounder:
            grounder.share()
        if self._asked:
            packer.fill(leading, share, self._terms)
        self._summaries(conversation_id)
        self._standing()
        skipped = packer.fill(chain(leading, ranked), share)
        packer.lengthen()
        if page.room > _USEFUL_LINE:
            packer.fill(skipped[:PATIENCE], page.room, self._terms)
        omitted = int(np.count_nonzero(ranking.visible)) - packer.count + unnamed
        return grounder.finish(omitted) if grounder else page.context(omitted)

    def _ranked(self) -> Iterator[Ranked]:
        """Sorts little more than a page can hold, and goes on only if repeats have used that up."""
        ranking, done, count = self._ranking, 0, self._page.capacity // _SHORT_LINE + PATIENCE
        while len(places := best(ranking.scores, ranking.visible, count)[done:]):
            scores = relevance(ranking.scores[places]) * (1 if self._asked else 0.5)
            indexes = places - ranking.first_insight
            rows = np.where(indexes < 0, self._rows.take(places, mode="clip"), ~indexes)
            yield from zip(rows.tolist(), scores.tolist(), strict=True)
            done, count = count, 8 * count

    def _essential(self) -> None:
        """When they cannot all be whole, they are cut to equal shares."""
        insights, first, scores = self._profile.insights, self._ranking.first_insight, self._ranking.scores
        waiting = sorted(
            self._profile.essential, key=lambda at: (insights[at].statement.critical, scores.item(first + at))
        )
        while waiting:
            limit = max(self._page.room_in(ESSENTIAL) // len(waiting), _USEFUL_LINE)
            statement = insights[index := waiting.pop()].statement
            reason, score = "critical" if statement.critical else "pinned", self._score(first + index, 1.0)
            self._packer.insight(index, ESSENTIAL, score, reason, limit, (statement.value or "").split())
        self._packer.lengthen()

    def _latest(self, places: Sequence[int]) -> None:
        floor = self._floor(self._shares.latest)
        for age, place in enumerate(places):
            score, around = self._score(place, 0.6 + 0.1 / (1 + age)), None if age else self._terms
            limit = self._page.room - floor
            if not self._packer.turn(self._rows.item(place), LATEST, score, "latest", limit, around):
                break

    def _summaries(self, conversation_id: str | None) -> None:
        """Of this conversation's sessions, the latest first; without a query, failing those, of any."""
        insights, floor = self._profile.insights, self._floor(self._shares.summaries)
        here = [at for at in self._profile.summaries if conversation_id == insights[at].statement.conversation_id]
        section = LATEST if conversation_id and here else EARLIER
        chosen = here if section == LATEST else [] if self._asked else self._profile.summaries
        for age, index in enumerate(reversed(chosen)):
            score = self._score(self._ranking.first_insight + index, 0.5 + 0.1 / (1 + age))
            if not self._packer.insight(index, section, score, "summary", self._page.room - floor, None if age else ()):
                break

    def _standing(self) -> None:
        floor, misses = self._floor(self._shares.standing), 0
        for rank, index in enumerate(self._profile.standing):
            score = self._score(self._ranking.first_insight + index, 0.7 + 0.1 / (1 + rank))
            misses += not self._packer.insight(index, PROFILE, score, "profile", self._page.room - floor)
            if misses == BEST:
                break

    def _score(self, place: int, unasked: float) -> float:
        """With a query, everything is ordered by it. Without one, by the part that it belongs to."""
        return relevance(self._ranking.scores.item(place)) if self._asked else unasked

    def _floor(self, share: float) -> int:
        return self._page.room - int(share * self._page.capacity)
