"""The statements behind a caller's verbs: add, correct, pin and delete."""

import re
import secrets
from datetime import datetime, timedelta

from pydantic import ValidationError

from ..model.base import MAX_VALUE_LENGTH
from ..model.errors import InvalidInput, LimitExceeded
from ..model.insights import Act, Citation, Insight, InsightType, Statement
from ..model.stores import Parameter
from .claims import claim_of
from .extraction.languages import is_critical


def added(
    text: str,
    type: InsightType,
    at: datetime,
    *,
    slot: str | None = None,
    value: str | None = None,
    strength: float | None = None,
    critical: bool | None = None,
    starts_at: datetime | None = None,
    ends_at: datetime | None = None,
    citations: tuple[Citation, ...] = (),
    conversation_id: str | None = None,
    session_id: str | None = None,
    parameter: Parameter | None = None,
) -> Statement:
    """A memory that a caller states. With `parameter`, the value (or else the text) must be one that it can hold."""
    if type is InsightType.PARAMETER and not (parameter or slot):
        raise InvalidInput("The value belongs to no parameter.", "Name one of the store's parameters.", "slot")
    if parameter:
        slot, value = parameter.variable, _held(parameter, value or text)
    return _statement(
        type=type,
        text=_checked(text),
        slot=slot,
        value=value or (text.strip() if slot else None),
        appended=parameter is not None and parameter.appends,
        strength=strength,
        critical=is_critical(text) if critical is None else critical,
        said_at=at,
        starts_at=starts_at,
        ends_at=ends_at,
        citations=citations,
        conversation_id=conversation_id,
        session_id=session_id,
    )


def corrected(
    insight: Insight, text: str, at: datetime, *, value: str | None = None, parameter: Parameter | None = None
) -> Statement:
    """New words for an insight, which keeps its id, its evidence and its place in time."""
    old, text = insight.statement, _checked(text)
    value = value or _reworded_value(old, text)
    # Other words around the value may have turned a liking into a dislike.
    same_sense = bool(old.value and value and old.text.replace(old.value, value) == text)
    return _edit(
        Act.CORRECT,
        insight,
        at,
        text=text,
        value=_held(parameter, value or text) if parameter else value,
        strength=old.strength if same_sense else None,
        negated=old.negated and same_sense,
        critical=old.critical or is_critical(text),
        citations=(),
        item=old.item and old.item.reworded(text, at),
    )


def pinned(insight: Insight, pinned: bool, at: datetime) -> Statement:
    """A pin copies the words and cites their message, so that it stands if a later extractor misses them."""
    if pinned:
        return _edit(Act.PIN, insight, at)
    return _edit(Act.UNPIN, insight, at, text="", value=None, citations=())


def deleted(insight: Insight, at: datetime) -> Statement:
    """Holds no text. It covers the same claim up to now, or for a past insight, up to its end."""
    old = insight.statement
    return _statement(
        act=Act.DELETE,
        type=old.type,
        text="",
        slot=old.slot if old.type is InsightType.PARAMETER else None,
        said_at=at,
        ends_at=insight.valid_to and insight.valid_to - timedelta(microseconds=1),
        **_aim(insight),
    )


def _aim(insight: Insight) -> dict[str, object]:
    marks = (*insight.statement_ids, claim_of(insight.statement), *insight.statement.targets)
    return {
        "targets": tuple(dict.fromkeys(marks)),
        "covers": tuple(dict.fromkeys((*insight.citations, *insight.statement.covers))),
    }


def _edit(act: Act, insight: Insight, at: datetime, **changes: object) -> Statement:
    old = insight.statement
    kept = old.model_dump(exclude={"id", "extractor", "confidence"})
    timing = {"said_at": at, "expires_at": insight.valid_to or old.expiry}
    return _statement(**kept | _aim(insight) | timing | changes | {"act": act})


def _statement(**fields: object) -> Statement:
    try:
        return Statement.model_validate({"id": secrets.token_hex(10), **fields})
    except ValidationError as error:
        raise InvalidInput.of(error) from None


def _checked(text: str) -> str:
    if not text.strip():
        raise InvalidInput("The memory's text is blank.", "Say what should be remembered.", "text")
    if len(text) > MAX_VALUE_LENGTH:
        raise LimitExceeded(f"A memory holds at most {MAX_VALUE_LENGTH:,} characters.", "Split it up.", "text")
    return text.strip()


def _held(parameter: Parameter, value: str) -> str:
    if parameter.read(value) is None:
        allowed = ", ".join(parameter.allowed_values) or f"a {parameter.type.lower()}"
        raise InvalidInput(f"{parameter.name} cannot hold that value.", f"Give one of: {allowed}.", "value")
    return value.strip()


def _reworded_value(old: Statement, text: str) -> str | None:
    """What stands in the new text where the old value stood."""
    if old.value and old.value in old.text:
        before, _, after = old.text.partition(old.value)
        if found := re.fullmatch(f"{re.escape(before)}(.+?){re.escape(after.rstrip('.'))}[.]?", text):
            return found[1]
    if not old.slot:
        return None
    if old.type is InsightType.PARAMETER:
        return text.removeprefix(f"{old.slot}:").strip()
    words = text.rstrip(".!").split()
    lowercase = [place for place, word in enumerate(words) if word[0].islower()]
    return " ".join(words[lowercase[-1] + 1 :] if lowercase else words) or text
