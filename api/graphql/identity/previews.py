"""What a draft would change, and how well rules do."""

from strawberry import ID

from ..fields import about, output


@output
class ConsolidationRate:
    """How far records collapse into profiles. A rate is one minus profiles over records."""

    source: str | None = about("The source; null for all of them.")
    records: int = about("How many records.")
    profiles_before: int = about("How many profiles they are in today.")
    profiles_after: int = about("How many under the draft.")
    rate_before: float = about("Today's rate.")
    rate_after: float = about("The rate under the draft.")


@output
class Example:
    """Records that are one profile on one side of a change, and several on the other."""

    size: int = about("How many records.")
    parts: list[list[ID]] = about("The record ids of each part, cut to 20 parts of 20.")


@output
class Preview:
    """What publishing a draft would do."""

    version: int = about("The published version that it was compared with.")
    merges: int = about("Profiles that would hold records of several of today's.")
    splits: int = about("Profiles of today that would come apart.")
    shared_memories: int = about("Merges that would join the memories of two or more of today's profiles.")
    overall: ConsolidationRate = about("Over all records.")
    sources: list[ConsolidationRate] = about("For each source.")
    largest: list[Example] = about("The ten largest profiles under the draft, in today's parts.")
    merge_examples: list[Example] = about("The ten largest merges.")
    split_examples: list[Example] = about("The ten largest splits.")
    shared_memory_examples: list[Example] = about("Ten merges of memories, with only the records that have any.")


@output
class Evaluation:
    """Scores over pairs of records."""

    precision: float = about("The share of linked pairs that are one person.")
    recall: float = about("The share of one person's pairs that are linked.")
    f1: float = about("Their harmonic mean.")
    cases: int = about("How many records had a truth, or how many decisions were used.")
