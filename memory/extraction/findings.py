"""What an extractor is given, and how what it finds becomes statements under a store's policy."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ...model.insights import Act, Citation, InsightType, Statement
from ...model.stores import Store
from ...model.turns import Role, Turn
from ..claims import claim_of, digest
from .clauses import Clause
from .languages import is_critical
from .secrets import holds_secret
from .topics import Topics

MAX_STATEMENTS = 200


@dataclass(frozen=True, slots=True)
class Utterance:
    turn: Turn
    # The turn before it in its session.
    previous: Turn | None
    store: Store

    @property
    def extractable(self) -> bool:
        return self.turn.role is Role.USER and self.store.enabled and self.store.profile_extraction

    @property
    def prompt(self) -> Turn | None:
        """The agent's turn that this one replies to."""
        return self.previous if self.previous and self.previous.role is Role.AGENT else None


@dataclass(frozen=True, slots=True)
class Finding:
    type: InsightType
    text: str
    start: int
    end: int
    confidence: float = 0.85
    act: Act = Act.ASSERT
    slot: str | None = None
    value: str | None = None
    negated: bool = False
    strength: float | None = None
    critical: bool = False
    period: tuple[datetime, datetime] | None = None
    expires_at: datetime | None = None
    # The agent's words, where the text repeats them.
    borrowed: Citation | None = None

    @staticmethod
    def of(type: InsightType, clause: Clause, confidence: float = 0.85) -> "Finding":
        return Finding(type, clause.text, clause.start, clause.end, confidence)

    @property
    def lasting(self) -> bool:
        return self.type in (InsightType.FACT, InsightType.PREFERENCE)


def statements(findings: Iterable[Finding], utterance: Utterance, extractor: str) -> list[Statement]:
    turn, store = utterance.turn, utterance.store
    excluded, favoured = Topics.of(store.excluded_topics), Topics.of(store.favoured_topics)
    appended = {each.variable for each in store.parameters if each.appends}
    kept: dict[str, Statement] = {}
    for finding in findings:
        said = turn.text[finding.start : finding.end]
        if any(excluded.cover(text) or holds_secret(text) for text in {finding.text, said}):
            continue
        own = Citation(turn_key=turn.key, start=finding.start, end=finding.end)
        statement = Statement(
            id="",
            act=finding.act,
            type=finding.type,
            text=said if said.replace("’", "'") == finding.text else finding.text,
            slot=finding.slot,
            value=finding.value,
            negated=finding.negated,
            appended=finding.type is InsightType.PARAMETER and finding.slot in appended,
            strength=finding.strength,
            confidence=max(finding.confidence, 0.95) if favoured.cover(finding.text) else finding.confidence,
            critical=finding.critical or (finding.lasting and is_critical(finding.text)),
            said_at=turn.at,
            position=turn.position,
            starts_at=finding.period and finding.period[0],
            ends_at=finding.period and finding.period[1],
            expires_at=finding.expires_at,
            citations=(own, finding.borrowed) if finding.borrowed else (own,),
            conversation_id=turn.conversation_id,
            session_id=turn.session_id,
            extractor=extractor,
        )
        id = digest(turn.key, finding.act.value, claim_of(statement))
        kept[id] = statement.model_copy(update={"id": id})
    # A message past the cap keeps what must never be missed.
    chosen = set(sorted(kept, key=lambda id: not kept[id].critical)[:MAX_STATEMENTS])
    return [statement for id, statement in kept.items() if id in chosen]
