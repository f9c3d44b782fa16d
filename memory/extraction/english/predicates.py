"""One English clause: who does what, when, and how surely."""

from spacy.tokens import Span, Token

from ..clauses import Clause, Tense, Who
from ..pack import Language
from .phrases import is_name, items_of, links_of, phrase_of
from .tokens import SUBJECTS, child, lemma, speaker_of, subject_of, words_under
from .verbs import governed_by, is_denied, is_supposed, main_verb, verb_of

_OBJECTS = ("dobj", "attr", "acomp", "oprd")


def clause_of(head: Token, span: Span, offset: int, asked: bool, language: Language) -> Clause:
    subject = subject_of(head)
    who = Who.LISTENER if head.lower_ == "let" else speaker_of(head, language)
    verb, tense = main_verb(head, language)
    chain = [verb]
    while len(chain) < 4 and (governed := governed_by(chain[-1], span, language)):
        chain.append(governed)
    around = [each for each in span if each.head in (head, *chain) and each != each.head]
    adverbs = {each.lower_ for token in around if token.dep_ in ("advmod", "neg", "npadvmod") for each in token.subtree}
    doubted = who is not Who.LISTENER and bool(language.doubts & {*adverbs, span[0].lower_})
    thing = _object(chain, language)
    judged = child(verb, "ccomp", "oprd") if lemma(verb) in language.judges else None
    shared = subject is not None and not span.start <= subject.i < span.end
    inverted = bool(subject and not shared and any(each.dep_ == "aux" and each.i < subject.i for each in head.lefts))
    nothing = bool(thing and (thing.lower_ == "nothing" or thing.left_edge.lower_ in language.negations))
    return Clause(
        text=f"{words_under(subject).text} {span.text}" if subject and shared else span.text,
        start=offset + span.start_char,
        end=offset + span.end_char,
        words=frozenset(word for token in span for word in (token.lower_, lemma(token))),
        who=who,
        subject=phrase_of(subject, span, language),
        verb=verb_of(verb, language) if head.pos_ in ("VERB", "AUX") or subject or who is Who.LISTENER else "",
        inner=verb_of(chain[-1], language) if len(chain) > 1 else "",
        tense=Tense.DOUBT if doubted else tense,
        negated=nothing or is_denied(around, chain[-1]),
        asked=asked or inverted,
        supposed=is_supposed(head, language),
        object=phrase_of(thing or (judged and child(judged, *SUBJECTS)), span, language),
        verdict=(child(judged, "acomp") or judged).lower_ if judged else "",
        links=links_of([*around, *(thing.rights if thing else ())], span, language),
        adverbs=frozenset(adverbs),
        predicate=_predicate(verb, span, language),
        named=any(token.pos_ == "PROPN" and token.i > verb.i and is_name(token, language) for token in span),
        items=items_of(thing, span, offset) if len(chain) == 1 else (),
    )


def _object(chain: list[Token], language: Language) -> Token | None:
    if thing := next((each for verb in reversed(chain) for each in verb.rights if each.dep_ in _OBJECTS), None):
        return thing
    # A long noun phrase is often parsed as a clause.
    misread, verb = child(chain[-1], "ccomp"), lemma(chain[-1])
    thinking = verb in language.hedges | language.mental - language.wants - language.makes
    if (
        misread is None
        or thinking
        or child(misread, "mark", "advmod")
        or (child(misread, "aux") and verb not in language.wants)
    ):
        return None
    return child(misread, "nsubj") or misread


def _predicate(verb: Token, span: Span, language: Language) -> str:
    """What follows the verb, up to its reason or its time."""
    start = verb.i + 1
    reasons = [each.i for each in verb.doc[start + 1 : span.end] if each.lower_ in language.reasons]
    times = [each.left_edge.i for each in (*verb.rights, *verb.head.rights) if each.dep_ == "npadvmod"]
    return language.trimmed(verb.doc[start : min([span.end, *(at for at in reasons + times if at >= start)])].text)
