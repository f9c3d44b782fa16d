"""Puts facts and passages on a page: each on one line, with its source and date, and its words quoted."""

import json
import re
from dataclasses import replace
from json.encoder import encode_basestring

from ...model.data_graphs import Fact
from ...model.grounding import GroundingError, GroundingFault, Grounds
from ...model.knowledge import KnowledgeAnswer, Passage
from ...model.recall import Context, SourceType
from .lines import cost, quoted
from .page import FACTS, KNOWLEDGE, Entry, Page

# The most that each takes of the budget before the memories have had their turn.
PASSAGE_SHARE = 0.35
FACT_SHARE = 0.2

NO_RESULTS = "The knowledge base has nothing relevant to this."

# In quarters of a token.
_SHORT_LINE = 100
_PLAIN = re.compile(r"\w[\w.:-]{0,120}")
_REASONS = {GroundingFault.MISSING: "no value is available", GroundingFault.TOO_OLD: "its last value is too old"}


def _name(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quoted(text)


def _fact(fact: Fact) -> str:
    value = " ".join(json.dumps(fact.value, ensure_ascii=False, default=str).split())
    notes = [fact.source and f"from {_name(fact.source)}", fact.as_of and f"as of {fact.as_of.date().isoformat()}"]
    provenance = ", ".join(filter(None, notes))
    return f"{_name(f'{fact.graph}.{fact.path}')} = {value}{provenance and f' ({provenance})'}"


def _passage(passage: Passage, number: int) -> str:
    """Its line breaks are escaped rather than dropped, as code and lists need them."""
    cited, words = passage.citation, encode_basestring("\n".join(passage.text.splitlines()))
    updated = f"updated {cited.updated_at.date().isoformat()}{', may be out of date' if passage.stale else ''}"
    return f"[{number}] {quoted(cited.label)}{f' {quoted(cited.url)}' if cited.url else ''} ({updated}): {words}"


def grounds_alone(grounds: Grounds, budget: int) -> Context:
    """For when there are no memories to be had."""
    grounder = Grounder(Page(budget), grounds)
    grounder.require()
    grounder.share()
    return grounder.finish(0)


class Grounder:
    """Nothing is cut short: half a number, or a rule without its exception, would mislead."""

    def __init__(self, page: Page, grounds: Grounds) -> None:
        self._page, self._grounds = page, grounds
        self._errors = [*grounds.errors]
        self._facts = {id(fact): (order, fact) for order, fact in enumerate(grounds.facts)}
        self._passages = [*(grounds.passages or ())]
        self._cited = 0

    def require(self) -> None:
        """Each requirement gets its first value before any gets its second."""
        for error in self._errors:
            unknown = f"{_name(f'{error.graph}.{error.path}')} is unknown: {_REASONS[error.code]}. Do not guess it."
            self._write(FACTS, Entry(unknown, SourceType.DATA_GRAPH, [], 1.0, "unknown", order=-1), 0)
        for met in self._grounds.met:
            if not any(self._fact(fact, 1.0, "required", 0) for fact in met.facts):
                self._errors.append(GroundingError(GroundingFault.NO_ROOM, met.graph, met.path))
        floor = self._floor(FACT_SHARE)
        for fact in (fact for met in self._grounds.met for fact in met.facts):
            self._fact(fact, 1.0, "required", floor)

    def share(self) -> None:
        if self._grounds.passages == []:
            self._write(KNOWLEDGE, Entry(NO_RESULTS, SourceType.KNOWLEDGE, [], 0.0, "no results"), 0)
        floor = self._floor(PASSAGE_SHARE)
        # The best passage is the likely answer, and may take what it needs.
        self._cite(1, 0)
        self._cite(len(self._passages), floor)
        self._state(self._floor(FACT_SHARE))

    def finish(self, omitted: int) -> Context:
        """With the room that the memories have left."""
        self._cite(len(self._passages), 0)
        self._state(0)
        found = self._grounds.passages
        status = None if found is None else KnowledgeAnswer(found).status
        left = omitted + len(self._passages) + len(self._facts)
        return replace(self._page.context(left), errors=tuple(self._errors), knowledge=status)

    def _cite(self, count: int, floor: int) -> None:
        for passage in self._passages[:count]:
            text = _passage(passage, self._cited + 1)
            entry = Entry(text, SourceType.KNOWLEDGE, [], passage.relevance, "knowledge", passage=passage)
            entry.order = self._cited
            if self._write(KNOWLEDGE, entry, floor):
                self._passages.remove(passage)
                self._cited += 1

    def _state(self, floor: int) -> None:
        for _, fact in [*self._facts.values()]:
            if not self._fact(fact, 0.5, "fact", floor) and self._page.room - floor < _SHORT_LINE:
                break

    def _fact(self, fact: Fact, score: float, reason: str, floor: int) -> bool:
        if id(fact) in self._facts:
            entry = Entry(_fact(fact), SourceType.DATA_GRAPH, [], score, reason, fact=fact)
            entry.order = self._facts[id(fact)][0]
            if not self._write(FACTS, entry, floor):
                return False
            del self._facts[id(fact)]
        return True

    def _write(self, section: str, entry: Entry, floor: int) -> bool:
        entry.cost = cost(entry.text)
        if fits := entry.cost <= self._page.room_in(section) - max(floor, 0):
            self._page.add(section, entry)
        return fits

    def _floor(self, share: float) -> int:
        return self._page.room - int(share * self._page.capacity)
