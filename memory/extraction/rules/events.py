"""Things that happened and things that are planned, with their dates."""

from dataclasses import replace
from datetime import datetime, timedelta

from ....model.insights import InsightType
from ..clauses import Clause, Tense, Who
from ..dates import Period
from ..findings import Finding
from ..pack import Language
from .things import concrete

UNDATED_PLAN = timedelta(days=180)


def event(clause: Clause, period: Period | None, said_at: datetime, language: Language) -> Finding | None:
    if not _tells_of_doing(clause, language):
        return None
    topic, action = clause.topic, clause.action
    notable = bool(clause.words & language.occasions_of_life) or (clause.named and action not in language.mental)
    plain = concrete(topic, language) and action not in language.mental - language.have - language.makes
    plain = plain and not any(topic.head in words for words in language.calendar.units.values())
    substance = notable or plain or action in language.pastimes
    found = Finding.of(InsightType.MEMORY, clause, 0.8)
    if clause.past:
        if period and substance:
            return replace(found, period=period)
        marked = action in language.makes and topic.head in language.occasions_of_life
        milestone = notable and (marked or bool({action, clause.verb} & language.milestones))
        acquired = topic.head in language.kin | language.belongings and action in language.acquisitions
        alive = clause.who is Who.SPEAKER or clause.subject.head in language.kin
        return found if alive and (milestone or acquired) else None
    if clause.tense not in (Tense.FUTURE, Tense.PROGRESSIVE, Tense.PRESENT, Tense.DUTY):
        return None
    if period:
        return replace(found, period=period) if substance else None
    planned = clause.verb in language.plans and (bool(clause.inner) or clause.tense is Tense.PROGRESSIVE)
    going = clause.tense in (Tense.FUTURE, Tense.PROGRESSIVE) and action in language.milestones
    going = going and (action in language.goings or bool(clause.words & language.occasions_of_life))
    if (planned and (notable or concrete(topic, language))) or (going and notable):
        latest = datetime.max.replace(tzinfo=said_at.tzinfo) - UNDATED_PLAN
        return replace(found, confidence=0.7, expires_at=min(said_at, latest) + UNDATED_PLAN)
    return None


def _tells_of_doing(clause: Clause, language: Language) -> bool:
    theirs = clause.who is Who.THEIRS and clause.subject.head in language.kin | language.occasions_of_life
    thoughts = language.wants | language.choices | (language.mental - language.have - language.be - language.makes)
    unclear = clause.object.vague or clause.topic.head in language.pointers or clause.words & language.listeners
    own = theirs or clause.who is Who.SPEAKER
    return own and clause.stated and not (clause.negated or unclear or clause.verb in thoughts)
