"""The verb that matters in a clause, with its tense, negation and mood."""

from spacy.tokens import Span, Token

from ..clauses import Tense
from ..pack import Language
from .tokens import SUBJECTS, child, lemma, subject_of

_MODALS = {
    **dict.fromkeys(("will", "'ll", "wo", "shall"), Tense.FUTURE),
    **dict.fromkeys(("would", "'d", "d"), Tense.CONDITIONAL),
    **dict.fromkeys(("can", "ca", "could"), Tense.ABILITY),
    **dict.fromkeys(("must", "should"), Tense.DUTY),
    **dict.fromkeys(("may", "might"), Tense.DOUBT),
}


def main_verb(head: Token, language: Language) -> tuple[Token, Tense]:
    """Looks through "used to", "going to", "have to" and "stopped" to the verb that matters."""
    helpers = [each for each in head.children if each.dep_ in ("aux", "auxpass")]
    inner = child(head, "xcomp")
    modal = next((_MODALS[each.lower_] for each in helpers if each.lower_ in _MODALS), None)
    past = head.tag_ == "VBD" or any(each.tag_ == "VBD" for each in helpers)
    perfect = any(lemma(each) == "have" for each in helpers)
    if inner and not modal:
        if head.lower_ == "used" and not helpers:
            return inner, Tense.FORMER
        if verb_of(head, language) in language.stops and subject_of(head) and head.tag_ != "VBG":
            return inner, Tense.FORMER
        if lemma(head) == "go" and head.tag_ == "VBG" and child(inner, "aux") and not past:
            return inner, Tense.FUTURE
        if lemma(head) == "have" and not past:
            return inner, Tense.DUTY
        if lemma(head) in ("start", "begin") and lemma(inner) in ("work", "live") and (past or perfect):
            return inner, Tense.PERFECT
        if lemma(head) == "tend":
            return inner, Tense.PRESENT
    if verb_of(head, language) in language.stops and (habit := child(head, "dobj")) and habit.lower_.endswith("ing"):
        return habit, Tense.FORMER if subject_of(head) and not modal and head.tag_ != "VBG" else Tense.DOUBT
    if (
        (able := child(head, "acomp", among=("able", "unable")))
        and not (modal or past)
        and (deed := child(able, "xcomp"))
    ):
        return deed, Tense.ABILITY
    if modal:
        return head, Tense.DOUBT if perfect else modal
    if head.lower_ == "got" and perfect and not inner:
        return head, Tense.PERFECT
    if past or (head.tag_ == "VBN" and not helpers):
        return head, Tense.PAST
    return head, Tense.PERFECT if perfect else Tense.PROGRESSIVE if head.tag_ == "VBG" else Tense.PRESENT


def governed_by(verb: Token, span: Span, language: Language) -> Token | None:
    for token in verb.rights:
        if token.i < span.end and token.pos_ in ("VERB", "AUX"):
            led = lemma(verb) in language.wants or lemma(verb) in ("help", "let", "like")
            purpose = child(verb, "dobj") and lemma(verb) not in ("help", "let")
            loose = led and token.dep_ in ("ccomp", "advcl") and token.tag_ == "VB"
            # In "I need a room to work", the room is the object.
            loose = loose and not (
                lemma(verb) in language.necessities and (doer := child(token, "nsubj")) and doer.pos_ == "NOUN"
            )
            if (token.dep_ == "xcomp" or loose) and not purpose:
                return token
    return None


def verb_of(token: Token, language: Language) -> str:
    for each in token.rights:
        phrasal = f"{lemma(token)} {each.lower_}"
        if each.dep_ in ("prt", "prep", "advmod") and phrasal in language.phrasal:
            return phrasal
    return lemma(token) if token.pos_ != "NOUN" else language.gerunds.get(token.lower_, lemma(token))


def is_supposed(head: Token, language: Language) -> bool:
    scope = [head, head.head] if head.dep_ in ("conj", "ccomp") and head.i > head.head.i else [head]
    clauses = [*scope, *(each for token in scope for each in token.children if each.dep_ == "advcl")]
    # "If possible" softens a statement; only a condition with a subject of its own suspends it.
    return any(child(each, "mark", among=language.conditions) and child(each, *SUBJECTS) for each in clauses)


def is_denied(around: list[Token], last: Token) -> bool:
    """Whether one of the words around the verbs negates them. "Not only" and "tea, not coffee" do not."""
    words = {each.lower_ for token in around if token.dep_ in ("advmod", "neg") for each in token.subtree}
    if "never" in words or any(each.lower_ == "unable" for each in around) or {"no", "longer"} <= words:
        return True
    near = [each for each in around if each.i <= last.i + 2 and each.doc[each.i - 1].text != ","]
    negations = (each.dep_ == "neg" or each.lower_ in ("not", "hardly", "rarely", "seldom") for each in near)
    return any(negations) and "only" not in words and all(each.dep_ != "preconj" for each in around)
