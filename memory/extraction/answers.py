"""Short replies, which mean something only beside the agent's question."""

from dataclasses import replace

from ...model.insights import Citation, InsightType
from ...model.turns import Turn
from .clauses import Clause
from .findings import Finding
from .languages import Language, weight, words_of
from .sentences import Sentence

MAX_ANSWER_WORDS = 8
_MAX_BORROWED = 160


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
    denied, agreed = bool(language.no.search(text)), bool(language.yes.search(text))
    for known in () if language.bygone.search(question.text) else language.questions:
        if found := known.pattern.search(question.text):
            subject = (found.groupdict().get("subject") or "").strip()
            # "Do you like jazz?" takes a yes or a no; a slot or a choice takes anything else.
            polar = (
                known.type is InsightType.PREFERENCE
                and not known.label
                and bool(weight(language.likes, subject.split()[0].lower()))
            )
            choice = bool(language.choice.search(subject))
            if (denied or agreed) if known.slot or (polar and choice) else polar and not (denied or agreed):
                return None
            if known.slot == "name" and (len(text.split()) > 4 or language.common.intersection(words_of(text))):
                return None
            label = known.label.format(subject) or subject.capitalize()
            liked = -0.6 if denied else 0.7
            told = set(words_of(language.no.sub("", language.yes.sub("", text)))) - language.common
            thing = subject.partition(" ")[2] if polar else subject
            favourite = subject.casefold() if language.favourites.intersection(words_of(subject)) else None
            slot = known.slot or (
                favourite
                and " ".join(("favourite", *(word for word in favourite.split() if word not in language.favourites)))
            )
            return Finding(
                known.type,
                f"{label}: {text}",
                sentence.start,
                sentence.end,
                0.8,
                slot=slot,
                value=text if slot else f"{thing} {text}" if told else thing,
                negated=denied,
                strength=liked if known.type is InsightType.PREFERENCE else None,
            )
    return None


def accepted_offer(sentence: Sentence, question: Sentence, prompt: Turn, language: Language) -> Finding | None:
    """A yes to "shall I book it?" is a request."""
    words = set(words_of(sentence.text))
    offered = language.offer.search(question.text) and language.tasks.intersection(words_of(question.text))
    if not offered or not language.yes.search(sentence.text) or words & (language.negations | language.objections):
        return None
    reply = Finding(InsightType.OPEN_INTENT, sentence.text.rstrip(".!"), sentence.start, sentence.end, 0.7)
    return in_reply(reply, question, prompt, language)


def in_reply(finding: Finding, to: Sentence, prompt: Turn, language: Language) -> Finding:
    """Adds the agent's words, labelled and cited as the agent's, to a request that is unclear without them."""
    words = to.text if len(to.text) <= _MAX_BORROWED else to.text[:_MAX_BORROWED].rsplit(" ", 1)[0]
    borrowed = Citation(turn_key=prompt.key, start=to.start, end=to.start + len(words))
    return replace(finding, text=f"{finding.text} ({language.labels['reply']} “{words}”)", borrowed=borrowed)
