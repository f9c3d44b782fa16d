"""A clause in terms that no language owns. Readers fill it in, and the rules read it."""

from dataclasses import dataclass, field
from enum import Enum, auto


class Who(Enum):
    SPEAKER = auto()
    # Something or someone of the speaker's: "my order", "my daughter".
    THEIRS = auto()
    LISTENER = auto()
    OTHER = auto()


class Tense(Enum):
    PRESENT = auto()
    PROGRESSIVE = auto()
    PERFECT = auto()
    PAST = auto()
    # Once so, and no longer.
    FORMER = auto()
    FUTURE = auto()
    CONDITIONAL = auto()
    ABILITY = auto()
    DUTY = auto()
    DOUBT = auto()


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str = ""
    head: str = ""
    # The head and the words before it.
    words: frozenset[str] = frozenset()
    # The proper name that heads it.
    name: str = ""
    # It points at something outside the clause: "it", "that hotel", "your idea".
    vague: bool = False

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass(frozen=True, slots=True)
class Clause:
    # Its words, with the subject put back if it shares one, and their place in the message.
    text: str
    start: int
    end: int
    # Every word, as written and as a lemma, in lower case.
    words: frozenset[str]
    who: Who = Who.OTHER
    subject: Phrase = field(default_factory=Phrase)
    verb: str = ""
    # The verb that it governs: "book" in "I want to book".
    inner: str = ""
    tense: Tense = Tense.PRESENT
    negated: bool = False
    asked: bool = False
    # It holds only under a condition.
    supposed: bool = False
    # The object or complement, of the inner verb if there is one.
    object: Phrase = field(default_factory=Phrase)
    # What the object is judged to be: "boring" in "I find golf boring".
    verdict: str = ""
    links: dict[str, Phrase] = field(default_factory=dict[str, Phrase])
    adverbs: frozenset[str] = frozenset()
    # What follows the verb, without reasons and fillers.
    predicate: str = ""
    # It holds a proper name.
    named: bool = False
    # The conjuncts of a plain list of objects, each with its place in the message.
    items: tuple[tuple[str, int, int], ...] = ()

    @property
    def topic(self) -> Phrase:
        """The object, or else the first thing that a preposition brings in."""
        return self.object or next(iter(self.links.values()), Phrase())

    @property
    def action(self) -> str:
        return self.inner or self.verb

    @property
    def past(self) -> bool:
        return self.tense in (Tense.PAST, Tense.PERFECT)

    @property
    def stated(self) -> bool:
        return not self.asked and not self.supposed and self.tense is not Tense.DOUBT
