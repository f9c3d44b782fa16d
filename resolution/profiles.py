"""Evidence between whole profiles: a sparse or mistyped record may match a profile though no single member of it."""

from collections.abc import Sequence

import numpy as np

from ..model.rules import Veto
from .arrays import Floats, Ints, Mask, connect, pack, pairs_across, runs
from .clustering import cluster_in_turn, strongest_first
from .comparisons.levels import DIFFERENT, LOOKALIKE, TYPO
from .conflicts import Check, checks_of
from .links import PROFILE_EVIDENCE, Links
from .pairs import Pairs
from .table import Table
from .weights import Weigher

# Someone with many records is likelier to have one more, but unlikely to have two large profiles that never met.
# Bits for each doubling of the larger profile, and against each doubling of the smaller.
PULL, PUSH = 0.75, 2.0
ROUNDS = 6
# A profile is spoken for by this many of its records.
SPOKESMEN = 8
# Another first name or birth date passes for a mistake only beside a profile of this many records.
ATTESTED = 3
CHUNK = 20_000
# People move house and change phones, so only this parts namesakes who share a birth date.
_AGAINST = (Veto(field="emails"),)


def join_profiles(
    table: Table,
    weigher: Weigher,
    labels: Ints,
    leads: Links,
    apart: Sequence[tuple[int, int]],
    checks: list[Check],
) -> tuple[Ints, Links]:
    """Weighs the profiles at the two ends of each lead. Returns the new labels, and the links that were tried."""
    leads = leads.across(labels)
    if not len(leads.left):
        return labels, leads
    leads = strongest_first(table, leads)
    components = connect(labels, leads.left, leads.right)
    discounts, vetoes = weigher.discounts(table), checks_of(table, weighed=True)
    doubts = checks if any(veto.outweighed for veto in table.ruleset.guards.vetoes) else []
    tried: list[Links] = []
    for remaining in reversed(range(ROUNDS)):
        _, best = np.unique(pack(labels[leads.left], labels[leads.right]), return_index=True)
        left, right = leads.left[best], leads.right[best]
        bits, last_resort = _weigh(table, weigher, discounts, labels, left, right)
        enough, before = bits >= weigher.threshold, labels
        links = Links.of(left, right, bits, PROFILE_EVIDENCE).take(enough)
        labels, links = cluster_in_turn(table, labels, links, last_resort[enough], _AGAINST, apart, vetoes, doubts)
        changed = np.zeros(table.size, np.bool_)
        changed[components[before != labels]] = remaining > 0
        # A refusal is final only where nothing else will change.
        tried.append(links.take(~links.reason.astype(np.bool_) | ~changed[components[links.left]]))
        leads = leads.take(changed[components[leads.left]]).across(labels)
        if not len(leads.left):
            break
    return labels, Links.join(tried)


def _weigh(
    table: Table, weigher: Weigher, discounts: list[Floats | None], labels: Ints, left: Ints, right: Ints
) -> tuple[Floats, Mask]:
    """The bits for each pair of profiles, and whether a link between them would be a last resort."""
    concerned = np.zeros(table.size, np.bool_)
    concerned[labels[left]] = concerned[labels[right]] = True
    members = concerned[labels].nonzero()[0]
    members = members[np.lexsort((table.ranks(members), labels[members]))]
    starts, sizes = runs(labels[members])
    ours, theirs = (labels[members[starts]].searchsorted(labels[end]) for end in (left, right))
    heard = np.minimum(sizes, SPOKESMEN)
    bits: list[Floats] = []
    last_resort: list[Mask] = []
    for at in range(0, len(left), CHUNK):
        one, other = ours[at : at + CHUNK], theirs[at : at + CHUNK]
        first, second = pairs_across(starts[one], heard[one], starts[other], heard[other])
        counts = heard[one] * heard[other]
        evidence = weigher.evidence(Pairs(table, members[first], members[second]), discounts)
        pooled = evidence.pooled(counts.cumsum() - counts)
        smaller, larger = np.sort((sizes[one], sizes[other]), axis=0)
        attested = larger >= ATTESTED
        weighed = weigher.bits(pooled, PULL * np.log2(larger) - PUSH * np.log2(smaller), attested)
        bits.append(np.where(_could_be_family(weigher, pooled.levels) & ~attested, -np.inf, weighed))
        last_resort.append(weigher.uncorroborated(pooled) & ~attested)
    return np.concatenate(bits), np.concatenate(last_resort)


def _could_be_family(weigher: Weigher, levels: Ints) -> Mask:
    first, born, number = (weigher.level(levels, field) for field in ("first_name", "birth_date", "identifiers"))
    return (((first >= DIFFERENT) & (first <= LOOKALIKE)) | (born == DIFFERENT)) & (number < TYPO)
