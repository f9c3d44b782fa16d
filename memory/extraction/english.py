"""English clauses, read from spaCy's dependency parse."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc, Token

from .clauses import Clause, Who
from .languages import Language
from .predicates import SUBJECTS, child, clause_of, lemma, speaker_of
from .sentences import Sentence

_DETERMINED = ("a", "an", "the", "my", "me", "it")
_DASHES = ("-", "–", "—")
_FINITE = ("VBP", "VBZ", "VBD", "MD")


class EnglishReader:
    def __init__(self, model_path: Path, language: Language) -> None:
        self._nlp = spacy.load(model_path, exclude=["ner", "senter"])
        self._language = language

    def read(self, sentences: Sequence[Sentence]) -> list[list[Clause]]:
        # The zone frees each batch's words, which would otherwise stay in the vocabulary for good.
        with self._nlp.memory_zone():
            docs = self._nlp.pipe((self._hinted(sentence.text) for sentence in sentences), batch_size=128)
            return [list(self._clauses(doc, sentence)) for doc, sentence in zip(docs, sentences, strict=True)]

    def _hinted(self, text: str) -> Doc:
        """The small model takes "book" for a noun even in "I only book hotels", so it is shown a plainer verb there."""
        doc, language = self._nlp.make_doc(text), self._language
        before = ","
        for token in doc[:-1]:
            ordered = before in (",", "please") and (token.nbor().like_num or token.nbor().lower_ in _DETERMINED)
            if token.lower_ in language.nounlike and (
                before in language.selves or (ordered and token.lower_ != "like")
            ):
                token.norm_ = "buy"
            joined = token.i > 2 and token.nbor(-1).lower_ in ("and", "but") and doc[0].lower_ in language.selves
            if joined and token.lower_ in ("love", "hate") and token.nbor().is_alpha and not token.nbor().is_stop:
                token.norm_ = "enjoy"
            if token.lower_ not in language.habitual | language.fillers or token.lower_ == "please":
                before = token.lower_
        return doc

    def _clauses(self, doc: Doc, sentence: Sentence) -> Iterator[Clause]:
        for part in doc.sents:
            heads = sorted(self._heads(part.root), key=lambda head: head.i)
            for head in heads:
                first, last = self._extent(head, heads)
                # In "I live in Rome, can you help?" only the last clause asks.
                asked = (
                    sentence.asked
                    and head.dep_ != "advcl"
                    and not any(other.i > last and other.dep_ != "advcl" for other in heads)
                    and part.end == len(doc)
                )
                yield clause_of(head, doc[first : last + 1], sentence.start, asked, self._language)

    def _heads(self, root: Token) -> Iterator[Token]:
        waiting = [root]
        while waiting:
            head = waiting.pop()
            yield head
            waiting += self._branches(head)

    def _branches(self, head: Token) -> Iterator[Token]:
        """The clauses under a head that the speaker asserts in their own right."""
        language = self._language
        reported = lemma(head) in language.reports and not (
            child(head, "aux") and speaker_of(head, language) is Who.SPEAKER
        )
        for token in head.children:
            if token.dep_ == "xcomp" and (lemma(token) in language.hedges or token.lower_ == "let"):
                yield from self._branches(token)
            if token.pos_ not in ("VERB", "AUX"):
                continue
            subject, mark = child(token, *SUBJECTS), child(token, "mark")
            finite = token.tag_ in _FINITE or any(each.tag_ in _FINITE for each in token.lefts if each.dep_ == "aux")
            ordered = (
                token.tag_ == "VB"
                and not subject
                and token.i > 0
                and token.nbor(-1).lower_ in (",", "please")
                and token.lower_ in language.errands
            )
            if ordered and token.dep_ != "xcomp":
                yield token
            elif token.dep_ == "conj":
                if (
                    subject
                    or (head.lower_ == "go" and child(head, "advmod", among=("ahead",)))
                    or ((finite or head.tag_ == "VBP") and not child(head, "neg"))
                ):
                    yield token
            elif token.dep_ in ("ccomp", "parataxis") and subject and not reported:
                hedged = lemma(head) in language.hedges and not child(head, "neg")
                own = speaker_of(head, language) is not Who.OTHER or head.dep_ == "xcomp"
                spliced = token.i < head.i or token.doc[token.left_edge.i - 1].text in (",", ";", *_DASHES)
                if spliced or (hedged and own and finite and not child(token, "advmod", among=("how", "why", "where"))):
                    yield token
            elif token.dep_ == "advcl" and subject and subject.lower_ in language.selves:
                opener = mark or child(token, "advmod", among=("so",))
                if opener and (opener.lower_ in language.reasons or opener.lower_ == "so"):
                    yield token

    def _extent(self, head: Token, heads: list[Token]) -> tuple[int, int]:
        """The run of words around a head that belongs to no other clause, less its openers and its stops."""
        doc, language = head.doc, self._language
        first, last = head.left_edge.i, head.right_edge.i
        for other in heads:
            reason = other.dep_ == "advcl" and other.i > head.i and other.left_edge.lower_ in language.reasons
            if head.is_ancestor(other) and not reason:
                if other.i < head.i:
                    first = max(first, other.right_edge.i + 1)
                else:
                    last = min(last, other.left_edge.i - 1)
        subject = child(head, *SUBJECTS)
        dashes = [
            each.i + 1
            for each in doc[first : subject.left_edge.i if subject else first]
            if each.text in _DASHES and each.whitespace_
        ]
        first = max([first, *(dashes if subject and not any(each.dep_ == "npadvmod" for each in head.lefts) else ())])
        for token in head.lefts:
            if token.i < first:
                continue
            words = doc[token.left_edge.i : token.right_edge.i + 1]
            called = token.dep_ in ("npadvmod", "dep") and token.pos_ == "PROPN" and len(words) == 1
            called = called and token.lower_ not in language.calendar.weekdays
            mark = token.dep_ == "mark" and token.lower_ not in language.conditions
            aside = words.text.lower() in language.fillers or language.aside.fullmatch(words.text)
            if not (token.dep_ in ("intj", "cc", "punct") or mark or called or aside):
                break
            first = token.right_edge.i + 1
        while last > head.i and (
            doc[last].pos_ in ("CCONJ", "SPACE") or not doc[last].text.strip(",.;:!-–—") or doc[last].lower_ == "so"
        ):
            last -= 1
        return min(first, head.i), max(last, head.i)
