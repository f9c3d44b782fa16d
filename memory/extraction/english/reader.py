"""Parses sentences and finds the clauses that the speaker asserts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.tokens import Doc, Token

from ..clauses import Clause, Who
from ..pack import Language, weight
from ..sentences import Sentence
from .predicates import clause_of
from .tokens import SUBJECTS, child, lemma, speaker_of, words_under

_DETERMINED = ("a", "an", "the", "my", "me", "it")
_DASHES = ("-", "–", "—")
_FINITE = ("VBP", "VBZ", "VBD", "MD")


class EnglishReader:
    def __init__(self, model_path: Path, language: Language) -> None:
        self._nlp = spacy.load(model_path, exclude=["ner", "senter"])
        self._language = language
        # Words that are first met in a memory zone are worked out again in every batch.
        self._nlp.make_doc(" ".join(form for word in sorted(language.vocabulary) for form in (word, word.title())))

    def read(self, sentences: Sequence[Sentence]) -> list[list[Clause]]:
        # Each batch's words would otherwise stay in the lemmatiser's cache and the vocabulary for good.
        cast("Any", self._nlp.get_pipe("lemmatizer")).cache.clear()
        with self._nlp.memory_zone():  # pyright: ignore[reportUnknownMemberType]
            docs = self._nlp.pipe((self._hinted(sentence.text) for sentence in sentences), batch_size=128)
            return [list(self._clauses(doc, sentence)) for doc, sentence in zip(docs, sentences, strict=True)]

    def _hinted(self, text: str) -> Doc:
        """The small model takes "book" for a noun even in "I only book hotels", so it is shown a plainer verb."""
        doc, language = self._nlp.make_doc(text), self._language
        for token in doc:
            if token.lower_ in language.verblike:
                token.norm_ = "meat"
        before = ","
        for token in doc[:-1]:
            word, after = token.lower_, token.nbor()
            ordered = before in (",", "please") and word != "like" and (after.like_num or after.lower_ in _DETERMINED)
            liking = before in language.selves and weight(language.likes, word)
            if liking or (word in language.nounlike and (ordered or before in language.selves)):
                token.norm_ = "enjoy" if liking else "buy"
            # Before a rare activity, as in "I love kayaking", it would take the liking for an auxiliary.
            if liking and after.lower_.endswith("ing") and after.is_lower and not after.is_stop:
                after.norm_ = "hiking"
            joined = token.i > 2 and doc[token.i - 1].lower_ in ("and", "but") and doc[0].lower_ in language.selves
            if joined and word in ("love", "hate") and after.is_alpha and not after.is_stop:
                token.norm_ = "enjoy"
            if word == "please" or not (word in language.habitual or word in language.fillers):
                before = word
        return doc

    def _clauses(self, doc: Doc, sentence: Sentence) -> Iterator[Clause]:
        for part in doc.sents:
            heads = [part.root]
            for head in heads:
                heads += self._branches(head)
            heads.sort(key=lambda head: head.i)
            # In "I live in Rome, can you help?" only the last main clause asks.
            asking = max(head.i for head in heads if head.dep_ != "advcl") if part.end == len(doc) else None
            for head in heads:
                first, last = self._extent(head, heads)
                asked = sentence.asked and head.i == asking
                yield clause_of(head, doc[first : last + 1], sentence.start, asked, self._language)

    def _branches(self, head: Token) -> Iterator[Token]:
        for token in head.children:
            if token.dep_ == "xcomp":
                if lemma(token) in self._language.hedges or token.lower_ == "let":
                    yield from self._branches(token)
            elif token.pos_ in ("VERB", "AUX") and self._stands_alone(token, head):
                yield token

    def _stands_alone(self, token: Token, head: Token) -> bool:
        """Whether the speaker asserts this clause in its own right."""
        language, subject = self._language, child(token, *SUBJECTS)
        finite = token.tag_ in _FINITE or any(each.tag_ in _FINITE for each in token.lefts if each.dep_ == "aux")
        before = token.doc[token.left_edge.i - 1].lower_
        if token.tag_ == "VB" and not subject and token.lower_ in language.errands:
            ahead = token.dep_ == "conj" and child(head, "advmod", among=("ahead",))
            if ahead or token.doc[token.i - 1].lower_ in (",", "please"):
                return True
        if token.dep_ == "conj":
            return bool(subject) or ((finite or head.tag_ == "VBP") and not child(head, "neg"))
        if subject and token.dep_ == "advcl":
            opener = child(token, "mark", "advmod", among=language.reasons | {"so"})
            return bool(opener) and subject.lower_ in language.selves
        if not subject or token.dep_ not in ("ccomp", "parataxis"):
            return False
        speaker = speaker_of(head, language)
        if lemma(head) in language.reports and not (speaker is Who.SPEAKER and child(head, "aux")):
            return False
        hedged = lemma(head) in language.hedges and not child(head, "neg") and finite
        own = speaker is not Who.OTHER or head.dep_ == "xcomp"
        spliced = token.i < head.i or before in (",", ";", *_DASHES)
        return spliced or (hedged and own and not child(token, "advmod", among=("how", "why", "where")))

    def _extent(self, head: Token, heads: list[Token]) -> tuple[int, int]:
        """The run of words around a head that belongs to no other clause, less its openers and its stops."""
        doc, reasons = head.doc, self._language.reasons
        first, last = head.left_edge.i, head.right_edge.i
        for other in filter(head.is_ancestor, heads):
            if other.i < head.i:
                first = max(first, other.right_edge.i + 1)
            elif not (other.dep_ == "advcl" and other.left_edge.lower_ in reasons):
                last = min(last, other.left_edge.i - 1)
        if (subject := child(head, *SUBJECTS)) and not any(each.dep_ == "npadvmod" for each in head.lefts):
            lead = doc[first : max(first, subject.left_edge.i)]
            first = max([first, *(each.i + 1 for each in lead if each.text in _DASHES and each.whitespace_)])
        for token in (each for each in head.lefts if each.i >= first):
            if not self._opens(token):
                break
            first = token.right_edge.i + 1
        while last > head.i and doc[last].lower_.strip(" ,.;:!-–—") in ("", "and", "or", "but", "so"):
            last -= 1
        # A title's closing mark follows the full stop.
        if doc[first : last + 1].text.count('"') % 2:
            last = next((each.i for each in doc[last + 1 : last + 3] if each.text == '"'), last)
        return min(first, head.i), max(last, head.i)

    def _opens(self, token: Token) -> bool:
        """Such as "well", "by the way", or the listener's name."""
        language, words = self._language, words_under(token).text
        if token.dep_ in ("intj", "cc", "punct") or words.lower() in language.fillers:
            return True
        if token.dep_ in ("npadvmod", "dep") and token.pos_ == "PROPN":
            return not any(
                each.is_digit or each.lower_ in language.calendar.weekdays or each.lower_ in language.calendar.months
                for each in token.subtree
            )
        return (token.dep_ == "mark" and token.lower_ not in language.conditions) or bool(
            language.aside.fullmatch(words)
        )
