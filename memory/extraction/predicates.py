"""One English clause: who does what, when, and how surely."""

from collections.abc import Container

from spacy.tokens import Span, Token

from .clauses import Clause, Phrase, Tense, Who
from .languages import Language

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_OBJECTS = ("dobj", "attr", "acomp", "oprd")
_MODALS = {
    **dict.fromkeys(("will", "'ll", "wo", "shall"), Tense.FUTURE),
    **dict.fromkeys(("would", "'d", "d"), Tense.CONDITIONAL),
    **dict.fromkeys(("can", "ca", "could"), Tense.ABILITY),
    **dict.fromkeys(("must", "should"), Tense.DUTY),
    **dict.fromkeys(("may", "might"), Tense.DOUBT),
}
_CONTRACTED = {"'m": "be", "m": "be", "'re": "be", "'ve": "have", "ve": "have", "wanna": "want", "gon": "go"}


def lemma(token: Token) -> str:
    return _CONTRACTED.get(token.lower_) or token.lemma_.lower()


def child(token: Token, *roles: str, among: Container[str] | None = None) -> Token | None:
    return next((each for each in token.children if each.dep_ in roles and (not among or each.lower_ in among)), None)


def _subject(head: Token) -> Token | None:
    """Its own subject, or the one that it shares with the verb before it."""
    while not (subjects := [each for each in head.children if each.dep_ in SUBJECTS]) and head.dep_ == "conj":
        if head.lower_ in ("is", "are", "has") or child(head, "aux", "auxpass", among=("is", "are", "has")):
            break
        head = head.head
    return subjects[-1] if subjects else None


def speaker_of(head: Token, language: Language) -> Who:
    subject = _subject(head)
    if subject is None:
        return Who.LISTENER if head.tag_ in ("VB", "VBP") or head.lower_ in language.errands else Who.OTHER
    if any(each.lower_ in language.selves for each in (subject, *subject.conjuncts)):
        return Who.SPEAKER
    if subject.lower_ in language.listeners:
        return Who.LISTENER
    return Who.THEIRS if subject.left_edge.lower_ in language.possessives else Who.OTHER


def clause_of(head: Token, span: Span, offset: int, asked: bool, language: Language) -> Clause:
    subject, who = _subject(head), speaker_of(head, language)
    verb, tense = _main_verb(head, language)
    chain = [verb]
    while len(chain) < 4 and (governed := _governed(chain[-1], span, language)):
        chain.append(governed)
    last = chain[-1]
    around = [each for token in {head, *chain} for each in token.children if span.start <= each.i < span.end]
    around.sort(key=lambda each: each.i)
    adverbs = {each.lower_ for token in around if token.dep_ in ("advmod", "neg", "npadvmod") for each in token.subtree}
    thing = next((each for token in reversed(chain) for each in token.rights if each.dep_ in _OBJECTS), None)
    if (
        thing is None
        and lemma(last) not in language.hedges | language.mental - {"want", "need", "make"}
        and (misread := child(last, "ccomp"))
    ):
        # A long noun phrase is often parsed as a clause.
        thing = None if child(misread, "mark", "advmod", "aux") else child(misread, "nsubj") or misread
    judged = child(verb, "ccomp", "oprd") if lemma(verb) in language.judges else None
    if adverbs & language.doubts or span[0].lower_ in language.doubts:
        tense = Tense.DOUBT if who is not Who.LISTENER else tense
    denials = [
        each
        for each in around
        if (
            (each.dep_ == "neg" or each.lower_ in language.negations)
            and each.dep_ != "intj"
            and each.i <= last.i + 2
            and each.nbor(-1 if each.i else 0).text != ","
        )
        or each.lower_ == "never"
    ]
    denied = bool(denials) and "only" not in adverbs and not child(head, "preconj")
    denied = denied or bool(thing and (thing.lower_ == "nothing" or thing.left_edge.lower_ in language.negations))
    denied = denied or {"no", "longer"} <= adverbs
    shared = subject is not None and not span.start <= subject.i < span.end
    inverted = bool(subject and not shared and any(each.dep_ == "aux" and each.i < subject.i for each in head.lefts))
    return Clause(
        text=f"{_words(subject).text} {span.text}" if subject and shared else span.text,
        start=offset + span.start_char,
        end=offset + span.end_char,
        words=frozenset(word for token in span for word in (token.lower_, lemma(token))),
        who=Who.LISTENER if head.lower_ == "let" else who,
        subject=_phrase(subject, span, language),
        verb=_verb(verb, language) if head.pos_ in ("VERB", "AUX") or subject or who is Who.LISTENER else "",
        inner=_verb(last, language) if last != verb else "",
        tense=tense,
        negated=denied,
        asked=asked or inverted,
        supposed=_supposed(head, language),
        object=_phrase(thing or (judged and child(judged, *SUBJECTS)), span, language),
        verdict=_verdict(judged),
        links=_links([*around, *(thing.rights if thing else ())], span, language),
        adverbs=frozenset(adverbs),
        predicate=_predicate(verb, span, language),
        named=any(token.pos_ == "PROPN" and token.i > verb.i and _is_name(token, language) for token in span),
        items=_items(thing, span, offset) if last == verb else (),
    )


