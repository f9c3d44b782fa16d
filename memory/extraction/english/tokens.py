"""Small questions to ask of a parsed word."""

from collections.abc import Container

from spacy.tokens import Span, Token

from ..clauses import Who
from ..pack import Language

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_CONTRACTED = {"'m": "be", "m": "be", "'re": "be", "'ve": "have", "ve": "have", "wanna": "want", "gon": "go"}


def lemma(token: Token) -> str:
    return _CONTRACTED.get(token.lower_) or token.lemma_.lower()


def child(token: Token, *roles: str, among: Container[str] | None = None) -> Token | None:
    return next((each for each in token.children if each.dep_ in roles and (not among or each.lower_ in among)), None)


def words_under(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def subject_of(head: Token) -> Token | None:
    """Its own subject, or the one that it shares with the verb before it."""
    while not (subjects := [each for each in head.children if each.dep_ in SUBJECTS]) and head.dep_ == "conj":
        if head.lower_ in ("is", "are", "has") or child(head, "aux", "auxpass", among=("is", "are", "has")):
            break
        head = head.head
    return subjects[-1] if subjects else None


def speaker_of(head: Token, language: Language) -> Who:
    subject = subject_of(head)
    if subject is None:
        return Who.LISTENER if head.tag_ in ("VB", "VBP") or head.lower_ in language.errands else Who.OTHER
    if any(each.lower_ in language.selves for each in (subject, *subject.conjuncts)):
        return Who.SPEAKER
    if subject.lower_ in language.listeners:
        return Who.LISTENER
    return Who.THEIRS if subject.left_edge.lower_ in language.possessives else Who.OTHER
