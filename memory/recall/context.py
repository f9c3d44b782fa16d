"""What goes into a context, in the order in which it claims the budget."""

from collections.abc import Sequence

import numpy as np

from ...model.recall import Context
from ..summaries import conversation_summary
from .arrays import best
from .packer import Packer
from .page import Page, Section
from .profile import Profile
from .ranking import Ranking, relevance
from .transcript import Transcript

# Shares of the budget, with a query and without. What a part leaves goes to the ranked memories.
LATEST_SHARE = {True: 0.25, False: 0.5}
SUMMARY_SHARE = {True: 0.15, False: 0.2}
STANDING_SHARE = {True: 0.08, False: 0.4}
# No one memory takes more than this while others wait.
ITEM_SHARE = 0.5
# The best memories come before the standing parts, and are cut rather than skipped.
BEST = 3
# The page is full once this many in a row have not fitted.
PATIENCE = 12

_SHORTEST_LINE = 30


class Composer:
    def __init__(
        self, transcript: Transcript, profile: Profile, ranking: Ranking, budget: int, terms: Sequence[str] | None
    ) -> None:
        """`terms` are those of the caller's query, the rarest first, or None if there was none."""
        self._transcript, self._profile, self._ranking = transcript, profile, ranking
        self._asked, self._terms = terms is not None, terms or ()
        self._page = Page(budget)
        self._packer = Packer(self._page, transcript, profile)
        self._long: list[tuple[int, int, float]] = []

    def compose(self, name: str | None, conversation_id: str | None, latest: Sequence[int]) -> Context:
        """`latest` are the conversation's places, the newest first."""
        ranking, page, packer = self._ranking, self._page, self._packer
        places = best(ranking.scores, ranking.visible, page.capacity // _SHORTEST_LINE + PATIENCE)
        rows = self._transcript.layout.rows[np.minimum(places, ranking.first_insight - 1)]
        ranked = [*zip(places.tolist(), rows.tolist(), ranking.scores[places].tolist(), strict=True)]
        self._essential()
        unnamed = bool(name) and not packer.name(name, 0.0 if self._asked else 0.9, page.capacity // 4)
        self._latest(latest)
        self._ranked(ranked[:BEST] if self._asked else [], cutting=True)
        self._summary(conversation_id)
        self._standing()
        self._ranked(ranked, cutting=False)
        self._ranked(self._long[:BEST], cutting=True, share=1)
        omitted = int(np.count_nonzero(ranking.visible)) - len(packer.turns) - len(packer.insights) + unnamed
        return page.context(omitted)

    def _essential(self) -> None:
        """If they cannot all be whole, each is cut to an equal share of what the shorter ones leave."""
        insights, first, scores = self._profile.insights, self._ranking.first_insight, self._ranking.scores
        waiting = sorted(
            self._profile.essential, key=lambda at: (not insights[at].statement.critical, -scores[first + at])
        )
        for done, index in enumerate(waiting):
            later = sum(min(len(insights[at].statement.text) + _SHORTEST_LINE, 120) for at in waiting[done + 1 :][:50])
            limit = max(self._page.room_in(Section.ESSENTIAL) - later, 120)
            reason = "critical" if insights[index].statement.critical else "pinned"
            self._packer.insight(index, Section.ESSENTIAL, self._score(first + index, 1.0), reason, limit, ())

    def _latest(self, places: Sequence[int]) -> None:
        floor = self._page.room - self._share(LATEST_SHARE)
        for age, place in enumerate(places):
            row, limit = self._transcript.layout.rows.item(place), self._page.room - floor
            score = self._score(place, 0.8 - 0.1 * age / (age + 10))
            if not self._packer.turn(row, Section.LATEST, score, "latest", limit, None if age else self._terms):
                break

    def _summary(self, conversation_id: str | None) -> None:
        """Of this conversation; without a query, failing that, of the last session anywhere."""
        insights, summaries, limit = self._profile.insights, self._profile.summaries, self._share(SUMMARY_SHARE)
        first = self._ranking.first_insight
        here = [index for index in summaries if insights[index].statement.conversation_id == conversation_id]
        if conversation_id and here:
            waiting = [index for index in here if index not in self._packer.insights]
            if waiting and (text := conversation_summary(insights, conversation_id)):
                self._packer.summary(text, waiting, max(self._score(first + at, 0.65) for at in waiting), limit)
        elif summaries and not self._asked:
            self._packer.insight(summaries[-1], Section.EARLIER, 0.65, "summary", limit, ())

    def _standing(self) -> None:
        floor, misses = self._page.room - self._share(STANDING_SHARE), 0
        for rank, index in enumerate(self._profile.standing):
            score = self._score(self._ranking.first_insight + index, 0.89 - 0.08 * rank / (rank + 10))
            misses += not self._packer.insight(index, Section.PROFILE, score, "profile", self._page.room - floor)
            if misses == BEST:
                break

    def _ranked(self, ranked: list[tuple[int, int, float]], cutting: bool, share: float = ITEM_SHARE) -> None:
        page, packer, first = self._page, self._packer, self._ranking.first_insight
        limit, around, misses = int(share * page.capacity), self._terms if cutting else None, 0
        scale = 1 if self._asked else 0.6
        for place, row, score in ranked:
            if place < first:
                taken = packer.turn(row, Section.EARLIER, scale * relevance(score), "relevant", limit, around)
            else:
                section = Section.PROFILE if self._profile.lasting[place - first] else Section.EARLIER
                taken = packer.insight(place - first, section, scale * relevance(score), "relevant", limit, around)
            if taken:
                misses = 0
                continue
            self._long.append((place, row, score))
            misses += 1
            if page.room < _SHORTEST_LINE or (misses >= PATIENCE and page.room < limit):
                break

    def _score(self, place: int, unasked: float) -> float:
        """With a query, everything is ordered by it. Without one, by the part that it belongs to."""
        return relevance(self._ranking.scores.item(place)) if self._asked else unasked

    def _share(self, shares: dict[bool, float]) -> int:
        return int(shares[self._asked] * self._page.capacity)
