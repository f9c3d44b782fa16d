"""Things that happened and things that are planned, with their dates."""

from datetime import datetime, timedelta

from ...model.insights import InsightType
from .clauses import Clause, Tense, Who
from .dates import Dates
from .findings import Finding
from .languages import Language
from .preferences import concrete

UNDATED_PLAN = timedelta(days=180)


def event(clause: Clause, language: Language, dates: Dates, said_at: datetime) -> Finding | None:
    if not clause.stated or clause.negated or clause.words & language.listeners:
        return None
    subject, topic = clause.subject, clause.topic
    theirs = clause.who is Who.THEIRS and subject.head in language.kin | language.occasions_of_life
    past = clause.tense in (Tense.PAST, Tense.PERFECT)
    if not (clause.who is Who.SPEAKER or theirs) or clause.object.vague or topic.head in language.pointers:
        return None
    period = dates.period(clause.text, said_at, past)
    occasion = bool(clause.words & language.occasions_of_life)
    verb = clause.inner or clause.verb
    notable = occasion or (clause.named and verb not in language.mental)
    substance = (
        notable
        or (concrete(topic, language) and verb not in language.mental - language.have - language.makes)
        or verb in language.pastimes
    )
    found = Finding(InsightType.MEMORY, clause.text, clause.start, clause.end, 0.8)
    if clause.verb in language.wants | language.choices or (
        clause.verb in language.mental - language.have - language.be - language.makes
    ):
        return None
    if past:
        if period and period[0] <= said_at and substance:
            return _dated(found, (period[0], min(period[1], said_at)))
        milestone = (
            verb in language.milestones
            or clause.verb in language.milestones
            or (verb in language.makes and topic.head in language.occasions_of_life)
        )
        acquired = topic.head in language.kin | language.belongings and verb in language.acquisitions
        return found if (milestone and notable) or acquired else None
    planned = clause.verb in language.plans and (bool(clause.inner) or clause.tense is Tense.PROGRESSIVE)
    if clause.tense not in (Tense.FUTURE, Tense.PROGRESSIVE, Tense.PRESENT, Tense.DUTY):
        return None
    if period and period[1] > said_at and substance:
        return _dated(found, period)
    going = clause.tense in (Tense.FUTURE, Tense.PROGRESSIVE) and verb in language.milestones
    if not period and ((planned and (notable or concrete(topic, language))) or (going and notable)):
        lapses = min(said_at, datetime.max.replace(tzinfo=said_at.tzinfo) - UNDATED_PLAN) + UNDATED_PLAN
        return Finding(InsightType.MEMORY, clause.text, clause.start, clause.end, 0.7, expires_at=lapses)
    return None


def _dated(found: Finding, period: tuple[datetime, datetime]) -> Finding:
    return Finding(found.type, found.text, found.start, found.end, 0.85, period=period)