def _main_verb(head: Token, language: Language) -> tuple[Token, Tense]:
    """Looks through "used to", "going to", "have to" and "stopped" to the verb that matters."""
    helpers = [each for each in head.children if each.dep_ in ("aux", "auxpass")]
    inner = child(head, "xcomp")
    modal = next((_MODALS[each.lower_] for each in helpers if each.lower_ in _MODALS), None)
    past = head.tag_ == "VBD" or any(each.tag_ == "VBD" for each in helpers)
    perfect = any(lemma(each) == "have" for each in helpers)
    if inner and not modal:
        if head.lower_ == "used" and not helpers:
            return inner, Tense.FORMER
        if _verb(head, language) in language.stops and _subject(head) and head.tag_ != "VBG":
            return inner, Tense.FORMER
        if lemma(head) == "go" and head.tag_ == "VBG" and child(inner, "aux") and not past:
            return inner, Tense.FUTURE
        if lemma(head) == "have" and not past:
            return inner, Tense.DUTY
        if lemma(head) in ("start", "begin") and lemma(inner) in ("work", "live") and (past or perfect):
            return inner, Tense.PERFECT
        if lemma(head) == "tend":
            return inner, Tense.PRESENT
    if _verb(head, language) in language.stops and (habit := child(head, "dobj")) and habit.lower_.endswith("ing"):
        return habit, Tense.FORMER if _subject(head) and not modal and head.tag_ != "VBG" else Tense.DOUBT
    if modal:
        return head, Tense.DOUBT if perfect else modal
    if head.lower_ == "got" and perfect and not inner:
        return head, Tense.PERFECT
    if past or (head.tag_ == "VBN" and not helpers):
        return head, Tense.PAST
    return head, Tense.PERFECT if perfect else Tense.PROGRESSIVE if head.tag_ == "VBG" else Tense.PRESENT


def _governed(verb: Token, span: Span, language: Language) -> Token | None:
    for token in verb.rights:
        if token.i < span.end and token.pos_ in ("VERB", "AUX"):
            led = lemma(verb) in language.wants or lemma(verb) in ("help", "let", "like")
            purpose = child(verb, "dobj") and not led
            if (token.dep_ == "xcomp" and not purpose) or (
                led and token.dep_ in ("ccomp", "advcl") and token.tag_ == "VB"
            ):
                return token
    return None


def _verb(token: Token, language: Language) -> str:
    for each in token.rights:
        phrasal = f"{lemma(token)} {each.lower_}"
        if each.dep_ in ("prt", "prep", "advmod") and phrasal in language.phrasal:
            return phrasal
    return lemma(token) if token.pos_ != "NOUN" else language.gerunds.get(token.lower_, lemma(token))


