"""Clauses of a language that has no parser here, but whose verb endings carry the person, such as Italian."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .clauses import Clause, Phrase, Tense, Who
from .pack import Grammar, Language
from .sentences import Sentence

_TOKEN = re.compile(r"[\w@.+-]*\w|[,;:]")
_PERSONS = {"self": Who.SPEAKER, "listener": Who.LISTENER, "other": Who.OTHER}


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    start: int
    end: int
    verb: str = ""
    # Such as `self present` or `participle`.
    form: str = ""

    @property
    def lower(self) -> str:
        return self.text.casefold()

    @property
    def finite(self) -> bool:
        return " " in self.form


def _conjugated(grammar: Grammar) -> dict[str, tuple[str, str]]:
    forms: dict[str, tuple[str, str]] = {}
    for verb in sorted(grammar.verbs):
        stem, kind = verb[:-3], verb[-3:]
        for form, endings in grammar.endings[kind].items():
            for ending in endings:
                # Spelling keeps the sound: mangi-amo, cerch-iamo, viagg-erò.
                for spelling in (stem, f"{stem}h", stem.removesuffix("i")) if ending[0] in "ie" else (stem,):
                    forms[spelling + ending] = verb, form
    for verb, table in grammar.irregular.items():
        forms |= {word: (verb, form) for form, words in table.items() for word in words}
    return forms


class EndingsReader:
    def __init__(self, language: Language, grammar: Grammar) -> None:
        self._language, self._grammar = language, grammar
        self._forms = _conjugated(grammar)
        self._prepositions = {word: base for base, words in grammar.prepositions.items() for word in words}
        self._determiners = grammar.articles | language.possessives | language.pointers | self._prepositions.keys()

    def read(self, sentences: Sequence[Sentence]) -> list[list[Clause]]:
        return [list(self._clauses(sentence)) for sentence in sentences]

    def _clauses(self, sentence: Sentence) -> Iterator[Clause]:
        words = self._words(sentence.text)
        breaks = [at for at, word in enumerate(words) if word.lower in self._grammar.joiners or word.text in ",;:"]
        runs: list[list[_Word]] = []
        for start, end in pairwise((0, *breaks, len(words))):
            if runs and not (self._head(words[start:end]) is not None and self._head(runs[-1]) is not None):
                runs[-1] += words[start:end]
            else:
                runs.append(words[start:end])
        supposed = any(word.lower in self._language.conditions for word in words)
        third = False
        for run in runs:
            while run and (run[0].text in ",;:" or run[0].lower in self._grammar.joiners | self._language.fillers):
                run = run[1:]
            while run and run[-1].text in ",;:":
                run = run[:-1]
            if run:
                clause = self._clause(run, sentence)
                # What follows "he says" is his.
                who = Who.OTHER if third else clause.who
                third = third or (clause.who is not Who.SPEAKER and bool(clause.words & self._language.reports))
                yield replace(clause, who=who, supposed=supposed, asked=sentence.asked and run[-1] is words[-1])

    def _words(self, text: str) -> list[_Word]:
        words: list[_Word] = []
        for found in _TOKEN.finditer(text):
            verb, form = self._forms.get(found[0].casefold(), ("", ""))
            # After an article, "lavoro" and "viaggio" are nouns.
            noun = words and words[-1].lower in self._determiners and form != "infinitive"
            auxiliary = verb in self._grammar.auxiliaries
            words.append(_Word(found[0], found.start(), found.end(), *(() if noun and not auxiliary else (verb, form))))
        return words

    def _head(self, run: list[_Word]) -> int | None:
        """The main verb: the first finite one that no "when" introduces."""
        finite = [at for at, word in enumerate(run) if word.finite]
        if finite and any(word.lower in self._language.occasions for word in run[: finite[0]]):
            finite = finite[1:]
        return finite[0] if finite else None

    def _clause(self, run: list[_Word], sentence: Sentence) -> Clause:
        language, grammar = self._language, self._grammar
        text, lowers = sentence.text[run[0].start : run[-1].end], {word.lower for word in run}
        words = frozenset(lowers | {word.verb for word in run if word.verb})
        bare = Clause(text, sentence.start + run[0].start, sentence.start + run[-1].end, words)
        at = self._head(run)
        negated = any(word.lower in language.negations for word in run[: at or 1])
        if at is None:
            order = next((word.verb for word in run[:2] if word.form == "infinitive"), "")
            return replace(bare, who=Who.LISTENER, verb=order, negated=negated) if order else bare
        person, tense_name = run[at].form.split()
        who, tense, verb = _PERSONS[person], Tense[tense_name.upper()], run[at].verb
        before, rest = run[:at], self._skip(run[at + 1 :])
        helped = grammar.auxiliaries.get(verb, "")
        wanted = {"past": "participle", "progressive": "gerund"}.get(helped, "infinitive")
        if helped and rest and rest[0].form == wanted and rest[0].lower not in language.traits:
            tense, verb, rest = Tense[helped.upper()], rest[0].verb, self._skip(rest[1:])
        elif verb in language.have and rest and rest[0].lower in grammar.needs:
            verb, rest = rest[0].lower, rest[2:]
        predicate = language.trimmed(sentence.text[rest[0].start : run[-1].end]) if rest else ""
        governed = next((place for place, word in enumerate(rest[:2]) if word.form == "infinitive"), None)
        inner, rest = ("", rest) if governed is None else (rest[governed].verb, rest[governed + 1 :])
        if verb in language.stops and inner:
            verb, inner, tense = inner, "", Tense.FORMER
            predicate = sentence.text[rest[0].start : run[-1].end] if rest else ""
        subject = [word for word in before if word.lower not in language.negations | grammar.clitics | language.fillers]
        if verb in grammar.inverted and any(word.lower in grammar.clitics for word in before):
            who = Who.SPEAKER
        elif any(word.lower in language.possessives for word in subject[:2]) and not lowers & language.selves:
            who = Who.THEIRS
        elif (
            who is Who.SPEAKER
            and subject
            and subject[0].lower in grammar.articles
            and verb in language.be
            and tense is Tense.PRESENT
        ):
            who = Who.OTHER
        elif who is Who.OTHER and not subject and verb in language.errands | language.lookups:
            who = Who.LISTENER
        starts = [place for place, word in enumerate(rest) if word.lower in self._prepositions]
        links: dict[str, Phrase] = {}
        for start, end in pairwise((*starts, len(rest))):
            links.setdefault(self._prepositions[rest[start].lower], self._phrase(rest[start + 1 : end], sentence))
        return replace(
            bare,
            who=who,
            subject=self._phrase(subject, sentence) if who is not Who.SPEAKER else Phrase(),
            verb=verb,
            inner=inner,
            tense=tense,
            negated=negated,
            object=self._phrase(rest[: starts[0]] if starts else rest, sentence),
            links=links,
            adverbs=frozenset(
                lowers & (language.habitual | language.intensifiers | language.additions | language.passing)
            ),
            predicate=predicate,
            named=any(word.text[0].isupper() for word in rest),
        )

    def _skip(self, words: list[_Word]) -> list[_Word]:
        idle = self._language.fillers | self._language.habitual
        return words[next((at for at, word in enumerate(words) if word.lower not in idle), len(words)) :]

    def _phrase(self, words: list[_Word], sentence: Sentence) -> Phrase:
        language = self._language
        skipped = self._determiners | language.calendar.numbers.keys() | language.intensifiers
        content = [word for word in words if word.lower not in skipped]
        if not words:
            return Phrase()
        head = content[0] if content else words[-1]
        name = re.match(r"(?:[A-ZÀ-Ý][\w'-]*\s?)+", sentence.text[head.start : words[-1].end])
        lowers = frozenset(word.lower for word in words)
        vague = words[0].lower in language.pointers or bool(lowers & language.listeners)
        return Phrase(
            sentence.text[words[0].start : words[-1].end], head.lower, lowers, name[0].strip() if name else "", vague
        )
