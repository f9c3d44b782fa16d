"""The full-text index of records. It is shared by all data spaces, so each term starts with its space's id."""

from collections.abc import Iterator, Sequence

from ...model.finding import Probe, Reading
from ...model.policies import Policy
from ...model.profiles import Individual
from ...model.terms import PHONE_ENDING, Facet, terms_of
from ..database import Runner
from ..identity import rows
from .sieve import sieve

MAX_PROFILES = 200
MAX_RECORDS = 2_000
RECORDS_OF_A_PROFILE = 5


def _term(space_id: str, facet: Facet, text: str) -> str:
    # The facet comes three times, which no typing error can turn into another.
    return f"{space_id}{facet * 3}{text[:PHONE_ENDING] if facet is Facet.PHONE else text}"


def indexed_terms(space_id: str, individual: Individual) -> str | None:
    if individual.anonymous:
        return None
    return " ".join([_term(space_id, facet, text) for facet, text, _, _ in terms_of(individual.record) if text])


def _clauses(space_id: str, probe: Probe) -> Iterator[str]:
    # A pattern scores the same however rare its term is, so an exact match always ranks above an inexact one.
    term = _term(space_id, probe.facet, probe.text)
    yield f"/{term}/^8"
    if probe.variants:
        yield f"/{_term(space_id, probe.facet, '')}({'|'.join(probe.variants)})/^3"
    if probe.prefix:
        yield f"{term}*^2"
    if probe.edits:
        yield f"{term}~{probe.edits}^0.1"


def _query(space_id: str, readings: Sequence[Reading]) -> str:
    def piece(probes: Sequence[Probe]) -> str:
        return f"+({' '.join(clause for probe in probes for clause in _clauses(space_id, probe))})"

    return " ".join(f"({' '.join(map(piece, reading))})" for reading in readings)


async def candidates(
    runner: Runner, space_id: str, readings: Sequence[Reading], policy: Policy, each: int = RECORDS_OF_A_PROFILE
) -> dict[str, list[Individual]]:
    """Some matching records of each of the best profiles, by unified id."""
    if not readings:
        return {}
    sifts = policy.sources is not None or policy.records_with
    found = await runner.run(
        "finding/search",
        space=space_id,
        prefix=rows.prefix(space_id),
        search=_query(space_id, readings),
        options={} if sifts else {"limit": MAX_RECORDS},
        records=MAX_RECORDS,
        profiles=MAX_PROFILES,
        each=each,
        **sieve(policy),
    )
    return {id: [rows.individual(row) for row in members if row[2]] for id, members in found[0]["candidates"]}