def _supposed(head: Token, language: Language) -> bool:
    scope = [head, head.head] if head.dep_ in ("conj", "ccomp") and head.i > head.head.i else [head]
    clauses = [*scope, *(each for token in scope for each in token.children if each.dep_ == "advcl")]
    # "If possible" softens a statement; only a condition with a subject of its own suspends it.
    return any(child(each, "mark", among=language.conditions) and child(each, *SUBJECTS) for each in clauses)


def _words(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def _is_name(token: Token, language: Language) -> bool:
    calendar = language.calendar
    dated = token.lower_ in calendar.months or token.lower_ in calendar.weekdays
    return not dated and (token.pos_ == "PROPN" or (token.text[0].isupper() and token.pos_ == "NOUN" and token.i > 0))


def _phrase(token: Token | None, span: Span, language: Language) -> Phrase:
    if token is None:
        return Phrase()
    doc = token.doc
    # In "any kind of seafood", the thing is the seafood.
    if (
        lemma(token) in language.kinds
        and (link := child(token, "prep"))
        and not child(token, "det", among=language.pointers)
    ):
        return _phrase(child(link, "pobj", "pcomp"), span, language)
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
        text, lemma(token), words, doc[name[0].i : token.i + 1].text if _is_name(token, language) else "", vague
    )


def _links(tokens: list[Token], span: Span, language: Language) -> dict[str, Phrase]:
    links: dict[str, Phrase] = {}
    for token in tokens:
        word = child(token, "prep") if token.dep_ == "advmod" else token
        if word and word.dep_ in ("prep", "agent", "dative") and (thing := child(word, "pobj", "pcomp")):
            links.setdefault(word.lower_, _phrase(thing, span, language))
    return links


def _verdict(judged: Token | None) -> str:
    quality = judged and (child(judged, "acomp") or judged)
    return quality.lower_ if quality else ""


def _predicate(verb: Token, span: Span, language: Language) -> str:
    rest = verb.doc[verb.i + 1 : span.end]
    end = next((each.i for each in rest if each.lower_ in language.reasons and each.i > rest.start), span.end)
    # "Last year" says when, and not what.
    end = min(
        [
            end,
            *(
                each.left_edge.i
                for each in (*verb.rights, *verb.head.rights)
                if each.dep_ == "npadvmod" and each.i > verb.i
            ),
        ]
    )
    return language.trimmed(verb.doc[rest.start : max(end, rest.start)].text)


def _items(thing: Token | None, span: Span, offset: int) -> tuple[tuple[str, int, int], ...]:
    """Only where no word can be shared: "cats and dogs", but not "fish and chips" or "cheap hotels and flights"."""
    if thing is None or not thing.conjuncts or thing.right_edge.i != span.end - 1:
        return ()
    nouns = [thing, *thing.conjuncts]
    parts = [thing.doc[noun.left_edge.i : noun.i + 1] for noun in nouns]
    if any(each.dep_ not in ("cc", "conj", "punct") for noun in nouns for each in noun.rights):
        return ()
    between = thing.doc[parts[0].start : parts[-1].end]
    if any(
        (each.dep_ in ("cc", "neg", "preconj") and each.lower_ not in ("and", "or")) or each.pos_ == "ADV"
        for each in between
    ):
        return ()
    if any(noun.pos_ not in ("NOUN", "PROPN") for noun in nouns):
        return ()
    plural = [noun.tag_ == "NNS" for noun in nouns]
    shares = len(parts[0]) > 1 and len(parts[1]) == 1 and plural[0] == plural[1] and not parts[0][0].is_title
    idiom = len(nouns) == 2 and len(parts[0]) == 1 and not plural[0]
    return (
        ()
        if shares or idiom
        else tuple((part.text, offset + part.start_char, offset + part.end_char) for part in parts)
    )
