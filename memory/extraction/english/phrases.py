"""The things that a clause is about."""

from spacy.tokens import Span, Token

from ..clauses import Phrase
from ..pack import Language
from .tokens import child, lemma


def is_name(token: Token, language: Language) -> bool:
    calendar = language.calendar
    dated = token.lower_ in calendar.months or token.lower_ in calendar.weekdays
    return not dated and (token.pos_ == "PROPN" or (token.text[0].isupper() and token.pos_ == "NOUN" and token.i > 0))


def phrase_of(token: Token | None, span: Span, language: Language) -> Phrase:
    if token is None:
        return Phrase()
    doc = token.doc
    # In "any kind of seafood", the thing is the seafood.
    if (
        lemma(token) in language.kinds
        and (link := child(token, "prep"))
        and not child(token, "det", among=language.pointers)
    ):
        return phrase_of(child(link, "pobj", "pcomp"), span, language)
    lead = doc[token.left_edge.i : token.i + 1]
    words = frozenset(word for each in lead for word in (each.lower_, lemma(each)))
    qualified = token.tag_ != "PRP" and any(each.dep_ in ("relcl", "acl", "prep") for each in token.rights)
    pointing = any(
        each.lower_ in language.pointers and each.dep_ in ("det", "poss") and each.lower_ != "all" for each in lead
    )
    vague = pointing or (token.lower_ in language.pointers and not qualified) or bool(words & language.listeners)
    name = [each for each in lead if each.dep_ in ("compound", "nmod") or each == token or each.text[0].isupper()]
    text = doc[lead.start : max(token.i + 1, min(token.right_edge.i + 1, span.end))].text
    return Phrase(
        text, lemma(token), words, doc[name[0].i : token.i + 1].text if is_name(token, language) else "", vague
    )


def links_of(tokens: list[Token], span: Span, language: Language) -> dict[str, Phrase]:
    links: dict[str, Phrase] = {}
    for token in tokens:
        word = child(token, "prep") if token.dep_ == "advmod" else token
        if word and word.dep_ in ("prep", "agent", "dative") and (thing := child(word, "pobj", "pcomp")):
            links.setdefault(word.lower_, phrase_of(thing, span, language))
    return links


def items_of(thing: Token | None, span: Span, offset: int) -> tuple[tuple[str, int, int], ...]:
    """Only where no word can be shared: "cats and dogs", but not "fish and chips" or "cheap hotels and flights"."""
    if thing is None or not thing.conjuncts or thing.right_edge.i != span.end - 1:
        return ()
    nouns = [thing, *thing.conjuncts]
    if not all(map(_plain_conjunct, nouns)) or any(each.pos_ == "ADV" or each.dep_ == "neg" for each in thing.subtree):
        return ()
    parts = [thing.doc[noun.left_edge.i : noun.i + 1] for noun in nouns]
    plural = [noun.tag_ == "NNS" for noun in nouns]
    shares = len(parts[0]) > 1 and len(parts[1]) == 1 and plural[0] == plural[1] and not parts[0][0].is_title
    if shares or (len(nouns) == 2 and len(parts[0]) == 1 and not plural[0]):
        return ()
    return tuple((part.text, offset + part.start_char, offset + part.end_char) for part in parts)


def _plain_conjunct(noun: Token) -> bool:
    joined = all(each.dep_ in ("conj", "punct") or each.lower_ in ("and", "or") for each in noun.rights)
    return joined and noun.pos_ in ("NOUN", "PROPN") and not child(noun, "preconj")
