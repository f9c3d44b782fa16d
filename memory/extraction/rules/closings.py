"""The words that close a request or call off a plan."""

from collections.abc import Iterator
from dataclasses import replace

from ....model.insights import Act, InsightType
from ...claims import LOOKUP
from ..clauses import Clause, Phrase, Tense, Who
from ..findings import Finding
from ..languages import words_of
from ..pack import Language
from ..sentences import Sentence


def retractions(clause: Clause, language: Language) -> list[Finding]:
    """For a request or a plan that the speaker names."""
    ordered = clause.who is Who.LISTENER and not clause.subject and not clause.negated
    thing = clause.topic if ordered or clause.who is Who.SPEAKER else clause.subject
    if not clause.stated or not thing or thing.head in language.pointers:
        return []
    if _called_off(clause, ordered, language):
        kinds = [InsightType.OPEN_INTENT, InsightType.MEMORY]
    elif (ordered and clause.verb in language.dismissals) or (not ordered and _over(clause, thing, language)):
        kinds = [InsightType.OPEN_INTENT]
    else:
        return []
    names = [word for word in thing.text.split()[not thing.name :] if word.istitle()]
    return [replace(Finding.of(kind, clause), act=Act.RETRACT, value=" ".join(names) or thing.head) for kind in kinds]


def _called_off(clause: Clause, ordered: bool, language: Language) -> bool:
    own = clause.who is Who.SPEAKER
    if clause.negated:
        ahead = clause.tense in (Tense.PROGRESSIVE, Tense.FUTURE)
        return own and ahead and clause.action in language.milestones | language.plans
    if clause.verb not in language.cancels:
        return False
    return clause.topic.head in language.occasions_of_life if ordered else clause.past if own else not clause.object


def _over(clause: Clause, thing: Phrase, language: Language) -> bool:
    """It is no longer wanted, or it came, or it works again."""
    own = clause.who is Who.SPEAKER
    if clause.negated:
        return own and clause.verb in language.wants and clause.inner not in language.contacts
    if clause.tense not in (Tense.PRESENT, Tense.PROGRESSIVE) and not clause.past:
        return False
    known = thing.words & (language.possessives | language.definite)
    settled = clause.verb in language.receives and (clause.past or not own) and bool(known)
    working = not own and clause.verb in language.workings and bool(clause.adverbs & language.recoveries)
    return (settled or working) and not clause.words & language.troubles - language.abstract


def closings(said: list[Sentence], prompt: list[Sentence]) -> Iterator[Finding]:
    """For this conversation's requests, which need not be named."""
    # The agent's word that it is done counts once the person has replied without objecting.
    if said and any(map(_reports_done, prompt)) and not any(_doubtful(each, allowing_no=True) for each in said):
        yield _closing(said[0], 0, 1)
    for sentence in said:
        language, text = sentence.language, sentence.text
        if language is None or sentence.asked:
            continue
        if found := language.withdrawal.search(text):
            yield replace(_closing(sentence, *found.span()), value=found.groupdict().get("thing"))
        elif (found := language.satisfaction.search(text)) and not _doubtful(sentence):
            yield _closing(sentence, *found.span())
        elif language.acceptance.search(text) and not _doubtful(sentence, allowing_no=True):
            yield replace(_closing(sentence, 0, 1), slot=LOOKUP)


def _reports_done(sentence: Sentence) -> bool:
    done = sentence.language and sentence.language.completion.search(sentence.text)
    return bool(done) and not sentence.asked and not _doubtful(sentence)


def _doubtful(sentence: Sentence, allowing_no: bool = False) -> bool:
    """`allowing_no` passes over the "no" of "no, thanks"."""
    if (language := sentence.language) is None:
        return True
    words = words_of(sentence.text)
    polite = allowing_no and len(words) > 1 and words[0] == "no"
    return bool(
        (language.negations | language.conditions | language.objections).intersection(words[1:] if polite else words)
    )


def _closing(sentence: Sentence, start: int, end: int) -> Finding:
    """Its place decides which requests of the same message come before it."""
    return Finding(InsightType.OPEN_INTENT, "", sentence.start + start, sentence.start + end, act=Act.RETRACT)
