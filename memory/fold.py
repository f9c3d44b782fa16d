"""What is current, and what once was, as a pure function of what was said."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import accumulate
from operator import is_

from ..model.insights import Act, Citation, Insight, InsightType, Statement
from .claims import (
    DETAIL,
    Deletions,
    affirms,
    claim_of,
    denied_wholesale,
    family_of,
    instances,
    slot_of,
    stems,
    subject_of,
)
from .periods import Period

# How many of the latest intents or plans that share a word are tried against a retraction.
_REACH = 50


def fold(statements: Iterable[Statement], at: datetime) -> list[Insight]:
    """Current and past insights, oldest first. A deletion holds at every `at`, so no as-of read undoes it."""
    return Folder().fold(statements, at)


class Folder:
    """Folds again and again. Where the statements only carry on from the last time, so does it."""

    def __init__(self) -> None:
        self._taken: list[Statement] = []
        self._timeline = _Timeline()

    def fold(self, statements: Iterable[Statement], at: datetime) -> list[Insight]:
        distinct = {statement.id: statement for statement in statements}.values()
        deletions = Deletions(distinct)
        said = (each for each in distinct if each.said_at <= at and each.act is not Act.DELETE)
        wanted = sorted((each for each in said if not deletions.cover(each)), key=_order)
        taken, timeline = self._taken, self._timeline
        if len(taken) > len(wanted) or not all(map(is_, taken, wanted)):
            taken, timeline = [], _Timeline()
        # Should one of them fail, no half-made timeline is kept.
        self._taken, self._timeline = [], _Timeline()
        for statement in wanted[len(taken) :]:
            timeline.take(statement)
        self._taken, self._timeline = wanted, timeline
        return [period.insight(at) for period in timeline.periods]


def next_change(statements: Iterable[Statement], at: datetime) -> datetime | None:
    """The first moment after `at` when the fold could differ by time alone."""
    moments = (moment for statement in statements for moment in (statement.said_at, statement.expiry))
    return min((moment for moment in moments if moment and moment > at), default=None)


def _order(statement: Statement) -> tuple[object, ...]:
    start = statement.citations[0].start if statement.citations else 0
    place = statement.conversation_id or "", statement.position, start
    return statement.said_at, bool(statement.targets), place, statement.act is not Act.RETRACT, statement.id


def _predates(change: Statement, held: Statement) -> bool:
    """Said after "I live in Rome", "I moved to Paris in 2010" is history and not news."""
    return bool(change.ends_at and (held.ends_at or held.said_at) - change.ends_at > timedelta(days=365))


class _Timeline:
    def __init__(self) -> None:
        self.periods: list[Period] = []
        self._by_subject: dict[str, Period] = {}
        self._by_slot: dict[tuple[str | None, ...], Period] = {}
        self._denials: dict[str, Period] = {}
        self._by_id: dict[str, Period] = {}
        self._by_turn: defaultdict[str, list[tuple[Citation, Period]]] = defaultdict(list)
        self._by_word: defaultdict[tuple[InsightType, str], list[Period]] = defaultdict(list)
        self._intents: defaultdict[str | None, list[tuple[Statement, Period]]] = defaultdict(list)

    def take(self, statement: Statement) -> None:
        if statement.act is Act.ASSERT:
            self._assert(statement)
        elif statement.act is Act.RETRACT:
            for period in self._retracted(statement):
                period.close(statement)
        else:
            self._edit(statement)

    def _assert(self, statement: Statement) -> Period:
        subject = subject_of(statement)
        period = self._by_subject.get(subject)
        if period and not period.end(statement.said_at) and affirms(period.shown) == affirms(statement):
            period.confirm(statement)
        else:
            period = Period(statement, subject, [statement])
            self.periods.append(period)
            self._seat(period, statement)
        self._by_id[statement.id] = period
        for citation in statement.citations:
            self._by_turn[citation.turn_key].append((citation, period))
        if statement.type is InsightType.OPEN_INTENT:
            self._intents[statement.conversation_id].append((statement, period))
        return period

    def _seat(self, period: Period, statement: Statement) -> None:
        """Makes the period the current one for its subject and its slot."""
        if statement.expiry and statement.expiry <= statement.said_at:
            return
        slot = slot_of(statement)
        holder = self._by_slot.get(slot or ())
        if holder and holder is not period and not holder.closed_at and _predates(statement, holder.shown):
            period.close(statement, holder)
            return
        denials = (self._denials.pop(root, None) for root in (instances(statement) if self._denials else ()))
        for rival in (self._by_subject.get(period.subject), holder, *denials):
            if rival and rival is not period:
                rival.close(statement, period)
        self._by_subject[period.subject] = period
        if root := denied_wholesale(statement):
            self._denials[root] = period
        if slot:
            self._by_slot[slot] = period
        if statement.type is InsightType.OPEN_INTENT or statement.expiry:
            for word in set(stems(statement.text)):
                self._by_word[statement.type, word].append(period)

    def _retracted(self, retraction: Statement) -> list[Period]:
        if words := set(stems(retraction.value or "")):
            rarest = min((self._by_word[retraction.type, word] for word in sorted(words)), key=len)
            still_open = (period for period in reversed(rarest[-_REACH:]) if not period.end(retraction.said_at))
            return [period for period in still_open if words <= set(stems(period.shown.text))][:1]
        # With nothing named, it answers this conversation's latest request, or its requests of one kind.
        intents = self._intents[retraction.conversation_id][-_REACH:]
        if retraction.slot:
            kinds = accumulate(
                (intent.slot for intent, _ in intents), lambda last, kind: last if kind == DETAIL else kind
            )
            return [period for kind, (_, period) in zip(kinds, intents, strict=True) if kind == retraction.slot]
        request = max((place for place, (intent, _) in enumerate(intents) if intent.slot != DETAIL), default=0)
        return [period for _, period in intents[request:]]

    def _edit(self, edit: Statement) -> None:
        period = self._target(edit)
        if period is None:
            # An item that has lapsed or is withheld must not live on in its pin.
            if edit.act is Act.UNPIN or (edit.act is Act.PIN and edit.item):
                return
            # No extractor states it any more, so the caller's copy stands.
            period = self._assert(edit)
        else:
            period.statements.append(edit)
            self._by_id[edit.id] = period
        if edit.act is not Act.CORRECT:
            period.pinned = edit.act is Act.PIN
            return
        if self._by_subject.get(period.subject) is period:
            del self._by_subject[period.subject]
        period.shown, period.subject = edit, subject_of(edit)
        if not period.closed_at:
            self._seat(period, edit)

    def _target(self, edit: Statement) -> Period | None:
        for mark in edit.targets:
            if period := self._by_id.get(mark):
                return period
        for span in edit.covers:
            for citation, period in self._by_turn.get(span.turn_key, ()):
                if span.overlaps(citation) and family_of(period.shown) == family_of(edit):
                    return period
        same = self._by_subject.get(subject_of(edit))
        return same if same and claim_of(same.shown) in edit.targets else None
