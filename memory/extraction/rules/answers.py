"""Short replies, which mean something only beside the agent's question."""

import textwrap
from dataclasses import replace

from ....model.insights import Citation, InsightType
from ....model.turns import Turn
from ..clauses import Clause
from ..findings import Finding
from ..languages import words_of
from ..pack import Language, Question, weight
from ..sentences import Sentence
from .preferences import favourite_slot

MAX_ANSWER_WORDS = 8
_MAX_BORROWED = 200


def short_answer(sentence: Sentence, clauses: list[Clause], language: Language) -> str | None:
    """The reply without its padding, if it is a fragment or a plain yes or no."""
    if sentence.asked or len(words_of(sentence.text)) > MAX_ANSWER_WORDS or language.evasion.search(sentence.text):
        return None
    text = sentence.text.strip(" .!")
    if language.yes.search(text) or language.no.search(text):
        return None if language.pointers.intersection(words_of(text)) else text
    if any(clause.subject and not language.lead_in.search(text) for clause in clauses):
        return None
    text = language.trimmed(language.lead_in.sub("", text))
    return text if words_of(language.pleasantry.sub("", text)) else None


def answer(text: str, sentence: Sentence, question: Sentence, language: Language) -> Finding | None:
    if language.bygone.search(question.text):
        return None
    for known in language.questions:
        if found := known.pattern.search(question.text):
            return _answered(known, (found.groupdict().get("subject") or "").strip(), text, sentence, language)
    return None


def _answered(known: Question, subject: str, text: str, sentence: Sentence, language: Language) -> Finding | None:
    denied = bool(language.no.search(text))
    yes_or_no = denied or bool(language.yes.search(text))
    verb, _, thing = subject.partition(" ")
    liking = bool(weight(language.likes, verb.casefold()))
    slot = favourite_slot(subject, language) if language.favourites.intersection(words_of(subject)) else known.slot
    # "Do you like jazz?" takes a yes or a no; a slot or a choice takes anything else.
    if yes_or_no if slot or (liking and language.choice.search(subject)) else liking and not yes_or_no:
        return None
    if slot == "name" and (len(text.split()) > 4 or (text.islower() and language.common.intersection(text.split()))):
        return None
    told = set(words_of(language.no.sub("", language.yes.sub("", text)))) - language.common
    return Finding(
        known.type,
        f"{known.label.format(subject) or subject.capitalize()}: {text}",
        sentence.start,
        sentence.end,
        0.8,
        slot=slot,
        value=text if slot else f"{thing if liking else subject} {text if told else ''}".strip(),
        negated=denied,
        strength=(-0.6 if denied else 0.7) if known.type is InsightType.PREFERENCE else None,
    )


def accepted_offer(sentence: Sentence, question: Sentence, language: Language) -> Finding | None:
    """A yes to "shall I book it?" is a request."""
    offered = language.offer.search(question.text) and language.tasks.intersection(words_of(question.text))
    objects = (language.negations | language.objections).intersection(words_of(sentence.text))
    if not offered or objects or not language.yes.search(sentence.text):
        return None
    return Finding(InsightType.OPEN_INTENT, sentence.text.rstrip(".!"), sentence.start, sentence.end, 0.7)


def in_reply(finding: Finding, prompt: list[Sentence], turn: Turn, language: Language) -> Finding:
    """Adds the agent's last words, labelled and cited as the agent's, to a request that is unclear without them."""
    last = [each for each in prompt if prompt[-1].end - each.start <= _MAX_BORROWED] or prompt[-1:]
    words = textwrap.shorten(" ".join(each.text for each in last), _MAX_BORROWED, placeholder="…")
    borrowed = Citation(turn_key=turn.key, start=last[0].start, end=last[-1].end)
    return replace(finding, text=f"{finding.text} ({language.labels['reply']} “{words}”)", borrowed=borrowed)
