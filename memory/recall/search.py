"""Search: the ranking, narrowed by filters."""

from dataclasses import replace

import numpy as np

from ...model.insights import Insight
from ...model.recall import Hit, SearchRequest
from .arrays import Mask, best
from .layout import ROLES
from .profile import Profile
from .ranking import Ranking, relevance
from .transcript import Transcript


def hits(request: SearchRequest, transcript: Transcript, profile: Profile, ranking: Ranking) -> list[Hit]:
    allowed = np.concatenate((_turns(request, transcript), _insights(request, transcript, profile)))
    found: list[Hit] = []
    places: list[int] = best(ranking.scores, allowed & ranking.visible & ranking.related, request.limit).tolist()
    for place in places:
        score = relevance(ranking.scores.item(place))
        if request.min_score is not None and score < request.min_score:
            break
        if place >= ranking.first_insight:
            found.append(Hit(score, insight=profile.insights[place - ranking.first_insight]))
        else:
            turn = transcript.turns[transcript.layout.rows.item(place)]
            found.append(Hit(score, turn=replace(turn, text=profile.redactions.text(turn))))
    return found


def _turns(request: SearchRequest, transcript: Transcript) -> Mask:
    layout = transcript.layout
    allowed = np.full(layout.size, request.roles is not None or request.types is None)
    if request.roles is not None:
        allowed &= np.isin(layout.role, [ROLES[role] for role in request.roles])
    if request.conversation_id:
        allowed &= transcript.within(request.conversation_id)
    if request.since:
        allowed &= layout.at >= request.since.timestamp()
    if request.until:
        allowed &= layout.at <= request.until.timestamp()
    return allowed


def _insights(request: SearchRequest, transcript: Transcript, profile: Profile) -> Mask:
    def passes(insight: Insight) -> bool:
        statement = insight.statement
        rows = (transcript.rows.get(citation.turn_key) for citation in insight.citations)
        cited = (transcript.turns[row].conversation_id for row in rows if row is not None)
        return (
            (request.types is None or statement.type in request.types)
            and (request.since is None or statement.said_at >= request.since)
            and (request.until is None or insight.valid_from <= request.until)
            and (request.conversation_id in (None, statement.conversation_id) or request.conversation_id in cited)
        )

    if request.types is None and request.roles is not None:
        return np.zeros(len(profile.insights), np.bool_)
    if request.types is None and not (request.since or request.until or request.conversation_id):
        return np.ones(len(profile.insights), np.bool_)
    return np.fromiter(map(passes, profile.insights), np.bool_, len(profile.insights))
